/* Which side of each border a polygon lies on. */
#ifndef HB_GEOMETRY_EVEN_ODD_H
#define HB_GEOMETRY_EVEN_ODD_H

#include "geometry/segment.h"

/* Appends the borders of one polygon to `oriented` as floors and ceilings, cut wherever the inside
 * changes sides. Those along r are neither, and are left out. The rings may run either way, come
 * in any order, and touch or cross. */
HbStatus hb_orient_borders(HbContext *context, const HbSegment *borders, size_t count,
                           HbSegments *oriented);

#endif
