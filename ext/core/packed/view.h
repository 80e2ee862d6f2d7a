/* Random access to a set, map, edges or exits, whether packed or in a table. Searches, sight
 * lines and seats read through views, so they touch only what they come near. */
#ifndef HB_CORE_VIEW_H
#define HB_CORE_VIEW_H

#include "core/packed/reader.h"

typedef struct HbSource HbSource;
struct HbSource {
    HbPacked packed; /* with `read_window` set, only its kind counts */
    /* Like hb_find_strips. The values stay valid until the call ends. The `expected` rows of this
     * column are likely to be asked for too. */
    HbStatus (*read_window)(HbSource *source, int32_t q, int32_t r, HbRowSpan expected,
                            HbStrip *strips);
    /* Set along with `read_window`. Packs at least the items with q and r from `low` to `high`, in
     * the call's context. */
    HbStatus (*read_box)(HbSource *source, HbCell low, HbCell high, HbPacked *packed);
};

/* A disk that will probably be read whole, which a table can give faster than window by window. */
typedef struct HbForecast {
    HbCell centre;
    int64_t radius; /* 0 for no forecast */
} HbForecast;

typedef struct HbView {
    HbContext *context;
    HbSource *source; /* NULL reads as empty */
    HbStrip *windows; /* a bounded cache, `dirs` strips a slot */
    uint32_t dirs, slot_count;
    size_t misses;
    HbBookmark mark;
    HbForecast forecast;
} HbView;

static inline HbView hb_view(HbContext *context, HbSource *source) {
    return (HbView){.context = context, .source = source};
}

/* Neighbouring columns take neighbouring slots, and each band starts somewhere else. */
static inline HbStrip *hb_view_slot(const HbView *view, int64_t q, int64_t r) {
    const uint32_t band_hash = (uint32_t)r / HB_STRIP_CELLS * 0x9e3779b9U;
    const uint32_t slot = (uint32_t)q + (uint32_t)((uint64_t)band_hash * view->slot_count >> 32);
    return view->windows + (size_t)(slot & (view->slot_count - 1)) * view->dirs;
}

HbStatus hb_load_view_window(HbView *view, HbCell cell, const HbStrip **strips);

/* The strips, indexed by dir, that hold this cell. They are valid until the view is next used.
 * A cell far outside the coordinate range is allowed, and has nothing. */
static inline HbStatus hb_view_window(HbView *view, HbCell cell, const HbStrip **strips) {
    if (view->slot_count) {
        *strips = hb_view_slot(view, cell.q, cell.r);
        if ((*strips)->r == cell.r - (int64_t)((uint64_t)cell.r % HB_STRIP_CELLS) &&
            (*strips)->q == cell.q)
            return HB_OK;
    }
    return hb_load_view_window(view, cell, strips);
}

/* One item; `dir` is 0 for sets and maps, and an edge may have either name. `value` may be NULL,
 * and is left alone where there is no item. */
HbStatus hb_view_get(HbView *view, HbCell cell, int32_t dir, bool *found, double *value);

#endif
