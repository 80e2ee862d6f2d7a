/* Disks of one radius tile the plane, and form a coarser hex grid with coordinates of its own. The
 * radius is at most 2 * HB_COORD_MAX. */
#ifndef HB_CORE_TILING_H
#define HB_CORE_TILING_H

#include "core/grid/cell.h"

/* The middle cell of a disk. */
static inline HbCell hb_disk_centre(HbCell disk, int64_t radius) {
    return hb_add(hb_scale((HbCell){2 * radius + 1, -radius}, disk.q),
                  hb_scale((HbCell){radius, radius + 1}, disk.r));
}

/* The disk that holds a cell. Its centre is a corner of the rhombus of centres around the cell. */
static inline HbCell hb_disk_holding(HbCell cell, int64_t radius) {
    const int64_t area = 3 * radius * (radius + 1) + 1;
    const HbCell low = {hb_floor_div(cell.q * (radius + 1) - cell.r * radius, area),
                        hb_floor_div(cell.q * radius + cell.r * (2 * radius + 1), area)};
    HbCell disk = low;
    for (int32_t corner = 1; hb_distance(hb_disk_centre(disk, radius), cell) > radius; corner++)
        disk = (HbCell){low.q + corner / 2, low.r + corner % 2};
    return disk;
}

#endif
