/* The values of a map within some steps of each of many cells, at a cost that hardly depends on
 * the radius.
 *
 * A disk is its centre and three rhombi, each `radius` by `radius + 1` cells:
 *
 *         B A A          A  1 to radius steps in direction 0, then 0 to radius in direction 2
 *        B B A A         B  the same with directions 2 and 4
 *       B B . A A        C  the same with directions 4 and 0
 *        B C C C
 *         C C C
 *
 * A rhombus is a window that slides along two axes. Cut an axis into blocks as long as the window,
 * and every window is the end of one block joined to the start of the next (the method of van Herk,
 * and of Gil and Werman). Those ends and starts are running totals, which all windows share.
 *
 * The centres are taken a batch of columns at a time. Where they lie close together,
 * focal_dense.c keeps the totals in arrays. Elsewhere focal_sparse.c keeps them in a tree, and
 * visits only cells that exist. To keep within the memory budget, a batch is cut short at millions
 * of centres, and takes its values some millions at a time.
 *
 * On a world that wraps, the copies of the map around it bring values of their own. A disk so large
 * that it would meet itself goes to focal_rows.c instead. */
#ifndef HB_CORE_FOCAL_H
#define HB_CORE_FOCAL_H

#include "core/terrain/focal_dense.h"
#include "core/terrain/focal_rows.h"
#include "core/terrain/focal_sparse.h"

typedef struct HbFocal {
    HbFocalBatch batch;
    size_t next;       /* in the batch */
    bool is_cut_short; /* the batch's columns have more centres than it holds */
    HbWrap wrap;
    HbWorldShifts shifts;
    HbStripCursor centres, maps[9]; /* the map has one for each shift */
    HbFocalRows *rows;              /* NULL unless a disk meets itself */
    HbDenseFocal dense;
    HbSparseFocal sparse;
} HbFocal;

/* `centres` is a set or a map, and the radius is 0 or more. */
HbStatus hb_focal_start(HbFocal *focal, HbContext *context, const HbWrap *wrap, const HbPacked *map,
                        int64_t radius, const HbPacked *centres);

/* The centres come sorted, and then HB_DONE. A sum that no double holds is an error. */
HbStatus hb_focal_next(HbFocal *focal, HbCell *centre, HbSummary *summary);

#endif
