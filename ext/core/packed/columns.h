/* Reading a set, or walls, one column at a time. */
#ifndef HB_CORE_COLUMNS_H
#define HB_CORE_COLUMNS_H

#include "core/packed/reader.h"

enum {
    HB_ENDLESS = 1 << 28 /* a q or r far beyond the range, that can still be doubled */
};

typedef HB_ARRAY(HbRowSpan) HbRowSpans;

typedef struct HbColumnReader {
    HbReader strips;
    HbStrip ahead; /* its q is that of the next column, or HB_ENDLESS after the last */
} HbColumnReader;

/* Of a set or of edges; NULL reads as empty. */
HbStatus hb_columns_start(HbColumnReader *reader, HbContext *context, const HbPacked *packed);

/* Appends the runs of a set in column `q`, which is not past the reader's next column. */
HbStatus hb_read_column_runs(HbColumnReader *reader, int32_t q, HbRowSpans *spans);

/* Replaces the spans from index `start` on by the gaps that they leave in `whole`. */
HbStatus hb_invert_spans(HbContext *context, HbRowSpans *spans, size_t start, HbRowSpan whole);

typedef HB_ARRAY(int32_t) HbWallRows;

/* The walls that column q names, each kind in order down the column. A cell has two sides toward
 * the next column, so those are numbered in half rows. */
typedef struct HbColumnWalls {
    HbWallRows cuts;   /* r for the wall (q, r, 2), which parts rows r - 1 and r */
    HbWallRows fences; /* 2 r - dir for a wall (q, r, dir) that faces column q + 1 */
} HbColumnWalls;

/* Replaces `walls` by those of column `q`, skipping any columns before it. */
HbStatus hb_read_column_walls(HbColumnReader *reader, int32_t q, HbColumnWalls *walls);

#endif
