/* A map of heights, unpacked so that any cell can be read at once. A sweep crosses the packed order
 * slantwise, and for a map without many gaps this is far quicker than sorting it into the sweep's.
 */
#ifndef HB_CORE_RELIEF_H
#define HB_CORE_RELIEF_H

#include "core/sight/scene.h"

#include <math.h>

/* Rows `first` up to `first + size` of one q, whose heights begin at `start`. */
typedef struct HbReliefColumn {
    int32_t first;
    uint32_t size;
    size_t start;
} HbReliefColumn;

/* A box, in one sector's coordinates, that holds the viewer and every cell with a height. */
typedef struct HbReliefBounds {
    int64_t last_x, first_row, last_row;
} HbReliefBounds;

typedef struct HbRelief {
    double *heights; /* scaled, and -INFINITY in a gap; NULL if the map has too many gaps */
    HB_ARRAY(HbReliefColumn) columns;
    int64_t first_q;
    HbReliefBounds bounds[HB_DIRS];
} HbRelief;

/* Leaves `heights` NULL unless a sweep of the bounds takes time in proportion to the map's cells.
 */
HbStatus hb_unpack_relief(HbContext *context, const HbPacked *map, HbCell viewer, HbRelief *relief);

/* Of any cell. */
static inline double hb_relief_height(const HbRelief *relief, HbCell cell) {
    if ((uint64_t)(cell.q - relief->first_q) >= relief->columns.count) return -INFINITY;
    const HbReliefColumn *column = &relief->columns.items[cell.q - relief->first_q];
    const uint64_t offset = (uint64_t)(cell.r - column->first);
    return offset < column->size ? relief->heights[column->start + offset] : -INFINITY;
}

#endif
