/* Random access to a set, map, edges or exits, whether packed or in a table. Searches, sight
 * lines and seats read through views, so they touch only what they come near. */
#ifndef HB_CORE_VIEW_H
#define HB_CORE_VIEW_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/packed/reader.h"

enum {
    HB_CHUNK_SIDE = 32,
    HB_MOST_COLUMNS_AT_ONCE = 16
};

/* A map's cells in a square whose corner (q, r) is a multiple of HB_CHUNK_SIDE. */
typedef struct HbMapChunk {
    uint32_t members[HB_CHUNK_SIDE]; /* bit dr of word dq stands for (q + dq, r + dr) */
    HbValueForm form;
    double base;           /* the value, or what whole values are offsets from */
    const uint8_t *values; /* one for each member, by q and then r, as in a strip */
} HbMapChunk;

/* Numbered rows of bytes, in which a route index is kept. */
typedef struct HbIndexRows HbIndexRows;
struct HbIndexRows {
    /* `*bytes` is NULL if there is no such row, and is valid until the rows are next used. */
    HbStatus (*read)(HbIndexRows *rows, int64_t id, const uint8_t **bytes, size_t *size);
    /* Adds or replaces a row. These two are not used by searches. */
    HbStatus (*write)(HbIndexRows *rows, int64_t id, const uint8_t *bytes, size_t size);
    HbStatus (*clear)(HbIndexRows *rows);
};

/* The cells within `radius` steps of the centre, and within so many columns of it on each side. */
typedef struct HbNearby {
    HbCell centre;
    int32_t radius;
    int32_t columns[2]; /* toward lower q, and toward higher */
    double budget;      /* of a search from the centre */
    double least;       /* set by reading a map: its least value among these cells */
} HbNearby;

/* Where searches keep the tiles that they have made of a source, for the calls that follow. Whoever
 * gives it empties it whenever the source's items may change. Empty when zeroed, but for `owner`.
 */
typedef struct HbTileMemo {
    HbContext *owner;
    uint32_t searches; /* that have used the source */
    HbHash tiles;
    HbPool pool;
} HbTileMemo;

typedef struct HbFoldMemo HbFoldMemo;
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

    /* Optional, with `read_window`, where windows are dear. Packs the nearby items, in the call's
     * context, unless it says that windows would serve better. A map is taken for costs: each side
     * is cut down to the first column that no way from the centre enters within the budget. */
    HbStatus (*read_near)(HbSource *source, HbNearby *nearby, HbPacked *packed, bool *served);

    /* Optional, with `read_window`. Says that this window is about to be asked for in each of
     * `columns` columns from q on, since a table can read them faster together. */
    HbStatus (*expect_windows)(HbSource *source, int32_t q, int32_t columns, int32_t r,
                               HbRowSpan expected);

    /* Optional, for a set that serves many calls: see merged.h. */
    HbFoldMemo *fold_memo;
    HbTileMemo *tile_memo; /* optional, for any source that does */

    /* The rest is optional, for maps, and makes routes faster. */

    /* The chunk is valid until the call ends, and is NULL where the square is empty. */
    HbStatus (*read_chunk)(HbSource *source, int32_t q, int32_t r, const HbMapChunk **chunk);
    bool knows_least;
    double least;       /* no value is lower */
    HbIndexRows *index; /* where a route index of these very values may be */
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

/* Neighbouring columns take neighbouring slots, and each 64 rows start somewhere else. */
static inline HbStrip *hb_view_slot(const HbView *view, int64_t q, int64_t r) {
    const uint32_t rows_hash = (uint32_t)r / HB_STRIP_CELLS * 0x9e3779b9U;
    const uint32_t slot = (uint32_t)q + (uint32_t)((uint64_t)rows_hash * view->slot_count >> 32);
    return view->windows + (size_t)(slot & (view->slot_count - 1)) * view->dirs;
}

HbStatus hb_load_view_window(HbView *view, HbCell cell, const HbStrip **strips);

static inline bool hb_view_has_window(const HbView *view, HbCell cell) {
    if (!view->slot_count) return false;
    const HbStrip *slot = hb_view_slot(view, cell.q, cell.r);
    return slot->r == cell.r - (int64_t)((uint64_t)cell.r % HB_STRIP_CELLS) && slot->q == cell.q;
}

/* The strips, indexed by dir, that hold this cell. They are valid until the view is next used.
 * A cell far outside the coordinate range is allowed, and has nothing. */
static inline HbStatus hb_view_window(HbView *view, HbCell cell, const HbStrip **strips) {
    if (!hb_view_has_window(view, cell)) return hb_load_view_window(view, cell, strips);
    *strips = hb_view_slot(view, cell.q, cell.r);
    return HB_OK;
}

/* Says that the window of this cell's row is about to be asked for in its column and the next ones,
 * `columns` in all, up to HB_MOST_COLUMNS_AT_ONCE. It only saves time. The view has a source. */
HbStatus hb_expect_columns(HbView *view, HbCell first, int32_t columns);

/* One item; `dir` is 0 for sets and maps, and an edge may have either name. `value` may be NULL,
 * and is left alone where there is no item. */
HbStatus hb_view_get(HbView *view, HbCell cell, int32_t dir, bool *found, double *value);

#endif
