/* The tilt of the ground at each cell of a map of heights. */
#ifndef HB_CORE_SLOPE_H
#define HB_CORE_SLOPE_H

#include "core/grid/plane.h"
#include "core/terrain/cell_list.h"

/* Of the least-squares plane through a cell and its neighbours, in degrees. */
typedef struct HbSlope {
    HbCell cell;
    double slope;  /* from level; NAN if the cells lie in one line */
    double aspect; /* the way down, from 0 up to 360; NAN too on level ground */
} HbSlope;

enum {
    HB_SLOPES_AHEAD = 64
};

typedef struct HbSlopes {
    HbContext *context;
    HbPlane plane;
    HbWrap wrap;
    HbCellList cells;
    uint32_t next;
    HbAdjacent adjacent;
    HbSlope ahead[HB_SLOPES_AHEAD]; /* cell i is at i % HB_SLOPES_AHEAD */
} HbSlopes;

HbStatus hb_slopes_start(HbSlopes *slopes, HbContext *context, const HbWrap *wrap,
                         const HbPacked *heights, HbPlane plane);

/* The cells come sorted, and then HB_DONE. */
HbStatus hb_slopes_next(HbSlopes *slopes, HbSlope *slope);

#endif
