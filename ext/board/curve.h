/* The curves `climb` and `pace` of a board: [[rise, value], ...]. */
#ifndef HB_BOARD_CURVE_H
#define HB_BOARD_CURVE_H

#include "bind/call/call.h"
#include "core/search/rules/rules.h"

/* `value` is the key's, unchecked. One that was not given has no points. */
HbStatus hb_read_curve(HbCall *call, const HbParam *key, HbArg value, HbCurve *curve);

#endif
