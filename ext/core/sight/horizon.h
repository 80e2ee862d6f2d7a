/* The horizon of one sector: for each bearing, what stands highest as seen from the eye.
 *
 * Columns of cells come in from near to far. A cell is judged against the horizon of the columns
 * before its own, and then becomes part of it. From the eye, that looks like this:
 *
 *     elevation
 *         |          ______                   # a wall or an opaque cell, endlessly high
 *         |  _______/  b   |____ ######
 *         | |   a            c   ######       a, b, c: the cell that stands highest there
 *         +-+-------+------+-----+-----+----- bearing
 *        open                     solid  open
 *
 * Such a list of stretches is a skyline. Along slope t, ground at (x, y) that rises h above the eye
 * has elevation h / (3x + yt), up to a factor that all ground on that ray shares. Two such curves
 * cross at most once, as a and b do, so a column is painted onto a skyline in one pass.
 *
 * Where a cell begins and ends is exact. Which of two is higher is decided in floating point, so a
 * verdict that rounding could sway is left open, for the caller to settle by walking the line. */
#ifndef HB_CORE_HORIZON_H
#define HB_CORE_HORIZON_H

#include "core/sight/scene.h"

/* Holds from its bearing up to that of the next stretch. */
typedef struct HbStretch {
    int64_t bearing;
    double height; /* scaled; INFINITY where something solid stands, -INFINITY where nothing does */
    int32_t x, y;  /* the centre of the ground */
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
 * came before it. Zeroed but for `context`, it is ready to clear. */
typedef struct HbHorizon {
    HbContext *context;
    double base;      /* the eye's height */
    double allowance; /* ground is taken as this much lower, for the tolerance of hb_too_high */
    HbSkyline skylines[HB_MAX_SKYLINES];
    int32_t count;

    /* Painting leaves the top skyline as it is, and writes the next one here, up to a bearing. */
    HbStretches painted;
    int64_t painted_to;
    const HbStretch *unpainted; /* the top skyline's stretch at that bearing, or one before */
    const HbStretch *under;     /* the one that the last paint ended on */
} HbHorizon;

typedef enum HbVerdict {
    HB_HIDDEN,
    HB_TOO_CLOSE_TO_CALL,
    HB_IN_VIEW
} HbVerdict;

typedef struct HbSweptCell {
    HbCell cell;
    int64_t y;
    double height;     /* scaled, or -INFINITY if it has none, and is then hidden */
    uint32_t shut;     /* its far edges that let nothing through */
    HbVerdict verdict; /* set by the sweep. On the sector's border only the inner chain counts */
} HbSweptCell;

void hb_horizon_clear(HbHorizon *horizon, double eye_height);

/* A column of about this many cells. */
HbStatus hb_horizon_begin_column(HbHorizon *horizon, size_t cells);

/* Judges and paints the column's next cells, by ascending y, as seen from `viewer` with a scaled
 * height of `target` added to each. */
HbStatus hb_horizon_sweep(HbHorizon *horizon, HbCell viewer, double target, int64_t x,
                          HbSweptCell *cells, size_t count);

/* Only now does the column hide anything. */
HbStatus hb_horizon_end_column(HbHorizon *horizon);

#endif
