/* What becomes of an item that comes twice with different values. */
#ifndef HB_CORE_REPEAT_H
#define HB_CORE_REPEAT_H

#include "core/packed/strip.h"

typedef enum HbRepeat {
    HB_REPEAT_FAILS,
    HB_REPEAT_LOWEST,
    HB_REPEAT_HIGHEST
} HbRepeat;

/* The rule of each kind: a map fails, edges keep the lowest material, exits the highest cost. */
HbRepeat hb_kind_repeat(HbKind kind);

/* Settles `*kept` when the item at `cell` comes again as `other`. */
HbStatus hb_settle_repeat(HbContext *context, HbRepeat repeat, HbCell cell, double *kept,
                          double other);

#endif
