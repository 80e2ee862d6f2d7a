#include "core/placing/cut.h"

#include "core/packed/sides.h"

void hb_cut_start(HbCut *cut, HbContext *context) {
    cut->context = context;
    hb_builder_start(&cut->materials, context, HB_MAP);
    cut->materials.repeat = HB_REPEAT_LOWEST;
}

HbStatus hb_cut_add(HbCut *cut, const HbPacked *footprint, int64_t material) {
    HB_ASSERT(material >= 0 && material <= HB_MATERIAL_MAX);
    HB_TRY(hb_expect_sorted(&cut->materials, footprint->count));
    HbItemReader cells = hb_item_reader(cut->context, footprint);
    HbItem item;
    while (hb_next_item(&cells, &item))
        HB_TRY(hb_add_item(&cut->materials, item.cell, 0, (double)material));
    return cells.strips.status;
}

static HbStatus add_cut_edges(HbBuilder *outline, const HbSides *sides) {
    for (int32_t dir = 0; dir < HB_EDGE_DIRS; dir++) {
        for (uint64_t bits = sides->own ^ sides->across[dir]; bits; bits &= bits - 1) {
            const int32_t bit = hb_lowest_bit(bits);
            const HbCell cell = {sides->q, sides->r + bit};
            HB_TRY(hb_add_item(outline, cell, dir, hb_side_value(sides, bit, dir)));
        }
    }
    return HB_OK;
}

HbStatus hb_cut_finish(HbCut *cut, HbPacked *outline) {
    HbPacked materials;
    HB_TRY(hb_builder_finish(&cut->materials, &materials));
    HbBuilder edges;
    hb_builder_start(&edges, cut->context, HB_EDGES);
    HbSidesReader reader;
    hb_sides_start(&reader, cut->context, &materials);
    HbSides sides;
    while (hb_next_sides(&reader, &sides))
        HB_TRY(add_cut_edges(&edges, &sides));
    HB_TRY(hb_sides_status(&reader));
    hb_free(cut->context, materials.bytes);
    return hb_builder_finish(&edges, outline);
}

typedef struct SidesCursor {
    HbSidesReader reader;
    HbSides sides;
    bool has_sides;
} SidesCursor;

static HbStatus start_sides_cursor(SidesCursor *cursor, HbContext *context, const HbPacked *set) {
    hb_sides_start(&cursor->reader, context, set);
    cursor->has_sides = hb_next_sides(&cursor->reader, &cursor->sides);
    return hb_sides_status(&cursor->reader);
}

static HbCell sides_start(const SidesCursor *cursor) {
    return (HbCell){cursor->sides.q, cursor->sides.r};
}

/* Moves on to the first rows from `*start` on that the set touches, and moves `*start` there. */
static HbStatus catch_up_sides(SidesCursor *cursor, HbCell *start) {
    if (hb_sorts_before(sides_start(cursor), *start))
        cursor->has_sides = hb_seek_sides(&cursor->reader, *start, &cursor->sides);
    if (cursor->has_sides) *start = sides_start(cursor);
    return hb_sides_status(&cursor->reader);
}

/* Each of the three jumps ahead to the others in turn, so the smallest sets the cost. */
HbStatus hb_count_shared(HbContext *context, const HbPacked *a, const HbPacked *b,
                         const HbPacked *edges, int64_t *count) {
    SidesCursor of_a;
    SidesCursor of_b;
    HbStripCursor marked;
    HB_TRY(start_sides_cursor(&of_a, context, a));
    HB_TRY(start_sides_cursor(&of_b, context, b));
    HB_TRY(hb_cursor_start(&marked, context, edges));
    *count = 0;
    while (marked.key != HB_KEY_END && of_a.has_sides && of_b.has_sides) {
        const HbStrip *strip = &marked.strip;
        HbCell start = {strip->q, strip->r};
        HB_TRY(catch_up_sides(&of_a, &start));
        HB_TRY(catch_up_sides(&of_b, &start));
        if (!of_a.has_sides || !of_b.has_sides) break;
        if (start.q != strip->q || start.r != strip->r) {
            HB_TRY(hb_cursor_seek(&marked, hb_strip_key(HB_EDGES, start.q, start.r, 0)));
            continue;
        }
        *count += hb_bit_count(strip->bits & ((of_a.sides.own & of_b.sides.across[strip->dir]) |
                                              (of_b.sides.own & of_a.sides.across[strip->dir])));
        HB_TRY(hb_cursor_next(&marked));
    }
    return HB_OK;
}
