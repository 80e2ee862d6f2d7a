/* Reads a JSON argument such as [[1,0],[0,1]]. */
#ifndef HB_BIND_JSON_ROWS_H
#define HB_BIND_JSON_ROWS_H

#include "bind/call/item_row.h"

/* The result is made of blocks of `owner`. A set that may be a map is one if its first row is. */
HbStatus hb_collect_json(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                         HbCollected *collected);

#endif
