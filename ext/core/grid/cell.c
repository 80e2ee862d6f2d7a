#include "core/grid/cell.h"

#include "core/grid/lattice.h"

#include <inttypes.h>

HbStatus hb_check_cell(HbContext *context, HbCell cell) {
    if (hb_in_range(cell)) return HB_OK;
    return HB_FAIL(context,
                   "cell (%" PRId64 ", %" PRId64 ") is outside the coordinate range, -%d to %d",
                   cell.q, cell.r, HB_COORD_MAX, HB_COORD_MAX);
}

int32_t hb_direction_to(HbCell from, HbCell to) {
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        if (hb_same_cell(hb_neighbour(from, dir), to)) return dir;
    return HB_NO_DIR;
}

HbCell hb_rotate(HbCell cell, int32_t turns) {
    HB_ASSERT(turns >= 0 && turns < HB_DIRS);
    for (int32_t turn = 0; turn < turns; turn++)
        cell = (HbCell){-cell.r, cell.q + cell.r};
    return cell;
}

HbCell hb_nearest_cell(HbCell scaled, int64_t denominator) {
    HB_ASSERT(denominator >= 1 && denominator <= 1 << 30);
    /* The nearest centre is a corner of the lattice rhombus around the point. */
    const HbCell low = {hb_floor_div(scaled.q, denominator), hb_floor_div(scaled.r, denominator)};
    HbCell nearest = low;
    int64_t least = INT64_MAX;
    for (int32_t corner = 0; corner < 4; corner++) {
        const HbCell cell = {low.q + corner / 2, low.r + corner % 2};
        const HbCell gap = hb_subtract(scaled, hb_scale(cell, denominator));
        const int64_t squared = hb_lattice_norm(gap);
        if (squared >= least) continue;
        least = squared;
        nearest = cell;
    }
    return nearest;
}

HbCell hb_line_cell(HbCell from, HbCell to, int64_t step) {
    HB_ASSERT(step >= 0 && step <= hb_distance(from, to));
    if (step == 0) return from;
    return hb_add(from,
                  hb_nearest_cell(hb_scale(hb_subtract(to, from), step), hb_distance(from, to)));
}
