/* The horizon of one sector of steps: for each bearing, what stands highest as seen from the eye.
 *
 * Columns of cells come in from near to far. A cell is judged against the horizon of the columns
 * before its own, and then becomes part of it. From the eye, that looks like this:
 *
 *     elevation
 *         |          ______
 *         |  _______/  b   |____       a, b, c: the cell that stands highest there
 *         | |   a            c  |
 *         +-+-------+------+----+----- bearing
 *        open                    open
 *
 * Such a list of stretches is a skyline. The elevations of two cells cross at most once, as those
 * of a and b do, so a column is painted onto a skyline in one pass.
 *
 * Where a cell begins and ends is exact. Which of two is higher is decided in floating point, so a
 * verdict that rounding could sway is left open, for the caller to settle by walking the line. */
#ifndef HB_CORE_HORIZON_H
#define HB_CORE_HORIZON_H

#include "core/sight/bearing.h"
#include "core/sight/scene.h"

/* Heights are scaled. */
typedef struct HbEye {
    HbSector sector;
    double height;
    double target; /* added to the ground of a cell that is looked at */
    /* The tolerance of hb_too_high, less and plus all that rounding a level could take or add. */
    double least_tolerance, most_tolerance;
} HbEye;

/* The caller then sets its sector. */
HbEye hb_eye(double height, double target);

/* One cell's ground in a skyline, from its bearing up to that of the next stretch. */
typedef struct HbStretch {
    int64_t bearing;
    double height;      /* scaled; INFINITY at bearings that are not swept, -INFINITY if open */
    double least, most; /* bounds on its elevation, with the tolerance taken off its height */
    int32_t x, y;       /* the centre of the ground */
} HbStretch;

typedef HB_ARRAY(HbStretch) HbStretches;

/* Covers the sector, and ends with a stretch that only marks the end. */
typedef struct HbSkyline {
    HbStretches stretches;
    const HbStretch *cursor; /* where the last look-up ended */
} HbSkyline;

enum {
    HB_MAX_SKYLINES = 24
};

/* The horizon is the highest of a stack of skylines, each far shorter than the one below. Most
 * often there is just one. The others spare a thin column of scattered ground a pass over all that
 * came before it. Zeroed but for `context` and `eye`, it is ready to enter a sector. */
typedef struct HbHorizon {
    HbContext *context;
    HbEye eye;
    HbBearingRange bearings;
    size_t most_stretches; /* in one skyline */
    HbSkyline skylines[HB_MAX_SKYLINES];
    int32_t count;

    /* Painting leaves the top skyline as it is, and writes the next one here, up to a bearing. */
    HbStretches painted;
    int64_t painted_to;
    const HbStretch *unpainted; /* the top skyline's stretch at that bearing, or one before */
    const HbStretch *under;     /* the one that the last paint ended on */
} HbHorizon;

typedef struct HbSweptCell {
    int64_t y;
    double height;     /* scaled, or -INFINITY if it has none, and is then hidden */
    HbVerdict verdict; /* set by the sweep. On the sector's border only the inner chain counts */
} HbSweptCell;

/* Starts afresh, with nothing in the way at these bearings, and all others hidden. From then on
 * HB_DONE means that a skyline has grown too long for the memory budget: enter again with fewer. */
void hb_horizon_enter(HbHorizon *horizon, HbSector sector, HbBearingRange bearings);

/* A column of about this many cells. */
HbStatus hb_horizon_begin_column(HbHorizon *horizon, size_t cells);

/* Judges and paints the column's next cells, by ascending y. */
HbStatus hb_horizon_sweep(HbHorizon *horizon, int64_t x, HbSweptCell *cells, size_t count);

/* Only now does the column hide anything. */
HbStatus hb_horizon_end_column(HbHorizon *horizon);

#endif
