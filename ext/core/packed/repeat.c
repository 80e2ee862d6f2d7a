#include "core/packed/repeat.h"

#include "core/base/short_text.h"

#include <inttypes.h>

HbRepeat hb_kind_repeat(HbKind kind) {
    return kind == HB_EDGES   ? HB_REPEAT_LOWEST
           : kind == HB_EXITS ? HB_REPEAT_HIGHEST
                              : HB_REPEAT_FAILS;
}

HbStatus hb_settle_repeat(HbContext *context, HbRepeat repeat, HbCell cell, double *kept,
                          double other) {
    if (*kept == other) return HB_OK;
    if (repeat == HB_REPEAT_FAILS)
        return HB_FAIL(context, "cell (%" PRId64 ", %" PRId64 ") has two values, %s and %s", cell.q,
                       cell.r, hb_real_text(*kept).text, hb_real_text(other).text);
    if ((other < *kept) == (repeat == HB_REPEAT_LOWEST)) *kept = other;
    return HB_OK;
}
