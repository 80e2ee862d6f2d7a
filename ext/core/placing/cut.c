#include "core/placing/cut.h"

#include "core/packed/sides.h"

void hb_cut_start(HbCut *cut, HbContext *context) {
    cut->context = context;
    hb_builder_start(&cut->materials, context, HB_MAP);
    cut->materials.repeat = HB_REPEAT_LOWEST;
}

HbStatus hb_cut_add(HbCut *cut, const HbPacked *footprint, int64_t material) {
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

static void start_sides_cursor(SidesCursor *cursor, HbContext *context, const HbPacked *set) {
    hb_sides_start(&cursor->reader, context, set);
    cursor->has_sides = hb_next_sides(&cursor->reader, &cursor->sides);
}

/* Moves on to a strip of edges; false if the set touches none of its rows. */
static bool seek_sides(SidesCursor *cursor, const HbStrip *edges) {
    const HbCell wanted = {edges->q, edges->r};
    while (cursor->has_sides) {
        const HbCell start = {cursor->sides.q, cursor->sides.r};
        if (!hb_sorts_before(start, wanted)) return hb_same_cell(start, wanted);
        cursor->has_sides = hb_next_sides(&cursor->reader, &cursor->sides);
    }
    return false;
}

HbStatus hb_count_shared(HbContext *context, const HbPacked *a, const HbPacked *b,
                         const HbPacked *edges, int64_t *count) {
    SidesCursor of_a;
    SidesCursor of_b;
    start_sides_cursor(&of_a, context, a);
    start_sides_cursor(&of_b, context, b);
    HbReader reader = hb_reader(context, edges);
    HbStrip strip;
    *count = 0;
    while (hb_next_strip(&reader, &strip)) {
        if (seek_sides(&of_a, &strip) && seek_sides(&of_b, &strip))
            *count += hb_bit_count(strip.bits & ((of_a.sides.own & of_b.sides.across[strip.dir]) |
                                                 (of_b.sides.own & of_a.sides.across[strip.dir])));
        HB_TRY(hb_sides_status(&of_a.reader));
        HB_TRY(hb_sides_status(&of_b.reader));
    }
    HB_TRY(hb_sides_status(&of_a.reader));
    HB_TRY(hb_sides_status(&of_b.reader));
    return reader.status;
}
