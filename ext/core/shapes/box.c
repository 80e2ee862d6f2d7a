#include "core/shapes/box.h"

#include "core/grid/lattice.h"
#include "core/packed/algebra.h"
#include "core/shapes/convex.h"
#include "core/shapes/grow.h"

/* Directions of slabs. The cross product of each with a cell is, in turn, r, q, 2q + r and q + 2r.
 */
static const HbCell slab_of_r = {1, 0}, slab_of_q = {0, -1};
static const HbCell slab_of_half_columns = {1, -2}, slab_of_half_rows = {2, -1};

static int64_t evens_within(int64_t reach) {
    return reach / 2 * 2 + 1;
}

static int64_t odds_within(int64_t reach) {
    return (reach + 1) / 2 * 2;
}

/* An unturned box is |2q + r| <= width and |r| <= rows, where 2q + r has the parity of r. */
static HbStatus fill_turned_box(HbContext *context, HbCell centre, int64_t width, int64_t depth,
                                int32_t turns, HbPacked *set) {
    const int64_t rows = hb_whole_root(depth * depth / 3);
    HB_TRY(hb_check_cells(context, evens_within(width) * evens_within(rows) +
                                       odds_within(width) * odds_within(rows)));
    const HbCell across = hb_rotate(slab_of_half_columns, turns);
    const HbCell along = hb_rotate(slab_of_r, turns);
    const int64_t reach = (hb_abs(along.q) * width + hb_abs(across.q) * rows) / 2;
    const HbConvex shape = {.origin = centre,
                            .slabs = {{across, -width, width}, {along, -rows, rows}},
                            .first_column = -reach,
                            .last_column = reach};
    return hb_convex_set(context, &shape, set);
}

HbStatus hb_box_fill(HbContext *context, HbBox box, HbPacked *set) {
    HB_ASSERT(box.rot >= 0 && box.rot < HB_BOX_ROTATIONS);
    const int64_t width = hb_capped_length(box.width);
    const int64_t depth = hb_capped_length(box.depth);
    if (box.rot % 2 == 0)
        return fill_turned_box(context, box.centre, width, depth, box.rot / 2, set);
    /* A quarter turn on, it is the depth that runs along a row of cells. */
    return fill_turned_box(context, box.centre, depth, width, (box.rot + 3) / 2 % HB_DIRS, set);
}

/* Offset lines `first` to `last`, counted in half cells. Even layouts start half a cell sooner. */
static HbSlab staggered_slab(HbCell along, int64_t first, int64_t last, HbLayout layout) {
    const int64_t shift = layout == HB_EVEN_R || layout == HB_EVEN_Q;
    return (HbSlab){along, 2 * first - shift, 2 * last + 1 - shift};
}

static HbConvex offset_window(HbOffset first, HbOffset last, HbLayout layout) {
    HbConvex shape = {.first_column = hb_from_offset((HbOffset){first.col, last.row}, layout).q,
                      .last_column = hb_from_offset((HbOffset){last.col, first.row}, layout).q};
    if (hb_staggers_rows(layout)) {
        shape.slabs[0] = (HbSlab){slab_of_r, first.row, last.row};
        shape.slabs[1] = staggered_slab(slab_of_half_columns, first.col, last.col, layout);
    } else {
        shape.slabs[0] = (HbSlab){slab_of_q, first.col, last.col};
        shape.slabs[1] = staggered_slab(slab_of_half_rows, first.row, last.row, layout);
    }
    return shape;
}

HbStatus hb_offset_rect(HbContext *context, HbOffset start, HbOffset size, HbLayout layout,
                        HbPacked *set) {
    HB_ASSERT(hb_is_staggered(layout));
    const int64_t cols = hb_capped_length(size.col);
    const int64_t rows = hb_capped_length(size.row);
    if (cols == 0 || rows == 0) return hb_convex_set(context, &(HbConvex){.last_column = -1}, set);
    HB_TRY(hb_check_cells(context, cols * rows));

    /* In every layout, q and r are at their extremes in these two corners. */
    const HbOffset last = {start.col + cols - 1, start.row + rows - 1};
    HB_TRY(hb_check_cell(context, hb_from_offset((HbOffset){start.col, last.row}, layout)));
    HB_TRY(hb_check_cell(context, hb_from_offset((HbOffset){last.col, start.row}, layout)));
    const HbConvex shape = offset_window(start, last, layout);
    return hb_convex_set(context, &shape, set);
}

HbStatus hb_ring_outside(HbContext *context, const HbPacked *set, HbPacked *ring) {
    HbPacked grown;
    HB_TRY(hb_grow_set(context, set, 1, &grown));
    return hb_except(context, &grown, set, ring);
}

HbStatus hb_ring_inside(HbContext *context, const HbPacked *set, HbPacked *ring) {
    HbPacked peeled;
    HB_TRY(hb_grow_set(context, set, -1, &peeled));
    return hb_except(context, set, &peeled, ring);
}
