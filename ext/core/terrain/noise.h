/* Smooth seeded noise. Users store seeds, so its values must never change. */
#ifndef HB_CORE_NOISE_H
#define HB_CORE_NOISE_H

#include "core/grid/wrap.h"

#define HB_NOISE_FINEST 1e-6
#define HB_NOISE_COARSEST 1e100

enum {
    HB_MAX_OCTAVES = 32
};

typedef struct HbNoise {
    double scale; /* in steps, from HB_NOISE_FINEST to HB_NOISE_COARSEST */
    int64_t seed;
    int32_t octaves; /* 1 to HB_MAX_OCTAVES */
    HbWrap wrap;
} HbNoise;

/* Between -1 and 1, and the same for every copy of a cell. */
double hb_noise(const HbNoise *noise, HbCell cell);

#endif
