#include "core/regions/border.h"

#include "core/packed/builder.h"
#include "core/packed/sides.h"
#include "core/packed/wrapped.h"

typedef struct Border {
    const HbWrap *wrap;
    HbView members;
    HbBuilder edges;
} Border;

/* On the plane, the edge has a member on just one side. Across a seam it may have another. */
static HbStatus add_border_edge(Border *border, HbCell cell, int32_t dir, bool is_member) {
    const HbCell other = is_member ? hb_neighbour(cell, dir) : cell;
    bool has_both = false;
    if (!hb_in_world(border->wrap, other))
        HB_TRY(hb_view_get(&border->members, hb_wrap(border->wrap, other), 0, &has_both, NULL));
    return has_both ? HB_OK : hb_add_item(&border->edges, hb_wrap(border->wrap, cell), dir, 1);
}

HbStatus hb_border(HbContext *context, const HbWrap *wrap, const HbPacked *set, HbPacked *border) {
    HbSource members = {.packed = *set};
    if (hb_wraps(wrap)) HB_TRY(hb_wrap_set(context, wrap, set, &members.packed));
    Border work = {.wrap = wrap, .members = hb_view(context, &members)};
    hb_builder_start(&work.edges, context, HB_EDGES);
    HbSidesReader reader;
    hb_sides_start(&reader, context, &members.packed);
    for (HbSides sides; hb_next_sides(&reader, &sides);) {
        for (int32_t dir = 0; dir < HB_EDGE_DIRS; dir++) {
            for (uint64_t bits = sides.own ^ sides.across[dir]; bits; bits &= bits - 1) {
                const int32_t bit = hb_lowest_bit(bits);
                HB_TRY(add_border_edge(&work, (HbCell){sides.q, sides.r + bit}, dir,
                                       sides.own >> bit & 1));
            }
        }
    }
    HB_TRY(hb_sides_status(&reader));
    return hb_builder_finish(&work.edges, border);
}
