/* A map of heights, unpacked so that any cell can be read at once. A sweep crosses the packed order
 * slantwise, and for a map without many gaps this is far quicker than sorting it into the sweep's.
 */
#ifndef HB_CORE_RELIEF_H
#define HB_CORE_RELIEF_H

#include "core/packed/builder.h"
#include "core/sight/scene.h"

#include <math.h>

/* Rows `first` up to `first + size` of one q, whose heights begin at index `start`. */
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
    uint64_t *seen;  /* a bit for each of those, at first 0 */
    HB_ARRAY(HbReliefColumn) columns;
    int64_t first_q;
    HbReliefBounds bounds[HB_DIRS];
} HbRelief;

/* Leaves `heights` NULL unless a sweep of the bounds takes time in proportion to the map's cells.
 */
HbStatus hb_unpack_relief(HbContext *context, const HbPacked *map, HbCell viewer, HbRelief *relief);

/* Where any cell is in `heights`. All that no column holds share the gap at index 0. */
static inline size_t hb_relief_index(const HbRelief *relief, HbCell cell) {
    if ((uint64_t)(cell.q - relief->first_q) >= relief->columns.count) return 0;
    const HbReliefColumn *column = &relief->columns.items[cell.q - relief->first_q];
    const uint64_t offset = (uint64_t)(cell.r - column->first);
    return offset < column->size ? column->start + (size_t)offset : 0;
}

static inline void hb_note_seen(HbRelief *relief, size_t index, bool is_seen) {
    relief->seen[index / 64] |= (uint64_t)is_seen << index % 64;
}

/* Adds the cells that were seen to a set, in sorted order. */
HbStatus hb_add_seen(HbContext *context, const HbRelief *relief, HbBuilder *builder);

#endif
