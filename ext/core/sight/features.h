/* Scattered heights, sorted into the order in which a sector of steps is swept: by x, then row.
 *
 * To bound memory they come in batches of whole columns. A batch begins with all the columns that
 * are left, and gives up its further half whenever it grows too large.
 *
 *     hb_features_enter(&features, sector, bearings);
 *     while (hb_next_feature_batch(&features)) {
 *         hb_gather_features(&features, heights);
 *         hb_take_feature(&features), until hb_next_feature_at gives false;
 *     }
 */
#ifndef HB_CORE_FEATURES_H
#define HB_CORE_FEATURES_H

#include "core/base/sort.h"
#include "core/sight/bearing.h"
#include "core/sight/scene.h"

typedef struct HbFeatures {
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
} HbFeatures;

/* For the cells within a radius of at most HB_FARTHEST. */
HbFeatures hb_features(const HbScene *scene, int64_t radius);

/* Features that no ray at these bearings comes near are left out. */
void hb_features_enter(HbFeatures *features, HbSector sector, HbBearingRange bearings);
bool hb_next_feature_batch(HbFeatures *features);

HbStatus hb_gather_features(HbFeatures *features, const HbPacked *heights);

/* The centre of the next cell; false at the end of the batch. */
static inline bool hb_next_feature_at(const HbFeatures *features, HbRayPoint *centre) {
    if (features->next == features->sorted.count) return false;
    const uint64_t key = features->sorted.items[features->next].key;
    const int64_t row = (int64_t)(key & (hb_bit(features->x_shift) - 1)) - features->row_bias;
    *centre = (HbRayPoint){(int64_t)(key >> features->x_shift), 3 * row};
    return true;
}

/* How many are left in that cell's column. */
size_t hb_features_in_column(const HbFeatures *features);

/* That cell's height. */
static inline double hb_take_feature(HbFeatures *features) {
    return hb_bits_double(features->sorted.items[features->next++].value);
}

#endif
