/* Ground of level steps is swept outward, a sector and a column at a time, against a horizon
 * (horizon.h). Scattered heights come sorted, so that the sweep skips the gaps. */
#include "core/base/sort.h"
#include "core/sight/bearing.h"
#include "core/sight/fov_heights.h"
#include "core/sight/horizon.h"
#include "core/sight/line_of_sight.h"
#include "core/sight/nearby.h"
#include "core/sight/scene.h"

/* Scattered heights ---------------------------------------------------------------------------- */

/* A feature is a cell that has a height. They are sorted as a sector is swept: by x, then row.
 *
 * To bound memory they come in batches of whole columns. A batch begins with all the columns that
 * are left, and gives up its further half whenever it grows too large.
 *
 *     features_enter(&features, sector, bearings);
 *     while (next_feature_batch(&features)) {
 *         gather_features(&features, heights);
 *         take_feature(&features), until next_feature_at gives false;
 *     }
 */

typedef struct Features {
    const HbScene *scene;
    int64_t radius;
    HbSector sector;
    double low_slope, high_slope; /* of the rays that matter */
    int64_t first_x, last_x;      /* the columns of the batch */

    /* A key is x, then row + row_bias. A value is the bits of a scaled height. */
    HbPairs sorted;
    size_t next, most;
    int64_t row_bias;
    int32_t x_shift;
} Features;

/* The centre of the next cell; false at the end of the batch. */
static inline bool next_feature_at(const Features *features, HbRayPoint *centre) {
    if (features->next == features->sorted.count) return false;
    const uint64_t key = features->sorted.items[features->next].key;
    const int64_t row = (int64_t)(key & (hb_bit(features->x_shift) - 1)) - features->row_bias;
    *centre = (HbRayPoint){(int64_t)(key >> features->x_shift), 3 * row};
    return true;
}

/* That cell's height. */
static inline double take_feature(Features *features) {
    return hb_bits_double(features->sorted.items[features->next++].value);
}

enum {
    MOST_FEATURES_AT_ONCE = 8000000,
    RAY_MARGIN = 8 /* in y: twice as far as a centre can be from a ray that meets its cell */
};

/* For the cells within a radius of at most HB_FARTHEST. */
static Features start_features(const HbScene *scene, int64_t radius) {
    const int64_t most = hb_min(scene->context->host->cell_limit / 4, MOST_FEATURES_AT_ONCE);
    return (Features){.scene = scene,
                      .radius = radius,
                      .most = (size_t)most,
                      .row_bias = radius / 2,
                      .x_shift = hb_highest_bit((uint64_t)radius | 1) + 1};
}

/* Features that no ray at these bearings comes near are left out. */
static void features_enter(Features *features, HbSector sector, HbBearingRange bearings) {
    features->sector = sector;
    features->low_slope = hb_bearing_slope(bearings.first);
    features->high_slope = hb_bearing_slope(bearings.end);
    features->last_x = -1;
}

static bool next_feature_batch(Features *features) {
    features->first_x = features->last_x + 1;
    features->last_x = 2 * features->radius;
    features->sorted.count = features->next = 0;
    return features->first_x <= features->last_x;
}

static HbStatus sort_features(Features *features) {
    return hb_sort_pairs(features->scene->context, features->sorted.items, features->sorted.count);
}

/* How many are left in that cell's column. */
static size_t features_in_column(const Features *features) {
    const HbPair *items = features->sorted.items + features->next;
    size_t count = 1;
    while (features->next + count < features->sorted.count &&
           (items[count].key ^ items[0].key) >> features->x_shift == 0)
        count++;
    return count;
}

/* Gathering ------------------------------------------------------------------------------------ */

static HbStatus halve_feature_batch(Features *features) {
    HbPairs *sorted = &features->sorted;
    HB_TRY(sort_features(features));
    const uint64_t last_x = sorted->items[sorted->count / 2].key >> features->x_shift;
    while (sorted->items[sorted->count - 1].key >> features->x_shift > last_x)
        sorted->count--;
    features->last_x = (int64_t)last_x;
    /* One column may be too large by itself. */
    if (features->most < sorted->count / 2 * 3) features->most = sorted->count / 2 * 3;
    return HB_OK;
}

static bool is_in_batch(const Features *features, HbRayPoint point) {
    const double x = (double)point.x, y = (double)point.y;
    return hb_abs(point.y) <= point.x && point.x >= features->first_x &&
           point.x <= features->last_x && y <= features->high_slope * x + RAY_MARGIN &&
           y >= features->low_slope * x - RAY_MARGIN;
}

static HbStatus add_feature(Features *features, HbCell cell, double height) {
    const HbRayPoint centre = hb_sector_point(&features->sector, cell);
    const int64_t row = centre.y / 3;
    if (centre.x == 0 || !is_in_batch(features, centre)) return HB_OK;
    const uint64_t key =
        (uint64_t)centre.x << features->x_shift | (uint64_t)(row + features->row_bias);
    HB_PUSH(features->scene->context, features->sorted,
            (HbPair){key, hb_double_bits(height * HB_HEIGHT_SCALE)});
    return features->sorted.count > features->most ? halve_feature_batch(features) : HB_OK;
}

static HbStatus gather_features(Features *features, const HbPacked *heights) {
    HbCopyReader items =
        hb_copy_reader(features->scene, heights, features->sector.origin, features->radius);
    for (HbItem item; hb_next_item_copy(&items, &item);)
        HB_TRY(add_feature(features, item.cell, item.value));
    HB_TRY(items.items.strips.status);
    return sort_features(features);
}

/* The sweep ------------------------------------------------------------------------------------ */

enum {
    SWEPT_AT_ONCE = 64
};

typedef struct StepSweep {
    HbViewshed *viewshed;
    HbSector sector;
    Features features;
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
    Features *features = &sweep->features;
    HB_TRY(hb_horizon_begin_column(&sweep->horizon, features_in_column(features)));
    HbSweptCell cells[SWEPT_AT_ONCE];
    for (size_t count = SWEPT_AT_ONCE; count == SWEPT_AT_ONCE;) {
        HbRayPoint centre;
        for (count = 0;
             count < SWEPT_AT_ONCE && next_feature_at(features, &centre) && centre.x == x; count++)
            cells[count] = (HbSweptCell){.y = centre.y, .height = take_feature(features)};
        HB_TRY(sweep_feature_cells(sweep, x, cells, count));
    }
    return hb_horizon_end_column(&sweep->horizon);
}

static HbStatus sweep_features(StepSweep *sweep, HbBearingRange bearings) {
    Features *features = &sweep->features;
    features_enter(features, sweep->sector, bearings);
    while (next_feature_batch(features)) {
        HB_TRY(gather_features(features, &sweep->viewshed->heights));
        for (HbRayPoint centre; next_feature_at(features, &centre);)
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
                       .features = start_features(viewshed->scene, viewshed->radius),
                       .horizon = {.context = viewshed->scene->context,
                                   .eye = hb_eye(viewshed->eye, viewshed->scene->target)}};
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        sweep.sector = hb_sector(viewshed->viewer, dir);
        HB_TRY(sweep_bearings(&sweep, (HbBearingRange){0, HB_BEARING_END}));
    }
    return HB_OK;
}
