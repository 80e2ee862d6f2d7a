/* Reads the edges that touch a set or a map, 64 rows at a time, with what lies on each side.
 *
 *     while (hb_next_sides(&reader, &sides)) { ... }
 *     HB_TRY(hb_sides_status(&reader));
 *
 * A cell names three edges. The cells across them are in its own column and the next, in its own
 * row and the one before, so two readers run a column apart and each remembers one strip back.
 *
 *                   q         q + 1
 *         r - 1   dir 2       dir 1
 *         r       (q, r)      dir 0
 */
#ifndef HB_CORE_SIDES_H
#define HB_CORE_SIDES_H

#include "core/packed/cursor.h"

enum {
    HB_EDGE_DIRS = 3
};

/* A strip, and the strip of the 64 rows before it. Either may be empty. */
typedef struct HbStripPair {
    HbStrip strip, before;
} HbStripPair;

/* Bit i stands for the edges (q, r + i, dir). They may lie one cell outside the range. */
typedef struct HbSides {
    int32_t q, r;
    uint64_t own;                  /* the cell that names the edge is a member */
    uint64_t across[HB_EDGE_DIRS]; /* its neighbour in that direction is */
    HbStripPair here, east;        /* columns q and q + 1 */
} HbSides;

typedef struct HbStripPairReader {
    HbStripPair pair;
    bool has_pair;
    HbStripCursor ahead; /* the first strip after the pair */
} HbStripPairReader;

typedef struct HbSidesReader {
    HbStripPairReader here, east;
} HbSidesReader;

void hb_sides_start(HbSidesReader *reader, HbContext *context, const HbPacked *cells);

/* They come by q, then r. */
bool hb_next_sides(HbSidesReader *reader, HbSides *sides);

/* The same, passing over all that starts before (q, r), which is the start of a strip. */
bool hb_seek_sides(HbSidesReader *reader, HbCell start, HbSides *sides);

/* Why the last hb_next_sides gave false: HB_OK at the end, else the failure. */
HbStatus hb_sides_status(const HbSidesReader *reader);

/* In a map, the value of the cell that names an edge if it has one, else of the cell across it. */
double hb_side_value(const HbSides *sides, int32_t bit, int32_t dir);

#endif
