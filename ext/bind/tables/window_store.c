#include "bind/tables/window_store.h"

#include "core/packed/algebra.h"

enum {
    MOST_ROWS_AHEAD = 32 * HB_STRIP_CELLS
};

/* Windows of one column that were read together. */
typedef struct Stretch Stretch;
struct Stretch {
    Stretch *next; /* in the same column */
    HbRowSpan read;
    HbRowSpan kept; /* those from the first window with members to the last */
    HbStrip strips[];
};

static const Stretch empty_window = {.kept = {1, 0}};

static bool span_holds(HbRowSpan span, int32_t r) {
    return r >= span.first && r <= span.last;
}

bool hb_find_window(const HbWindowStore *store, int32_t q, int32_t r, HbStrip *strips) {
    const Stretch *stretch = hb_hash_get(&store->stretches, q);
    while (stretch && !span_holds(stretch->read, r))
        stretch = stretch->next;
    if (!stretch) stretch = hb_hash_get(&store->windows, hb_cell_id((HbCell){q, r}));
    if (!stretch) return false;
    const int32_t dirs = hb_kind_dirs(store->kind);
    for (int32_t dir = 0; dir < dirs; dir++)
        strips[dir] = span_holds(stretch->kept, r)
                          ? stretch->strips[(r - stretch->kept.first) / HB_STRIP_CELLS * dirs + dir]
                          : (HbStrip){.q = q, .r = r, .dir = dir};
    return true;
}

/* The whole windows about row `r` that are expected, and in no stretch of its column yet. */
static HbRowSpan rows_to_read(const Stretch *known, int32_t r, HbRowSpan expected) {
    HbRowSpan rows = {r, r + HB_STRIP_CELLS - 1};
    if (expected.last < rows.first || expected.first > rows.last || expected.first > expected.last)
        return rows;
    rows.first = hb_strip_start(hb_max(expected.first, r - MOST_ROWS_AHEAD));
    rows.last = hb_strip_start(hb_min(expected.last, r + MOST_ROWS_AHEAD)) + HB_STRIP_CELLS - 1;
    for (; known; known = known->next) {
        if (known->read.last < r && known->read.last >= rows.first)
            rows.first = known->read.last + 1;
        if (known->read.first > r && known->read.first <= rows.last)
            rows.last = known->read.first - 1;
    }
    return rows;
}

static HbStatus open_windows(HbWindowStore *store, int32_t q, int32_t columns, HbRowSpan rows) {
    store->q = q;
    store->columns = columns;
    store->first = rows.first;
    store->last = rows.last;
    store->dirs = hb_kind_dirs(store->kind);
    store->strips_per_column = (rows.last + 1 - rows.first) / HB_STRIP_CELLS * store->dirs;
    const size_t count = (size_t)columns * (size_t)store->strips_per_column;
    HB_TRY(HB_RESERVE(store->context, store->open, count));
    for (size_t i = 0; i < count; i++)
        store->open.items[i].bits = 0;
    return HB_OK;
}

HbStatus hb_begin_windows(HbWindowStore *store, int32_t q, int32_t columns, int32_t r,
                          HbRowSpan expected) {
    return open_windows(store, q, columns,
                        rows_to_read(hb_hash_get(&store->stretches, q), r, expected));
}

static HbOpenStrip *open_column(const HbWindowStore *store, int64_t q) {
    return store->open.items + (q - store->q) * store->strips_per_column;
}

HbStatus hb_add_window_item(void *target, const HbItem *item) {
    HbWindowStore *store = target;
    const uint64_t row = (uint64_t)(item->cell.r - store->first);
    if ((uint64_t)(item->cell.q - store->q) >= (uint64_t)store->columns ||
        row > (uint64_t)(store->last - store->first))
        return HB_OK;
    const uint64_t bit = row % HB_STRIP_CELLS;
    HbOpenStrip *strip = open_column(store, item->cell.q) +
                         (int64_t)(row / HB_STRIP_CELLS) * store->dirs + item->dir;
    if (strip->bits >> bit & 1)
        return hb_settle_repeat(store->context, hb_kind_repeat(store->kind), item->cell,
                                &strip->values[bit], item->value);
    strip->bits |= (uint64_t)1 << bit;
    strip->values[bit] = item->value;
    return HB_OK;
}

HbStatus hb_add_window_edge(void *target, const HbItem *item) {
    const HbEdge edge = hb_edge(item->cell, item->dir);
    return hb_add_window_item(target, &(HbItem){edge.cell, edge.dir, item->value});
}

/* Writes the members' values as bytes; false unless they are all whole numbers that fit. */
static bool spell_as_bytes(const HbOpenStrip *open, uint8_t *bytes) {
    for (uint64_t bits = open->bits; bits; bits &= bits - 1) {
        const double value = open->values[hb_lowest_bit(bits)];
        if (!(value >= 0 && value <= UINT8_MAX) || (uint8_t)value != value) return false;
        *bytes++ = (uint8_t)value;
    }
    return true;
}

static HbStatus keep_strip_values(HbWindowStore *store, const HbOpenStrip *open, HbStrip *strip) {
    uint8_t bytes[HB_STRIP_CELLS];
    const size_t count = (size_t)hb_bit_count(open->bits);
    const bool is_small = spell_as_bytes(open, bytes);
    void *memory = NULL;
    HB_TRY(hb_pool_take(store->context, &store->pool, is_small ? count : 8 * count, &memory));
    strip->form = is_small ? HB_VALUES_U8 : HB_VALUES_F64;
    strip->values = memory;
    if (is_small) memcpy(memory, bytes, count);
    for (uint64_t bits = is_small ? 0 : open->bits; bits; bits &= bits - 1)
        memory = hb_store(memory, hb_double_bits(open->values[hb_lowest_bit(bits)]), 8);
    return HB_OK;
}

/* Keeps a column's open strips from `first` up to `end`, which are whole windows. */
static HbStatus keep_stretch(HbWindowStore *store, int32_t q, int32_t first, int32_t end,
                             Stretch **kept) {
    const int32_t dirs = store->dirs;
    void *memory = NULL;
    HB_TRY(hb_pool_take(store->context, &store->pool,
                        sizeof(Stretch) + (size_t)(end - first) * sizeof(HbStrip), &memory));
    Stretch *stretch = *kept = memory;
    *stretch = (Stretch){.read = {store->first, store->last},
                         .kept = {store->first + first / dirs * HB_STRIP_CELLS,
                                  store->first + end / dirs * HB_STRIP_CELLS - 1}};
    for (int32_t i = first; i < end; i++) {
        const HbOpenStrip *open = &open_column(store, q)[i];
        HbStrip *strip = &stretch->strips[i - first];
        *strip = (HbStrip){.q = q,
                           .r = store->first + i / dirs * HB_STRIP_CELLS,
                           .dir = i % dirs,
                           .bits = open->bits};
        if (store->kind != HB_SET && open->bits) HB_TRY(keep_strip_values(store, open, strip));
    }
    return HB_OK;
}

static HbStatus keep_open_column(HbWindowStore *store, int32_t q, bool is_whole) {
    const HbOpenStrip *open = open_column(store, q);
    const int32_t dirs = store->dirs;
    int32_t first = 0;
    int32_t end = store->strips_per_column;
    while (end > 0 && !open[end - 1].bits)
        end--;
    while (first < end && !open[first].bits)
        first++;
    const bool is_alone = !is_whole && store->last - store->first < HB_STRIP_CELLS;
    const int64_t id = hb_cell_id((HbCell){q, store->first});
    if (is_alone && end == 0)
        return hb_hash_put(store->context, &store->windows, id, (void *)&empty_window);

    Stretch *stretch = NULL;
    HB_TRY(keep_stretch(store, q, first / dirs * dirs, (end + dirs - 1) / dirs * dirs, &stretch));
    if (is_alone) return hb_hash_put(store->context, &store->windows, id, stretch);
    if (is_whole) stretch->read = (HbRowSpan){INT32_MIN, INT32_MAX};
    Stretch *earlier = hb_hash_get(&store->stretches, q);
    if (!earlier || is_whole) return hb_hash_put(store->context, &store->stretches, q, stretch);
    stretch->next = earlier->next;
    earlier->next = stretch;
    return HB_OK;
}

HbStatus hb_end_windows(HbWindowStore *store) {
    for (int32_t q = store->q; q < store->q + store->columns; q++)
        HB_TRY(keep_open_column(store, q, false));
    return HB_OK;
}

HbStatus hb_keep_whole_columns(HbWindowStore *store, int32_t q, int32_t columns,
                               const HbItem *items, size_t count) {
    int64_t first = count ? items[0].cell.r : 0;
    int64_t last = first;
    for (size_t i = 0; i < count; i++) {
        first = hb_min(first, items[i].cell.r);
        last = hb_max(last, items[i].cell.r);
    }
    if (last - first > MOST_ROWS_AHEAD) return HB_DONE;
    HB_TRY(open_windows(
        store, q, columns,
        (HbRowSpan){hb_strip_start(first), hb_strip_start(last) + HB_STRIP_CELLS - 1}));
    for (size_t i = 0; i < count; i++)
        HB_TRY(hb_add_window_item(store, &items[i]));
    for (int32_t i = 0; i < columns; i++)
        HB_TRY(keep_open_column(store, q + i, true));
    return HB_OK;
}
