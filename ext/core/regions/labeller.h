/* Finds connected regions in one sweep over the columns, by union-find on pieces: runs of free
 * cells with no wall in them. Work follows the pieces and the walls, however long a piece is.
 *
 *     for each column, by ascending q:
 *         hb_begin_column(&labeller, q);
 *         append its free runs to labeller.regions.pieces, and fill labeller.here.outside;
 *         hb_end_column(&labeller);
 */
#ifndef HB_CORE_LABELLER_H
#define HB_CORE_LABELLER_H

#include "core/packed/columns.h"

enum {
    HB_OUTSIDE = 0 /* the label of pieces with a way out, and the piece that stands for outside */
};

/* A column that has pieces. They start where those of the column before it end. */
typedef struct HbPieceColumn {
    int32_t q;
    uint32_t end;
} HbPieceColumn;

typedef struct HbRegions {
    HbRowSpans pieces;         /* sorted, from index 1 */
    HB_ARRAY(uint32_t) labels; /* for each piece; during the sweep, an earlier piece joined to it */
    HB_ARRAY(HbPieceColumn) columns;
    uint32_t count; /* of regions, which are labelled from 1 in the order of their first cells */
} HbRegions;

typedef struct HbSweptColumn {
    int32_t q;
    size_t start, end;  /* of its pieces */
    HbRowSpans outside; /* rows known to be outside; they may reach to HB_ENDLESS */
    HbColumnWalls walls;
} HbSweptColumn;

typedef struct HbLabeller {
    HbContext *context;
    bool has_outside; /* columns that are left out are outside, rather than blocked */
    HbColumnReader walls;
    HbSweptColumn west, here;
    HbRegions regions;
} HbLabeller;

/* `walls` may be NULL. */
HbStatus hb_labeller_start(HbLabeller *labeller, HbContext *context, const HbPacked *walls,
                           bool has_outside);

/* Reads the column's walls into `here`. */
HbStatus hb_begin_column(HbLabeller *labeller, int32_t q);
HbStatus hb_end_column(HbLabeller *labeller);

HbStatus hb_labeller_finish(HbLabeller *labeller, HbRegions *regions);

#endif
