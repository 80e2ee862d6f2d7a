#include "core/packed/merged.h"

#include "core/packed/builder.h"
#include "core/packed/wrapped.h"

/* Gives the merged set each cell that is one of its own after the shift is added. */
typedef struct MergedPart {
    HbSource *set;
    HbCell shift;
    HbBookmark mark;
} MergedPart;

typedef struct MergedSet {
    HbSource source; /* first, so that its callbacks have the rest */
    HbContext *context;
    HbWrap wrap;      /* only cells in this world are members */
    HbFoldMemo *memo; /* may be NULL */
    size_t count;
    MergedPart parts[];
} MergedSet;

/* The bits of the strip at (q, r) that lie in the world. */
static uint64_t rows_in_world(const HbWrap *wrap, int64_t q, int64_t r) {
    int64_t first = 0;
    int64_t last = 0;
    hb_world_rows(wrap, q, &first, &last);
    if (hb_max(first, r) > hb_min(last, r + HB_STRIP_CELLS - 1)) return 0;
    return hb_strip_rows(r, first, last);
}

/* The part's own members in the strip that holds this cell. */
static HbStatus read_part_strip(HbContext *context, MergedPart *part, HbCell cell,
                                HbRowSpan expected, uint64_t *bits) {
    HbSource *set = part->set;
    const int32_t q = (int32_t)cell.q;
    const int32_t r = hb_strip_start(cell.r);
    HbStrip strip = {0};
    if (hb_abs(q) <= HB_COORD_MAX && r <= HB_COORD_MAX && r + HB_STRIP_CELLS > -HB_COORD_MAX)
        HB_TRY(set->read_window ? set->read_window(set, q, r, expected, &strip)
                                : hb_find_strips(context, &set->packed, &part->mark, q, r, &strip));
    *bits = strip.bits;
    return HB_OK;
}

static HbStatus merge_part_windows(MergedSet *merged, int32_t q, int32_t r, HbRowSpan expected,
                                   HbStrip *strips) {
    const uint64_t wanted = rows_in_world(&merged->wrap, q, r);
    uint64_t members = 0;
    for (MergedPart *part = merged->parts; wanted && part < merged->parts + merged->count; part++) {
        const HbCell first = hb_add((HbCell){q, r}, part->shift);
        const HbRowSpan rows = part->shift.r ? (HbRowSpan){1, 0} : expected;
        const uint64_t offset = (uint64_t)first.r % HB_STRIP_CELLS;
        uint64_t bits = 0;
        HB_TRY(read_part_strip(merged->context, part, first, rows, &bits));
        members |= bits >> offset;
        if (!offset) continue;
        HB_TRY(read_part_strip(merged->context, part, (HbCell){first.q, first.r + HB_STRIP_CELLS},
                               rows, &bits));
        members |= bits << (HB_STRIP_CELLS - offset);
    }
    *strips = (HbStrip){.q = q, .r = r, .bits = members & wanted};
    return hb_tick(merged->context, (int64_t)merged->count);
}

static HbStatus read_merged_window(HbSource *source, int32_t q, int32_t r, HbRowSpan expected,
                                   HbStrip *strips) {
    MergedSet *merged = (MergedSet *)source;
    HbFoldMemo *memo = merged->memo;
    if (!memo) return merge_part_windows(merged, q, r, expected, strips);
    const int64_t id = hb_cell_id((HbCell){q, r});
    const uint64_t *known = hb_hash_get(&memo->bits, id);
    if (known) {
        *strips = (HbStrip){.q = q, .r = r, .bits = *known};
        return HB_OK;
    }
    void *room = NULL;
    HB_TRY(merge_part_windows(merged, q, r, expected, strips));
    HB_TRY(hb_pool_take(memo->owner, &memo->pool, sizeof strips->bits, &room));
    return hb_hash_put(memo->owner, &memo->bits, id,
                       memcpy(room, &strips->bits, sizeof strips->bits));
}

static HbStatus expect_merged_windows(HbSource *source, int32_t q, int32_t columns, int32_t r,
                                      HbRowSpan expected) {
    const MergedSet *merged = (MergedSet *)source;
    for (const MergedPart *part = merged->parts; part < merged->parts + merged->count; part++) {
        HbSource *set = part->set;
        if (set->read_window && set->expect_windows && !part->shift.q && !part->shift.r)
            HB_TRY(set->expect_windows(set, q, columns, r, expected));
    }
    return HB_OK;
}

static HbStatus add_part_cells(const MergedSet *merged, HbCell shift, const HbPacked *cells,
                               HbBuilder *builder) {
    HbRunReader runs = hb_run_reader(merged->context, cells);
    for (HbRun run; hb_next_run(&runs, &run);) {
        const int64_t q = run.q - shift.q;
        int64_t first = 0;
        int64_t last = 0;
        hb_world_rows(&merged->wrap, q, &first, &last);
        first = hb_max(hb_max(first, run.first - shift.r), -HB_COORD_MAX);
        last = hb_min(hb_min(last, run.last - shift.r), HB_COORD_MAX);
        if (hb_abs(q) <= HB_COORD_MAX) HB_TRY(hb_add_run(builder, q, first, last));
    }
    return runs.strips.status;
}

static HbStatus read_merged_box(HbSource *source, HbCell low, HbCell high, HbPacked *packed) {
    const MergedSet *merged = (MergedSet *)source;
    HbBuilder builder;
    hb_builder_start(&builder, merged->context, HB_SET);
    for (const MergedPart *part = merged->parts; part < merged->parts + merged->count; part++) {
        HbSource *set = part->set;
        HbPacked cells = set->packed;
        if (set->read_window)
            HB_TRY(set->read_box(set, hb_add(low, part->shift), hb_add(high, part->shift), &cells));
        HB_TRY(add_part_cells(merged, part->shift, &cells, &builder));
    }
    return hb_builder_finish(&builder, packed);
}

static HbStatus new_merged_set(HbContext *context, size_t most_parts, MergedSet **merged) {
    *merged = NULL;
    HB_TRY(hb_resize(context, merged, sizeof **merged + most_parts * sizeof(MergedPart), 1));
    **merged = (MergedSet){.source = {.packed.kind = HB_SET,
                                      .read_window = read_merged_window,
                                      .read_box = read_merged_box,
                                      .expect_windows = expect_merged_windows},
                           .context = context};
    return HB_OK;
}

static HbStatus pack_merged_set(MergedSet *merged) {
    HbPacked packed;
    HB_TRY(read_merged_box(&merged->source, (HbCell){-HB_COORD_MAX, -HB_COORD_MAX},
                           (HbCell){HB_COORD_MAX, HB_COORD_MAX}, &packed));
    merged->source = (HbSource){.packed = packed};
    return HB_OK;
}

HbStatus hb_merge_sets(HbContext *context, HbSource *const *sets, size_t count,
                       bool is_wanted_whole, HbSource **merged) {
    *merged = sets[0];
    if (count == 1) return HB_OK;
    MergedSet *made = NULL;
    HB_TRY(new_merged_set(context, count, &made));
    for (; made->count < count; made->count++)
        made->parts[made->count] = (MergedPart){.set = sets[made->count]};
    *merged = &made->source;
    return is_wanted_whole ? pack_merged_set(made) : HB_OK;
}

/* Looks only at a set that is small and packed, since every call does this. */
static HbStatus is_seen_to_be_in_world(HbContext *context, const HbWrap *wrap, const HbSource *set,
                                       bool *is_inside) {
    enum {
        MOST_BYTES_LOOKED_AT = 400
    };
    *is_inside = !set->read_window && set->packed.size <= MOST_BYTES_LOOKED_AT &&
                 set->packed.count <= (int64_t)MOST_BYTES_LOOKED_AT * HB_STRIP_CELLS;
    if (!*is_inside) return HB_OK;
    HbReader reader = hb_reader(context, &set->packed);
    for (HbStrip strip; *is_inside && hb_next_strip(&reader, &strip);)
        *is_inside = !(strip.bits & ~rows_in_world(wrap, strip.q, strip.r));
    return reader.status;
}

HbStatus hb_fold_set(HbContext *context, const HbWrap *wrap, HbSource *set, HbSource **folded) {
    /* Of a disk, the six copies around it and the six that lie in the gaps behind those. */
    enum {
        MOST_COPIES = 13
    };
    bool is_inside = !hb_wraps(wrap);
    *folded = set;
    if (!is_inside) HB_TRY(is_seen_to_be_in_world(context, wrap, set, &is_inside));
    if (is_inside) return HB_OK;

    HbCell periods[2] = {0};
    const int32_t period_count = hb_wrap_periods(wrap, periods);
    const int64_t most_a = wrap->radius ? 2 : 1;
    const int64_t most_b = period_count == 2 ? most_a : 0;
    MergedSet *made = NULL;
    HB_TRY(new_merged_set(context, period_count == 2 ? MOST_COPIES : 3, &made));
    made->wrap = *wrap;
    HbFoldMemo *memo = set->fold_memo;
    if (memo && !hb_wraps(&memo->wrap)) memo->wrap = *wrap;
    if (memo && hb_is_same_wrap(&memo->wrap, wrap)) {
        made->memo = memo;
        memo->tiles.owner = memo->owner;
        made->source.tile_memo = &memo->tiles;
    }
    for (int64_t a = -most_a; a <= most_a; a++) {
        for (int64_t b = -most_b; b <= most_b; b++) {
            const HbCell shift = {a * periods[0].q + b * periods[1].q,
                                  a * periods[0].r + b * periods[1].r};
            if (wrap->radius && hb_distance(shift, (HbCell){0, 0}) > 4 * wrap->radius + 1) continue;
            HB_ASSERT(made->count < MOST_COPIES);
            made->parts[made->count++] = (MergedPart){.set = set, .shift = shift};
        }
    }
    *folded = &made->source;
    return HB_OK;
}
