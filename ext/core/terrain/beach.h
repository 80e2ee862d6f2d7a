/* The sources behind a line that sweeps along x, which are nearest to some part of the line: the
 * "beach line" of Fortune's sweep, without the Voronoi diagram that it leaves behind.
 *
 *              a . . . | a's share
 *                      +
 *        b . . . . . . | b's share
 *                      +
 *                c . . | c's share
 *                      |-->
 *
 * Down the line, the nearest source changes in order of y. As the line moves on, the share of one
 * that lies farther back than its neighbours shrinks, and once it is gone it never returns. Where
 * that happens follows from the three alone, so it is worked out ahead and put in a queue.
 *
 * Every decision is exact, and each source and each question takes O(log n). */
#ifndef HB_CORE_BEACH_H
#define HB_CORE_BEACH_H

#include "core/grid/cell.h"
#include "core/terrain/radix_heap.h"

/* A set of small whole numbers, as a tree of bits. */
typedef struct HbRankSet {
    uint64_t *words[6]; /* by level; the top level is one word */
    int32_t levels;
} HbRankSet;

enum {
    HB_BEACH_X_MAX = 5 * HB_COORD_MAX /* a cell may be moved by a world or two out of the range */
};

/* A cell's centre in whole numbers: x = q and y = 2 r + q, on axes at right angles. */
typedef struct HbSquarePoint {
    int32_t x, y;
} HbSquarePoint;

/* 4/3 of the square of the distance, for cells of side 1. */
static inline int64_t hb_square_gap(HbSquarePoint a, HbSquarePoint b) {
    const int64_t x = a.x - b.x;
    const int64_t y = a.y - b.y;
    return 3 * x * x + y * y;
}

typedef struct HbBeachMember {
    HbSquarePoint point;
    uint32_t rank;         /* of its y */
    uint32_t index;        /* the lower wins a tie */
    int32_t end;           /* an x at which it is known to have lost its share */
    uint32_t below, above; /* the slots of the members beside it */
} HbBeachMember;

/* Members are ordered by the rank of their y, from 1. Of two with one y, the newer is the nearer.
 * They are mostly few, and slots are used again, so that all stay in the processor's cache. */
typedef struct HbBeach {
    HbContext *context;
    int32_t x;
    HB_ARRAY(HbBeachMember) slots; /* slot 0 is nobody, who joins the two ends in a ring */
    uint32_t vacant;               /* a slot, whose `above` is the next such */
    uint32_t rank_end;             /* one more than the highest */
    HbRankSet ranks;               /* of the members */
    uint32_t *slot_of;             /* for each of those */
    HbRadixHeap ends;              /* of an x and a slot */
    uint32_t recent;               /* the slot of the last answer, or none since a change */
} HbBeach;

/* An empty beach, before every x. */
HbStatus hb_beach_start(HbBeach *beach, HbContext *context, uint32_t highest_rank);
void hb_beach_free(HbBeach *beach);

/* Moves the line on to `x`. */
HbStatus hb_beach_move(HbBeach *beach, int32_t x);

/* The source is not ahead of the line, nor behind any added before. */
HbStatus hb_beach_add(HbBeach *beach, HbSquarePoint point, uint32_t rank, uint32_t index);

/* The index of the source nearest to this point of the line. Some source has been added. `guess` is
 * any rank, and one near that of `y` makes this quicker. */
uint32_t hb_beach_nearest(HbBeach *beach, int32_t y, uint32_t guess);

#endif
