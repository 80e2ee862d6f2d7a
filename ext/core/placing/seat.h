/* The ground under a footprint. */
#ifndef HB_CORE_SEAT_H
#define HB_CORE_SEAT_H

#include "core/packed/view.h"

typedef enum HbSeatPolicy {
    HB_SEAT_LOW,
    HB_SEAT_MEAN,
    HB_SEAT_HIGH,
    HB_SEAT_POLICIES
} HbSeatPolicy;

typedef struct HbGround {
    bool known; /* false if the footprint is empty, or a cell of it has no height */
    double seats[HB_SEAT_POLICIES];
} HbGround;

/* Reads only the strips of `heights` that the footprint stands on. */
HbStatus hb_survey_ground(HbContext *context, const HbPacked *footprint, HbSource *heights,
                          HbGround *ground);

/* The worst gap between `z` and known ground. Infinite if no double holds it. */
double hb_seat_residual(const HbGround *ground, double z);

#endif
