#include "hextable/index.h"

HbStatus hb_index_state(HbContext *context, HbIndexRows *rows, HbIndexState *state) {
    (void)context, (void)rows;
    *state = HB_INDEX_NONE;
    return HB_OK;
}

HbStatus hb_check_index_size(HbContext *context, int64_t chunk_count) {
    return hb_check_cells(context, chunk_count);
}

HbStatus hb_build_index(HbContext *context, HbSource *costs, const HbCell *corners, size_t count) {
    (void)costs, (void)corners, (void)count;
    return HB_FAIL(context, "route indexes are not built yet");
}

HbStatus hb_check_index(HbContext *context, HbSource *costs, const HbCell *corners, size_t count) {
    (void)context, (void)costs, (void)corners, (void)count;
    return HB_OK;
}

HbStatus hb_suspend_index(HbContext *context, HbIndexRows *rows, bool *was_ready) {
    (void)context, (void)rows;
    *was_ready = false;
    return HB_OK;
}

HbStatus hb_repair_index(HbContext *context, HbSource *costs, const HbCell *cells, size_t count) {
    (void)context, (void)costs, (void)cells, (void)count;
    return HB_OK;
}
