/* How much of each cell a geometry covers. */
#ifndef HB_GEOMETRY_COVER_H
#define HB_GEOMETRY_COVER_H

#include "geometry/geometry.h"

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

/* The cells that the geometry enters, sorted; then HB_DONE. Slivers are left out, but a polygon or
 * line that has nothing more goes whole to the cell that holds most of it. */
HbStatus hb_next_cover_run(HbCover *cover, HbCoverRun *run);

#endif
