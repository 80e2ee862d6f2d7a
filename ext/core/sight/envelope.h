/* The horizon of smooth ground: the upper envelope of straight pieces over the bearings -1 to 1.
 *
 *     elevation
 *         |      /\__        .        pieces may leave gaps, or have no width
 *         |  ___/    \   /|
 *         | /           / |____
 *         +-------------------------- bearing
 *
 * Each piece holds both its ends, and where several hold a bearing the highest counts.
 *
 * Rounding is allowed for in two ways. A piece is raised by more than the rounding of bearings
 * could lower it, which matters only if it is steep. And it replaces another only where it is
 * higher by more than the rounding of elevations, so the envelope never sinks, and errors do not
 * add up from ring to ring. A line of sight that is closer than these is left to the caller. */
#ifndef HB_CORE_ENVELOPE_H
#define HB_CORE_ENVELOPE_H

#include "core/sight/scene.h"

#include <float.h>
#include <math.h>

#define HB_BEARING_ROUNDING 0x1p-51
#define HB_ELEVATION_ROUNDING (12 * DBL_EPSILON) /* of a comparison, for elevations up to 1 */

typedef struct HbPiece {
    double from, to;
    double origin, base, slope; /* its line has elevation `base` at bearing `origin` */
} HbPiece;

/* By ascending bearing. They touch at most at their ends. */
typedef HB_ARRAY(HbPiece) HbPieces;

static inline HbPiece hb_piece(double from, double from_elevation, double to, double to_elevation) {
    const double slope = (to_elevation - from_elevation) / (to - from);
    return (HbPiece){from, to, from, from_elevation + fabs(slope) * HB_BEARING_ROUNDING, slope};
}

static inline HbPiece hb_point_piece(double bearing, double elevation) {
    return (HbPiece){bearing, bearing, bearing, elevation, 0};
}

static inline double hb_piece_at(const HbPiece *piece, double bearing) {
    return piece->base + piece->slope * (bearing - piece->origin);
}

enum {
    HB_ENVELOPE_LEVELS = 12
};

/* The highest of a stack of lists, each far shorter than the one below. Most often there is just
 * one. The others spare a ring of scattered ground a pass over all that came before it. Empty when
 * zeroed but for `context`. */
typedef struct HbEnvelope {
    HbContext *context;
    HbPieces levels[HB_ENVELOPE_LEVELS];
    int32_t count, deepest;
    double
        largest; /* the caller keeps this at least the size of every elevation, and of its terms */
    HbPieces fresh; /* the caller's next pieces */
    HbPieces spare;
} HbEnvelope;

/* Empties it, and keeps its memory. */
void hb_clear_envelope(HbEnvelope *envelope);

/* Adds `fresh`, and empties that. */
HbStatus hb_raise_envelope(HbEnvelope *envelope);

/* A line of sight to be judged. */
typedef struct HbAim {
    double bearing, elevation;
    HbVerdict verdict;
} HbAim;

/* Lowers the verdicts of aims that it hides, or may hide. They come by ascending bearing. */
void hb_judge_aims(const HbEnvelope *envelope, HbAim *aims, size_t count);

#endif
