/* The order of names in a legend. */
#ifndef HB_DRAW_NAME_ORDER_H
#define HB_DRAW_NAME_ORDER_H

#include "draw/unicode.h"

/* As memcmp, but a number in a name counts as its value: -5, <0, 0-5, 5-10, 10-1,000, >1,000, a2,
 * a10. Only equal bytes give 0. */
int hb_compare_names(HbText a, HbText b);

#endif
