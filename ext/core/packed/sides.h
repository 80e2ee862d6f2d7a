/* Reads the edges that touch a set or a map, 64 rows at a time, with what lies on each side.
 *
 *     while (hb_next_sides(&reader, &sides)) { ... }
 *     HB_TRY(hb_sides_status(&reader));
 */
#ifndef HB_CORE_SIDES_H
#define HB_CORE_SIDES_H

#include "core/packed/reader.h"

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
    HbReader strips;
    HbStripPair pair;
    HbStrip ahead;
    bool has_pair, has_ahead;
} HbStripPairReader;

typedef struct HbSidesReader {
    HbStripPairReader here, east;
} HbSidesReader;

void hb_sides_start(HbSidesReader *reader, HbContext *context, const HbPacked *cells);

/* They come by q, then r. */
bool hb_next_sides(HbSidesReader *reader, HbSides *sides);

/* Why the last hb_next_sides gave false: HB_OK at the end, else the failure. */
HbStatus hb_sides_status(const HbSidesReader *reader);

/* In a map, the value of the cell that names an edge if it has one, else of the cell across it. */
double hb_side_value(const HbSides *sides, int32_t bit, int32_t dir);

#endif
