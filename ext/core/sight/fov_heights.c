/* Each sector's features are sorted into columns and swept outward against a horizon. */
#include "core/sight/fov_heights.h"

#include "core/packed/reader.h"
#include "core/sight/fov_flat.h"
#include "core/sight/horizon.h"
#include "core/sight/line_of_sight.h"
#include "core/sight/nearby.h"

#include <math.h>

enum {
    ROOM_BUDGET = 65536 /* cells spent on learning whether the viewer is shut in */
};

typedef struct Survey {
    HbScene *scene;
    HbMarker *marker;
    HbSector sector;
    int64_t radius;
    HbPacked heights, opaque, walls;
    HbHorizon horizon;

    /* The features of columns `first_x` to `last_x`. A key is x, then row + row_bias, then a bit
     * that says whether the value is a scaled height (0) or a mask of shut far edges (1). */
    HbPairs features;
    int64_t first_x, last_x, row_bias;
    int32_t x_shift;
    size_t band_size; /* the band is narrowed when it has more features than this */
} Survey;

/* Gathering ------------------------------------------------------------------------------------ */

static int64_t feature_x(const Survey *survey, HbPair feature) {
    return (int64_t)(feature.key >> survey->x_shift);
}

static int64_t feature_row(const Survey *survey, HbPair feature) {
    return (int64_t)((feature.key & (hb_bit(survey->x_shift) - 1)) >> 1) - survey->row_bias;
}

/* Bounds memory by leaving the further half of the columns to a later band. */
static HbStatus narrow_band(Survey *survey) {
    HbPairs *features = &survey->features;
    HB_TRY(hb_sort_pairs(survey->scene->context, features->items, features->count));
    survey->last_x = feature_x(survey, features->items[features->count / 2]);
    while (feature_x(survey, features->items[features->count - 1]) > survey->last_x)
        features->count--;
    if (survey->band_size < features->count / 2 * 3) survey->band_size = features->count / 2 * 3;
    return HB_OK;
}

/* One bit for each border of the band that a centre lies beyond. */
static uint32_t borders_crossed(const Survey *survey, HbRayPoint point) {
    return (uint32_t)(point.y > point.x) | (uint32_t)(point.y < -point.x) << 1 |
           (uint32_t)(point.x < survey->first_x) << 2 | (uint32_t)(point.x > survey->last_x) << 3;
}

static HbStatus add_feature(Survey *survey, HbRayPoint centre, bool is_mask, uint64_t value) {
    const int64_t row = centre.y / 3;
    if (borders_crossed(survey, centre) || centre.x + hb_abs(row) > 2 * survey->radius)
        return HB_OK;
    const uint64_t key =
        (uint64_t)centre.x << survey->x_shift | (uint64_t)(row + survey->row_bias) << 1 | is_mask;
    HB_PUSH(survey->scene->context, survey->features, (HbPair){key, value});
    return survey->features.count > survey->band_size ? narrow_band(survey) : HB_OK;
}

static HbStatus gather_strip(Survey *survey, HbKind kind, const HbStrip *strip) {
    const HbSector *sector = &survey->sector;
    HbCell cell = {strip->q, strip->r};
    uint64_t shut = HB_ALL_FAR_EDGES;
    if (kind == HB_EDGES) {
        const HbFarEdge wall = hb_far_edge(sector, cell, strip->dir);
        cell = wall.cell;
        shut = hb_bit(wall.edge);
    }
    const HbRayPoint first = hb_sector_point(sector, cell);
    const HbRayPoint last = hb_sector_point(sector, (HbCell){cell.q, cell.r + HB_STRIP_CELLS - 1});
    if (borders_crossed(survey, first) & borders_crossed(survey, last)) return HB_OK;

    double values[HB_STRIP_CELLS];
    if (kind == HB_MAP) hb_strip_values(strip, strip->bits, values);
    for (uint64_t bits = strip->bits; bits; bits &= bits - 1) {
        const int32_t bit = hb_lowest_bit(bits);
        const HbRayPoint centre = hb_sector_point(sector, (HbCell){cell.q, cell.r + bit});
        if (centre.x == 0 && kind != HB_EDGES) continue; /* the viewer's own cell hides nothing */
        HB_TRY(add_feature(survey, centre, kind != HB_MAP,
                           kind == HB_MAP ? hb_double_bits(values[bit] * HB_HEIGHT_SCALE) : shut));
    }
    return hb_tick(survey->scene->context, hb_bit_count(strip->bits));
}

/* On a world that wraps, an item stands at each of its nearest copies. Those are all that a line to
 * any nearest copy can meet. `*copy_count` keeps count of them, since it may be far above the
 * items'. */
static HbStatus gather_copies(Survey *survey, HbKind kind, const HbItem *item,
                              int64_t *copy_count) {
    const HbSector *sector = &survey->sector;
    HbCopies copies = hb_nearest_copies(&survey->scene->wrap, sector->origin, item->cell);
    if (copies.steps > survey->radius || (copies.steps == 0 && kind != HB_EDGES)) return HB_OK;
    for (HbCell cell; hb_next_copy(&copies, &cell);) {
        HB_TRY(hb_check_cells(survey->scene->context, ++*copy_count));
        HB_TRY(hb_tick(survey->scene->context, 1));
        uint64_t value =
            kind == HB_MAP ? hb_double_bits(item->value * HB_HEIGHT_SCALE) : HB_ALL_FAR_EDGES;
        if (kind == HB_EDGES) {
            const HbFarEdge wall = hb_far_edge(sector, cell, item->dir);
            cell = wall.cell;
            value = hb_bit(wall.edge);
        }
        HB_TRY(add_feature(survey, hb_sector_point(sector, cell), kind != HB_MAP, value));
    }
    return HB_OK;
}

static HbStatus gather_wrapped_features(Survey *survey, const HbPacked *packed) {
    const HbWrap *wrap = &survey->scene->wrap;
    HbItemReader items = hb_item_reader(survey->scene->context, packed);
    int64_t copy_count = 0;
    for (HbItem item; hb_next_item(&items, &item);)
        if (hb_in_world(wrap, item.cell) ||
            (packed->kind == HB_EDGES && hb_in_world(wrap, hb_neighbour(item.cell, item.dir))))
            HB_TRY(gather_copies(survey, packed->kind, &item, &copy_count));
    return items.strips.status;
}

static HbStatus gather_features(Survey *survey, const HbPacked *packed) {
    if (packed->count == 0) return HB_OK;
    if (survey->scene->wraps) return gather_wrapped_features(survey, packed);
    HbReader reader = hb_reader(survey->scene->context, packed);
    HbStrip strip;
    while (hb_next_strip(&reader, &strip))
        HB_TRY(gather_strip(survey, packed->kind, &strip));
    return reader.status;
}

/* Sweeping ------------------------------------------------------------------------------------- */

static HbStatus look_at_ground(Survey *survey, int64_t x, int64_t row, double height) {
    const HbCell viewer = survey->sector.origin, cell = hb_sector_cell(&survey->sector, x, row);
    const HbSightLine line = {{x, 3 * row},
                              survey->horizon.base,
                              height + survey->scene->target,
                              hb_sorts_before(cell, viewer)};
    const HbVerdict verdict = hb_horizon_verdict(&survey->horizon, &line);
    bool sees = verdict == HB_IN_VIEW;
    if (verdict == HB_TOO_CLOSE_TO_CALL)
        HB_TRY(hb_line_of_sight_to_copy(survey->scene, viewer, cell, &sees));
    return sees ? hb_mark(survey->marker, cell) : HB_OK;
}

static HbStatus sweep_band(Survey *survey) {
    const HbPair *features = survey->features.items;
    const size_t count = survey->features.count;
    for (size_t i = 0; i < count;) {
        HB_TRY(hb_tick(survey->scene->context, 4));
        const HbPair first = features[i];
        double height = -INFINITY;
        uint32_t shut = 0;
        if ((first.key & 1) == 0) height = hb_bits_double(features[i++].value);
        while (i < count && features[i].key == (first.key | 1))
            shut |= (uint32_t)features[i++].value;

        const int64_t x = feature_x(survey, first), row = feature_row(survey, first);
        if (height > -INFINITY) HB_TRY(look_at_ground(survey, x, row, height));
        HB_TRY(hb_horizon_add(&survey->horizon, (HbRayPoint){x, 3 * row}, height, shut));
        if (i == count || feature_x(survey, features[i]) != x)
            HB_TRY(hb_horizon_end_column(&survey->horizon));
    }
    return HB_OK;
}

static HbStatus survey_sector(Survey *survey) {
    HbPairs *features = &survey->features;
    for (survey->first_x = 0; survey->first_x <= 2 * survey->radius;
         survey->first_x = survey->last_x + 1) {
        survey->last_x = 2 * survey->radius;
        features->count = 0;
        HB_TRY(gather_features(survey, &survey->heights));
        if (features->count == 0) break;
        HB_TRY(gather_features(survey, &survey->opaque));
        HB_TRY(gather_features(survey, &survey->walls));
        HB_TRY(hb_sort_pairs(survey->scene->context, features->items, features->count));
        HB_TRY(sweep_band(survey));
    }
    return HB_OK;
}

/* Choosing what to read ------------------------------------------------------------------------ */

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
    if (scene->opaque.source || scene->walls.source) {
        const int64_t budget = hb_min(survey->radius * survey->radius / 2, ROOM_BUDGET);
        HB_TRY(hb_fov_flat_extent(scene, viewer, budget, &survey->radius));
    }
    HB_TRY(hb_read_around(&scene->heights, wrap, viewer, survey->radius, &survey->heights));
    HB_TRY(shrink_to_heights(survey, viewer));
    HB_TRY(hb_read_around(&scene->opaque, wrap, viewer, survey->radius, &survey->opaque));
    return hb_read_around(&scene->walls, wrap, viewer, survey->radius, &survey->walls);
}

HbStatus hb_fov_heights(HbScene *scene, HbCell viewer, int64_t radius, HbMarker *marker) {
    bool found = false;
    double height = 0;
    HB_TRY(hb_scene_height(scene, viewer, &found, &height));
    if (!found) return HB_OK;
    HB_TRY(hb_mark(marker, viewer));

    Survey survey = {.scene = scene,
                     .marker = marker,
                     .radius = radius,
                     .horizon = {.context = scene->context},
                     .band_size = (size_t)hb_min(scene->context->host->cell_limit / 4, 8000000)};
    HB_TRY(read_surroundings(&survey, viewer));
    survey.row_bias = survey.radius / 2;
    survey.x_shift = hb_highest_bit((uint64_t)survey.radius | 1) + 2;
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        survey.sector = hb_sector(viewer, dir);
        hb_horizon_clear(&survey.horizon, height + scene->eye);
        HB_TRY(survey_sector(&survey));
    }
    return HB_OK;
}
