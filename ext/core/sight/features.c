#include "core/sight/features.h"

#include "core/sight/nearby.h"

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
                        .x_shift = hb_highest_bit((uint64_t)radius | 1) + 1};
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

static HbStatus sort_features(HbFeatures *features) {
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

/* Gathering ------------------------------------------------------------------------------------ */

static HbStatus halve_feature_batch(HbFeatures *features) {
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

static bool is_in_batch(const HbFeatures *features, HbRayPoint point) {
    const double x = (double)point.x, y = (double)point.y;
    return hb_abs(point.y) <= point.x && point.x >= features->first_x &&
           point.x <= features->last_x && y <= features->high_slope * x + RAY_MARGIN &&
           y >= features->low_slope * x - RAY_MARGIN;
}

static HbStatus add_feature(HbFeatures *features, HbCell cell, double height) {
    const HbRayPoint centre = hb_sector_point(&features->sector, cell);
    const int64_t row = centre.y / 3;
    if (centre.x == 0 || !is_in_batch(features, centre)) return HB_OK;
    const uint64_t key =
        (uint64_t)centre.x << features->x_shift | (uint64_t)(row + features->row_bias);
    HB_PUSH(features->scene->context, features->sorted,
            (HbPair){key, hb_double_bits(height * HB_HEIGHT_SCALE)});
    return features->sorted.count > features->most ? halve_feature_batch(features) : HB_OK;
}

HbStatus hb_gather_features(HbFeatures *features, const HbPacked *heights) {
    HbCopyReader items =
        hb_copy_reader(features->scene, heights, features->sector.origin, features->radius);
    for (HbItem item; hb_next_item_copy(&items, &item);)
        HB_TRY(add_feature(features, item.cell, item.value));
    HB_TRY(items.items.strips.status);
    return sort_features(features);
}
