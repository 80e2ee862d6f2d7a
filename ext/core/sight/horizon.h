/* The horizon of one sector: for each bearing, what stands highest as seen from the eye.
 *
 * Along slope t, ground at (x, y) that rises h above the eye subtends h / (3x + yt), up to a factor
 * that all ground on that ray shares. Two such curves cross at most once, so the highest of many is
 * a short list of stretches. Where a cell begins and ends is exact; which of two is higher is
 * decided in floating point, so a verdict that rounding could sway is left open. */
#ifndef HB_CORE_HORIZON_H
#define HB_CORE_HORIZON_H

#include "core/sight/scene.h"

/* Holds from its bearing up to that of the next stretch. */
typedef struct HbStretch {
    int64_t bearing;
    double height; /* scaled; INFINITY where something solid stands, -INFINITY where nothing does */
    int32_t x, y;  /* the centre of the ground */
} HbStretch;

/* Starts at bearing 0, and ends with a stretch that only marks the end. */
typedef struct HbSkyline {
    HB_ARRAY(HbStretch) stretches;
    size_t cursor; /* where the last look-up ended */
} HbSkyline;

enum {
    HB_MAX_SKYLINES = 24
};

/* Skylines are merged only when they are of like size, so that a thin column of scattered ground
 * does not cost a pass over everything before it. Zeroed but for `context`, it is ready to clear.
 */
typedef struct HbHorizon {
    HbContext *context;
    double base; /* the eye's height */
    double allowance;
    HbSkyline skylines[HB_MAX_SKYLINES], column, spare;
    int32_t count;
} HbHorizon;

void hb_horizon_clear(HbHorizon *horizon, double eye_height);

/* Adds a cell to the column being read, by ascending y: its scaled height or -INFINITY, and the
 * mask of its far edges that let nothing through. */
HbStatus hb_horizon_add(HbHorizon *horizon, HbRayPoint centre, double height, uint32_t shut);

/* Only now does the column hide anything. */
HbStatus hb_horizon_end_column(HbHorizon *horizon);

typedef enum HbVerdict {
    HB_HIDDEN,
    HB_TOO_CLOSE_TO_CALL,
    HB_IN_VIEW
} HbVerdict;

/* For a line that ends in the column being read. On the sector's border only the inner chain
 * counts. */
HbVerdict hb_horizon_verdict(HbHorizon *horizon, const HbSightLine *line);

#endif
