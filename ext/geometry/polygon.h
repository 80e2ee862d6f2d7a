/* Polygons in fixed-point axial coordinates, where every test is exact. */
#ifndef HB_DRAW_POLYGON_H
#define HB_DRAW_POLYGON_H

#include "core/grid/plane.h"

/* Centres are 6 ticks apart along q and r, and corners fall on whole ticks too. */
#define HB_FINE_TICK ((int64_t)1 << 30)
#define HB_FINE_CELL (6 * HB_FINE_TICK)

/* Within 2^59 of the origin. */
typedef struct HbFinePoint {
    int64_t q, r;
} HbFinePoint;

typedef struct HbSegment {
    HbFinePoint from, to; /* from.q <= to.q */
    size_t polygon;
} HbSegment;

/* Empty when zeroed. A point is inside a polygon if an odd number of its rings go round it. */
typedef struct HbPolygons {
    HB_ARRAY(HbSegment) segments;
    size_t count; /* of finished polygons, and so the number of the one being read */
} HbPolygons;

/* Rounds to about a billionth of a side. Points that were computed as centres or corners land on
 * them exactly, and a line along x or y stays so. False far outside the coordinate range. */
bool hb_fine_point(HbPlane plane, HbPoint point, HbFinePoint *fine);

HbStatus hb_add_segment(HbContext *context, HbPolygons *polygons, HbFinePoint a, HbFinePoint b);

/* 1 if the point is on the side of the segment's line where r is greater, 0 on it, else -1. */
int32_t hb_side_of_segment(const HbSegment *segment, HbFinePoint point);

/* The r of the segment's line at this q, in cells, to within a thousandth. The segment does not
 * run along r, and `q` is within its span. */
double hb_segment_row(const HbSegment *segment, int64_t q);

#endif
