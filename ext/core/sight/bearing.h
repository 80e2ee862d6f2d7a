/* The slopes of a sector's rays as whole numbers, which compare exactly.
 *
 * A bearing is (slope + 1) * 2^60, rounded down. Different slopes are at least 16 bearings apart,
 * so a slope's own bearing stands for a hair above it, and the one before for a hair below. */
#ifndef HB_CORE_BEARING_H
#define HB_CORE_BEARING_H

#include "core/sight/sector.h"

#define HB_BEARING_END ((int64_t)1 << 61)

/* From `first` up to but not including `end`. */
typedef struct HbBearingRange {
    int64_t first, end;
} HbBearingRange;

static inline double hb_bearing_slope(int64_t bearing) {
    return (double)bearing * 0x1p-60 - 1;
}

/* Along column x, what a step of 1 and a step of 2 in y add to the bearing: whole + rest / x. */
typedef struct HbBearingSteps {
    int64_t x, whole, rest, double_whole, double_rest;
} HbBearingSteps;

static inline HbBearingSteps hb_bearing_steps(int64_t x) {
    HB_ASSERT(x > 0);
    const int64_t half = HB_BEARING_END / 2;
    return (HbBearingSteps){x, half / x, half % x, HB_BEARING_END / x, HB_BEARING_END % x};
}

typedef struct HbCellBearings {
    int64_t centre;
    HbBearingRange range; /* between its outermost corners */
} HbCellBearings;

/* For a cell whose centre is in the sector, with one division. They stop at its borders. */
static inline HbCellBearings hb_cell_bearings(const HbBearingSteps *steps, int64_t y) {
    const uint64_t x = (uint64_t)steps->x, rests = (uint64_t)((y + steps->x) * steps->rest);
    const int64_t centre = (y + steps->x) * steps->whole + (int64_t)(rests / x);
    const int64_t rest = (int64_t)(rests % x);
    const int64_t first = centre - steps->double_whole - (rest < steps->double_rest);
    const int64_t end = centre + steps->double_whole + (rest + steps->double_rest >= steps->x);
    return (HbCellBearings){centre, {hb_max(first, 0), hb_min(end, HB_BEARING_END)}};
}

#endif
