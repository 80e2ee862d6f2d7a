/* Points and segments in fixed-point axial coordinates ("fine" ones), where every test is exact. */
#ifndef HB_GEOMETRY_SEGMENT_H
#define HB_GEOMETRY_SEGMENT_H

#include "core/base/sort.h"
#include "core/grid/plane.h"

/* Centres are 6 ticks apart along q and r, and corners fall on whole ticks too. */
#define HB_FINE_TICK ((int64_t)1 << 30)
#define HB_FINE_CELL (6 * HB_FINE_TICK)

/* How far a cell reaches from its centre along q or r. */
#define HB_FINE_REACH (4 * HB_FINE_TICK)

/* Within 2^59 of the origin. */
typedef struct HbFinePoint {
    int64_t q, r;
} HbFinePoint;

typedef enum HbSegmentRole {
    HB_SEGMENT_BORDER,  /* of a polygon, whose inside may be on either side */
    HB_SEGMENT_FLOOR,   /* a border with the inside where r is greater */
    HB_SEGMENT_CEILING, /* a border with the inside where r is less */
    HB_SEGMENT_LINE,
    HB_SEGMENT_POINT, /* both ends are the centre of its cell */
    HB_SEGMENT_SPECK  /* the same, standing for a tiny polygon or line */
} HbSegmentRole;

typedef struct HbSegment {
    HbFinePoint from, to; /* from.q <= to.q */
    uint32_t part;        /* which polygon a border belongs to, or which speck it is */
    HbSegmentRole role;
} HbSegment;

typedef HB_ARRAY(HbSegment) HbSegments;

/* Rounds to about a billionth of a side. Points that were computed as centres or corners land on
 * them exactly, and a line along x or y stays so. False far outside the coordinate range. */
bool hb_fine_point(HbPlane plane, HbPoint point, HbFinePoint *fine);

static inline HbFinePoint hb_fine_centre(HbCell cell) {
    return (HbFinePoint){cell.q * HB_FINE_CELL, cell.r * HB_FINE_CELL};
}

/* 1 if the point is on the side of the segment's line where r is greater, 0 on it, else -1. */
int32_t hb_side_of_segment(const HbSegment *segment, HbFinePoint point);

/* The segment's point at a `q` within its span, to within a millionth of a cell. The segment does
 * not run along r. */
HbFinePoint hb_segment_at(const HbSegment *segment, int64_t q);

/* The part of the segment from `low` to `high` along q. Its span meets theirs. */
HbSegment hb_cut_segment(const HbSegment *segment, int64_t low, int64_t high);

/* Of columns or of rows, both ends included. */
typedef struct HbCellSpan {
    int64_t first, last;
} HbCellSpan;

/* Slivers and stacked copies can have far more border than cells, and work follows the border. So
 * this is HB_LIMIT if the segments cross too many columns or, for work that follows them from cell
 * to cell, too many cells. `what` names them in the message. */
HbStatus hb_check_length(HbContext *context, const HbSegments *segments, bool cell_by_cell,
                         const char *what);

/* The cell limit, but high enough that a small limit still lets a winding border through. */
static inline int64_t hb_border_allowance(const HbContext *context) {
    return hb_min(hb_max(context->host->cell_limit, 25000), INT64_MAX / 8);
}

#endif
