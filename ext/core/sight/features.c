#include "core/sight/features.h"

#include <math.h>

enum {
    MOST_FEATURES_AT_ONCE = 8000000,
    RAY_MARGIN = 8 /* in y: twice as far as a centre can be from a ray that meets its cell */
};

HbFeatures hb_features(const HbScene *scene, int64_t radius) {
    const int64_t most = hb_min(scene->context->host->cell_limit / 4, MOST_FEATURES_AT_ONCE);
    return (HbFeatures){.scene = scene,
                        .radius = radius,
                        .most = (size_t)most,
                        .row_bias = radius / 2,
                        .x_shift = hb_highest_bit((uint64_t)radius | 1) + 2};
}

void hb_features_enter(HbFeatures *features, HbSector sector, HbBearingRange bearings) {
    features->sector = sector;
    features->low_slope = hb_bearing_slope(bearings.first);
    features->high_slope = hb_bearing_slope(bearings.end);
    features->last_x = -1;
}

bool hb_next_feature_batch(HbFeatures *features) {
    features->first_x = features->last_x + 1;
    features->last_x = 2 * features->radius;
    features->sorted.count = features->next = 0;
    return features->first_x <= features->last_x;
}

HbStatus hb_sort_features(HbFeatures *features) {
    return hb_sort_pairs(features->scene->context, features->sorted.items, features->sorted.count);
}

size_t hb_features_in_column(const HbFeatures *features) {
    const HbPair *items = features->sorted.items + features->next;
    size_t count = 1;
    while (features->next + count < features->sorted.count &&
           (items[count].key ^ items[0].key) >> features->x_shift == 0)
        count++;
    return count;
}

HbCellFeatures hb_take_features(HbFeatures *features) {
    const HbPair *items = features->sorted.items;
    const uint64_t key = items[features->next].key;
    HbCellFeatures cell = {.height = -INFINITY};
    if ((key & 1) == 0) cell.height = hb_bits_double(items[features->next++].value);
    while (features->next < features->sorted.count && items[features->next].key == (key | 1))
        cell.shut |= (uint32_t)items[features->next++].value;
    return cell;
}

/* Gathering ------------------------------------------------------------------------------------ */

static HbStatus halve_feature_batch(HbFeatures *features) {
    HbPairs *sorted = &features->sorted;
    HB_TRY(hb_sort_features(features));
    const uint64_t last_x = sorted->items[sorted->count / 2].key >> features->x_shift;
    while (sorted->items[sorted->count - 1].key >> features->x_shift > last_x)
        sorted->count--;
    features->last_x = (int64_t)last_x;
    /* One column may be too large by itself. */
    if (features->most < sorted->count / 2 * 3) features->most = sorted->count / 2 * 3;
    return HB_OK;
}

/* One bit for each border of the batch that a centre lies beyond. */
static uint32_t borders_crossed(const HbFeatures *features, HbRayPoint point) {
    const double x = (double)point.x, y = (double)point.y;
    return (uint32_t)(point.y > point.x) | (uint32_t)(point.y < -point.x) << 1 |
           (uint32_t)(point.x < features->first_x) << 2 |
           (uint32_t)(point.x > features->last_x) << 3 |
           (uint32_t)(y > features->high_slope * x + RAY_MARGIN) << 4 |
           (uint32_t)(y < features->low_slope * x - RAY_MARGIN) << 5;
}

static HbStatus add_feature(HbFeatures *features, HbKind kind, HbItem item) {
    uint64_t value =
        kind == HB_MAP ? hb_double_bits(item.value * HB_HEIGHT_SCALE) : HB_ALL_FAR_EDGES;
    if (kind == HB_EDGES) {
        const HbFarEdge wall = hb_far_edge(&features->sector, item.cell, item.dir);
        item.cell = wall.cell;
        value = hb_bit(wall.edge);
    }
    const HbRayPoint centre = hb_sector_point(&features->sector, item.cell);
    const int64_t row = centre.y / 3;
    if (borders_crossed(features, centre) || centre.x + hb_abs(row) > 2 * features->radius)
        return HB_OK;
    if (centre.x == 0 && kind != HB_EDGES) return HB_OK; /* the viewer's own cell hides nothing */
    const uint64_t key = (uint64_t)centre.x << features->x_shift |
                         (uint64_t)(row + features->row_bias) << 1 | (kind != HB_MAP);
    HB_PUSH(features->scene->context, features->sorted, (HbPair){key, value});
    return features->sorted.count > features->most ? halve_feature_batch(features) : HB_OK;
}

static HbStatus gather_strip(HbFeatures *features, HbKind kind, const HbStrip *strip) {
    const HbSector *sector = &features->sector;
    HbCell start = {strip->q, strip->r};
    if (kind == HB_EDGES) start = hb_far_edge(sector, start, strip->dir).cell;
    const HbCell end = {start.q, start.r + HB_STRIP_CELLS - 1};
    if (borders_crossed(features, hb_sector_point(sector, start)) &
        borders_crossed(features, hb_sector_point(sector, end)))
        return HB_OK;

    double values[HB_STRIP_CELLS];
    if (kind == HB_MAP) hb_strip_values(strip, strip->bits, values);
    for (uint64_t bits = strip->bits; bits; bits &= bits - 1) {
        const int32_t bit = hb_lowest_bit(bits);
        const HbItem item = {
            {strip->q, strip->r + bit}, strip->dir, kind == HB_MAP ? values[bit] : 0};
        HB_TRY(add_feature(features, kind, item));
    }
    return hb_tick(features->scene->context, hb_bit_count(strip->bits));
}

/* On a world that wraps, an item stands at each of its nearest copies. Those are all that a line to
 * any nearest copy can meet. */
static HbStatus gather_nearest_copies(HbFeatures *features, const HbPacked *packed) {
    HbContext *context = features->scene->context;
    const HbWrap *wrap = &features->scene->wrap;
    HbItemReader items = hb_item_reader(context, packed);
    int64_t copy_count = 0;
    for (HbItem item; hb_next_item(&items, &item);) {
        if (!hb_in_world(wrap, item.cell) &&
            !(packed->kind == HB_EDGES && hb_in_world(wrap, hb_neighbour(item.cell, item.dir))))
            continue;
        HbCopies copies = hb_nearest_copies(wrap, features->sector.origin, item.cell);
        while (copies.steps <= features->radius && hb_next_copy(&copies, &item.cell)) {
            HB_TRY(hb_check_cells(context, ++copy_count));
            HB_TRY(hb_tick(context, 1));
            HB_TRY(add_feature(features, packed->kind, item));
        }
    }
    return items.strips.status;
}

HbStatus hb_gather_features(HbFeatures *features, const HbPacked *packed) {
    if (packed->count == 0) return HB_OK;
    if (features->scene->wraps) return gather_nearest_copies(features, packed);
    HbReader reader = hb_reader(features->scene->context, packed);
    for (HbStrip strip; hb_next_strip(&reader, &strip);)
        HB_TRY(gather_strip(features, packed->kind, &strip));
    return reader.status;
}
