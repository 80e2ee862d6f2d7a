/* Ground of level steps is swept outward, a sector and a column at a time, against a horizon
 * (horizon.h). Scattered heights come sorted (features.h), so that the sweep skips the gaps. */
#include "core/sight/features.h"
#include "core/sight/fov_heights.h"
#include "core/sight/horizon.h"
#include "core/sight/line_of_sight.h"

enum {
    SWEPT_AT_ONCE = 64
};

typedef struct StepSweep {
    HbViewshed *viewshed;
    HbSector sector;
    HbFeatures features;
    HbHorizon horizon;
} StepSweep;

/* Settles a verdict that is too close to call. */
static inline HbStatus is_in_view(StepSweep *sweep, int64_t x, const HbSweptCell *cell,
                                  bool *sees) {
    *sees = cell->verdict == HB_IN_VIEW;
    if (cell->verdict != HB_TOO_CLOSE_TO_CALL) return HB_OK;
    return hb_line_of_sight_to_copy(sweep->viewshed->scene, sweep->sector.origin,
                                    hb_sector_cell(&sweep->sector, x, cell->y / 3), sees);
}

static HbStatus sweep_feature_cells(StepSweep *sweep, int64_t x, HbSweptCell *cells, size_t count) {
    HB_TRY(hb_horizon_sweep(&sweep->horizon, x, cells, count));
    for (size_t i = 0; i < count; i++) {
        bool sees = false;
        HB_TRY(is_in_view(sweep, x, &cells[i], &sees));
        if (sees)
            HB_TRY(hb_mark(sweep->viewshed->marker,
                           hb_sector_cell(&sweep->sector, x, cells[i].y / 3)));
    }
    return HB_OK;
}

static HbStatus sweep_feature_column(StepSweep *sweep, int64_t x) {
    HbFeatures *features = &sweep->features;
    HB_TRY(hb_horizon_begin_column(&sweep->horizon, hb_features_in_column(features)));
    HbSweptCell cells[SWEPT_AT_ONCE];
    for (size_t count = SWEPT_AT_ONCE; count == SWEPT_AT_ONCE;) {
        HbRayPoint centre;
        for (count = 0;
             count < SWEPT_AT_ONCE && hb_next_feature_at(features, &centre) && centre.x == x;
             count++)
            cells[count] = (HbSweptCell){.y = centre.y, .height = hb_take_feature(features)};
        HB_TRY(sweep_feature_cells(sweep, x, cells, count));
    }
    return hb_horizon_end_column(&sweep->horizon);
}

static HbStatus sweep_features(StepSweep *sweep, HbBearingRange bearings) {
    HbFeatures *features = &sweep->features;
    hb_features_enter(features, sweep->sector, bearings);
    while (hb_next_feature_batch(features)) {
        HB_TRY(hb_gather_features(features, &sweep->viewshed->heights));
        for (HbRayPoint centre; hb_next_feature_at(features, &centre);)
            HB_TRY(sweep_feature_column(sweep, centre.x));
    }
    return HB_OK;
}

static HbStatus sweep_relief_column(StepSweep *sweep, int64_t x, int64_t row, int64_t last_row) {
    HbCell cell = hb_sector_cell(&sweep->sector, x, row);
    const HbCell step = hb_subtract(hb_sector_cell(&sweep->sector, x, row + 2), cell);
    HB_TRY(hb_horizon_begin_column(&sweep->horizon, (size_t)(last_row - row) / 2 + 1));
    while (row <= last_row) {
        HbSweptCell cells[SWEPT_AT_ONCE];
        size_t indexes[SWEPT_AT_ONCE], count = 0;
        for (; count < SWEPT_AT_ONCE && row <= last_row; row += 2, cell = hb_add(cell, step)) {
            indexes[count] = hb_relief_index(&sweep->viewshed->relief, cell);
            cells[count++] = (HbSweptCell){.y = 3 * row};
        }
        /* In a loop this short, the processor waits for many of these at once. */
        for (size_t i = 0; i < count; i++)
            cells[i].height = sweep->viewshed->relief.heights[indexes[i]];
        HB_TRY(hb_horizon_sweep(&sweep->horizon, x, cells, count));
        for (size_t i = 0; i < count; i++) {
            bool sees = false;
            HB_TRY(is_in_view(sweep, x, &cells[i], &sees));
            hb_note_seen(&sweep->viewshed->relief, indexes[i], sees);
        }
    }
    return hb_horizon_end_column(&sweep->horizon);
}

static HbStatus sweep_relief(StepSweep *sweep) {
    const HbReliefBounds bounds = sweep->viewshed->relief.bounds[sweep->sector.dir];
    const int64_t last_x = hb_min(2 * sweep->viewshed->radius, bounds.last_x);
    for (int64_t x = 2; x <= last_x; x++) {
        const int64_t reach = hb_min(x / 3, 2 * sweep->viewshed->radius - x);
        const int64_t first = hb_max(bounds.first_row, -reach),
                      last = hb_min(bounds.last_row, reach);
        const int64_t row = first + (x + first) % 2; /* x + row is even */
        HB_TRY(row <= last ? sweep_relief_column(sweep, x, row, last)
                           : hb_tick(sweep->viewshed->scene->context, 1));
    }
    return HB_OK;
}

/* A horizon of millions of cells is swept in parts. What was seen before it outgrew its memory
 * stays seen. */
static HbStatus sweep_bearings(StepSweep *sweep, HbBearingRange bearings) {
    hb_horizon_enter(&sweep->horizon, sweep->sector, bearings);
    const HbStatus status =
        sweep->viewshed->relief.heights ? sweep_relief(sweep) : sweep_features(sweep, bearings);
    if (status != HB_DONE) return status;
    const int64_t middle = (bearings.first + bearings.end) / 2;
    HB_TRY(sweep_bearings(sweep, (HbBearingRange){bearings.first, middle}));
    return sweep_bearings(sweep, (HbBearingRange){middle, bearings.end});
}

HbStatus hb_sweep_steps(HbViewshed *viewshed) {
    StepSweep sweep = {.viewshed = viewshed,
                       .features = hb_features(viewshed->scene, viewshed->radius),
                       .horizon = {.context = viewshed->scene->context,
                                   .eye = hb_eye(viewshed->eye, viewshed->scene->target)}};
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        sweep.sector = hb_sector(viewshed->viewer, dir);
        HB_TRY(sweep_bearings(&sweep, (HbBearingRange){0, HB_BEARING_END}));
    }
    return HB_OK;
}
