/* A segment against the cells of one column: which it comes near, and what it leaves in each. */
#ifndef HB_GEOMETRY_CLIP_H
#define HB_GEOMETRY_CLIP_H

#include "geometry/segment.h"

/* A cell's area. Areas are whole numbers so that floors and ceilings cancel exactly, and this one
 * leaves room to stack more polygons than a 2 GB document can hold. */
#define HB_CELL_AREA ((int64_t)1 << 36)

/* The columns whose cells the segment may touch. */
HbCellSpan hb_columns_near(const HbSegment *segment);

/* What lies within reach of the cells of one of those columns. */
HbSegment hb_part_in_column(const HbSegment *segment, int64_t q);

/* The rows of column `q` whose cells that part may touch. */
HbCellSpan hb_rows_near(const HbSegment *part, int64_t q);

/* The area of a cell that the part sweeps when it is moved toward +r without end. It is 0 before
 * the rows near the part, and the same in all rows after them. */
int64_t hb_area_beyond(const HbSegment *part, HbCell cell);

/* The length of the segment in a cell, in sides. A cell holds its sides in directions 0, 1 and 5,
 * whose neighbours sort after it. */
double hb_length_in_cell(const HbSegment *segment, HbCell cell);

#endif
