/* Each sector is swept outward, a column at a time, against a horizon (horizon.h).
 *
 * Opaque cells and walls come as sorted features. So do scattered heights, whose sweep then skips
 * the ground between them. Heights without many gaps are quicker to read from a relief. */
#include "core/sight/fov_heights.h"

#include "core/sight/features.h"
#include "core/sight/fov_flat.h"
#include "core/sight/horizon.h"
#include "core/sight/line_of_sight.h"
#include "core/sight/nearby.h"
#include "core/sight/relief.h"

enum {
    ROOM_BUDGET = 65536, /* cells spent on learning whether the viewer is shut in */
    SWEPT_AT_ONCE = 64
};

typedef struct Survey {
    HbScene *scene;
    HbMarker *marker;
    HbSector sector;
    int64_t radius;
    HbPacked heights, opaque, walls;
    HbRelief relief;
    HbFeatures features;
    HbHorizon horizon;
} Survey;

/* Sweeping ------------------------------------------------------------------------------------- */

/* Settles a verdict that is too close to call. */
static inline HbStatus is_in_view(Survey *survey, int64_t x, const HbSweptCell *cell, bool *sees) {
    *sees = cell->verdict == HB_IN_VIEW;
    if (cell->verdict != HB_TOO_CLOSE_TO_CALL) return HB_OK;
    return hb_line_of_sight_to_copy(survey->scene, survey->sector.origin,
                                    hb_sector_cell(&survey->sector, x, cell->y / 3), sees);
}

static HbStatus sweep_feature_cells(Survey *survey, int64_t x, HbSweptCell *cells, size_t count) {
    HB_TRY(hb_horizon_sweep(&survey->horizon, x, cells, count));
    for (size_t i = 0; i < count; i++) {
        bool sees = false;
        HB_TRY(is_in_view(survey, x, &cells[i], &sees));
        if (sees)
            HB_TRY(hb_mark(survey->marker, hb_sector_cell(&survey->sector, x, cells[i].y / 3)));
    }
    return HB_OK;
}

static HbStatus sweep_feature_column(Survey *survey, int64_t x) {
    HbFeatures *features = &survey->features;
    HB_TRY(hb_horizon_begin_column(&survey->horizon, hb_features_in_column(features)));
    HbSweptCell cells[SWEPT_AT_ONCE];
    for (size_t count = SWEPT_AT_ONCE; count == SWEPT_AT_ONCE;) {
        HbRayPoint centre;
        for (count = 0;
             count < SWEPT_AT_ONCE && hb_next_feature_at(features, &centre) && centre.x == x;
             count++) {
            const HbCellFeatures has = hb_take_features(features);
            cells[count] = (HbSweptCell){.y = centre.y, .height = has.height, .shut = has.shut};
        }
        HB_TRY(sweep_feature_cells(survey, x, cells, count));
    }
    return hb_horizon_end_column(&survey->horizon);
}

static HbStatus sweep_features(Survey *survey) {
    for (HbRayPoint centre; hb_next_feature_at(&survey->features, &centre);)
        HB_TRY(sweep_feature_column(survey, centre.x));
    return HB_OK;
}

/* Gives some cells of a column their features. Any before them are passed over: those lie outside
 * the relief's bounds, where no line to a height goes. */
static void add_shut_edges(HbFeatures *features, int64_t x, HbSweptCell *cells, size_t count) {
    for (HbRayPoint next; hb_next_feature_at(features, &next);) {
        if (next.x > x || (next.x == x && next.y > cells[count - 1].y)) return;
        const uint32_t shut = hb_take_features(features).shut;
        if (next.x == x && next.y >= cells[0].y) cells[(next.y - cells[0].y) / 6].shut = shut;
    }
}

static HbStatus sweep_relief_column(Survey *survey, int64_t x, int64_t row, int64_t last_row) {
    HbCell cell = hb_sector_cell(&survey->sector, x, row);
    const HbCell step = hb_subtract(hb_sector_cell(&survey->sector, x, row + 2), cell);
    HB_TRY(hb_horizon_begin_column(&survey->horizon, (size_t)(last_row - row) / 2 + 1));
    while (row <= last_row) {
        HbSweptCell cells[SWEPT_AT_ONCE];
        size_t indexes[SWEPT_AT_ONCE], count = 0;
        for (; count < SWEPT_AT_ONCE && row <= last_row; row += 2, cell = hb_add(cell, step)) {
            indexes[count] = hb_relief_index(&survey->relief, cell);
            cells[count++] = (HbSweptCell){.y = 3 * row};
        }
        /* In a loop this short, the processor waits for many of these at once. */
        for (size_t i = 0; i < count; i++)
            cells[i].height = survey->relief.heights[indexes[i]];
        if (x == 0) cells[0].height = -INFINITY; /* the viewer's own ground hides nothing */
        add_shut_edges(&survey->features, x, cells, count);
        HB_TRY(hb_horizon_sweep(&survey->horizon, x, cells, count));
        for (size_t i = 0; i < count; i++) {
            bool sees = false;
            HB_TRY(is_in_view(survey, x, &cells[i], &sees));
            hb_note_seen(&survey->relief, indexes[i], sees);
        }
    }
    return hb_horizon_end_column(&survey->horizon);
}

static HbStatus sweep_relief(Survey *survey) {
    const HbReliefBounds bounds = survey->relief.bounds[survey->sector.dir];
    const int64_t last_x = hb_min(survey->features.last_x, bounds.last_x);
    for (int64_t x = survey->features.first_x; x <= last_x; x++) {
        const int64_t reach = hb_min(x / 3, 2 * survey->radius - x);
        const int64_t first = hb_max(bounds.first_row, -reach),
                      last = hb_min(bounds.last_row, reach);
        const int64_t row = first + (x + first) % 2; /* x + row is even */
        HB_TRY(row <= last ? sweep_relief_column(survey, x, row, last)
                           : hb_tick(survey->scene->context, 1));
    }
    return HB_OK;
}

static HbStatus sweep_bearings(Survey *survey, HbBearingRange bearings) {
    HbFeatures *features = &survey->features;
    hb_horizon_enter(&survey->horizon, survey->sector, bearings);
    hb_features_enter(features, survey->sector, bearings);
    while (hb_next_feature_batch(features)) {
        if (!survey->relief.heights) {
            HB_TRY(hb_gather_features(features, &survey->heights));
            if (features->sorted.count == 0) break;
        }
        HB_TRY(hb_gather_features(features, &survey->opaque));
        HB_TRY(hb_gather_features(features, &survey->walls));
        HB_TRY(hb_sort_features(features));
        HB_TRY(survey->relief.heights ? sweep_relief(survey) : sweep_features(survey));
    }
    return HB_OK;
}

/* A horizon of millions of cells is swept in parts. What was seen before it outgrew its memory
 * stays seen. */
static HbStatus survey_bearings(Survey *survey, HbBearingRange bearings) {
    const HbStatus status = sweep_bearings(survey, bearings);
    if (status != HB_DONE) return status;
    const int64_t middle = (bearings.first + bearings.end) / 2;
    HB_TRY(survey_bearings(survey, (HbBearingRange){bearings.first, middle}));
    return survey_bearings(survey, (HbBearingRange){middle, bearings.end});
}

/* Choosing what to read ------------------------------------------------------------------------ */

/* Lowers the radius to the distance of the farthest height. */
static HbStatus shrink_to_heights(Survey *survey, HbCell viewer) {
    HbReader reader = hb_reader(survey->scene->context, &survey->heights);
    HbStrip strip;
    int64_t farthest = 0;
    while (farthest < survey->radius && hb_next_strip(&reader, &strip)) {
        const HbCell first = {strip.q, strip.r + hb_lowest_bit(strip.bits)};
        const HbCell last = {strip.q, strip.r + hb_highest_bit(strip.bits)};
        farthest = hb_max(farthest, hb_max(hb_distance(viewer, first), hb_distance(viewer, last)));
    }
    survey->radius = hb_min(survey->radius, farthest);
    return reader.status;
}

static HbStatus read_surroundings(Survey *survey, HbCell viewer) {
    HbScene *scene = survey->scene;
    const HbWrap *wrap = scene->wraps ? &scene->wrap : NULL;
    const bool has_obstacles = scene->opaque.source || scene->walls.source;
    if (has_obstacles) {
        const int64_t budget = hb_min(survey->radius * survey->radius / 2, ROOM_BUDGET);
        HB_TRY(hb_fov_flat_extent(scene, viewer, budget, &survey->radius));
    }
    HB_TRY(hb_read_around(&scene->heights, wrap, viewer, survey->radius, &survey->heights));
    if (!wrap) HB_TRY(hb_unpack_relief(scene->context, &survey->heights, viewer, &survey->relief));
    if (!has_obstacles) return HB_OK;
    HB_TRY(shrink_to_heights(survey, viewer));
    HB_TRY(hb_read_around(&scene->opaque, wrap, viewer, survey->radius, &survey->opaque));
    return hb_read_around(&scene->walls, wrap, viewer, survey->radius, &survey->walls);
}

HbStatus hb_fov_heights(HbScene *scene, HbCell viewer, int64_t radius, HbMarker *marker) {
    HB_ASSERT(radius <= HB_FARTHEST);
    bool found = false;
    double height = 0;
    HB_TRY(hb_scene_height(scene, viewer, &found, &height));
    if (!found) return HB_OK;

    Survey survey = {
        .scene = scene,
        .marker = marker,
        .radius = radius,
        .horizon = {.context = scene->context, .eye = hb_eye(height + scene->eye, scene->target)}};
    HB_TRY(read_surroundings(&survey, viewer));
    survey.features = hb_features(scene, survey.radius);
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        survey.sector = hb_sector(viewer, dir);
        HB_TRY(survey_bearings(&survey, (HbBearingRange){0, HB_BEARING_END}));
    }
    if (!survey.relief.heights) return hb_mark(marker, viewer);
    hb_note_seen(&survey.relief, hb_relief_index(&survey.relief, viewer), true);
    return hb_add_seen(scene->context, &survey.relief, &marker->builder);
}
