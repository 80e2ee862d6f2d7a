/* How much of each cell a geometry covers. */
#ifndef HB_GEOMETRY_COVER_H
#define HB_GEOMETRY_COVER_H

#include "geometry/geometry.h"

/* Less of a cell than this is none of it, and that much short of the whole is all of it. Less of a
 * side is no length. */
#define HB_SLIVER 1e-7

/* Cells of one column that are covered alike. */
typedef struct HbCoverRun {
    int64_t q;
    HbCellSpan rows;
    double share;  /* of each cell's area under polygons, which add up to at most 1 */
    double length; /* of the lines in each, in world units */
} HbCoverRun;

typedef struct HbCover HbCover;

/* Uses the geometry up. The cover is a block of its context. */
HbStatus hb_start_cover(HbGeometry *geometry, HbCover **started);

/* The cells that the geometry enters, sorted; then HB_DONE. */
HbStatus hb_next_cover_run(HbCover *cover, HbCoverRun *run);

#endif
