/* The search from one end of a guided route. guided.c says how the two work together. */
#ifndef HB_CORE_GUIDED_FRONT_H
#define HB_CORE_GUIDED_FRONT_H

#include "core/search/costs/guided_board.h"
#include "core/search/index/buckets.h"

/* The cheapest route yet known: through a cell that both ends have reached. */
typedef struct HbFrontMeeting {
    double total; /* infinite until there is one */
    HbCell cell;
    bool has_overflowed; /* some way was given up, since its total was infinite */
} HbFrontMeeting;

typedef struct HbFront {
    HbGuidedBoard board;
    HbFrontMeeting *meeting;
    HbSquareCell origin;
    double unit, least; /* the journey's */
    double margin;      /* totals no further apart than this differ only by rounding */
    double other_floor; /* once the other front has halted, the lowest key that it had left */
    int64_t left_count, turn_end; /* cells left so far, and by the end of this turn */
    int64_t leaning_count;        /* it leans toward the line until it has left so many */
    int64_t patience; /* runs down as cells are left a second time, and then buckets narrow */
    /* For each side of the straight line, the directions, with the one that keeps best to the line
     * last: all six, and the three that lead onward from each `entry`. */
    uint8_t preferred[2][HB_DIRS], onward[2][HB_DIRS][4];
    HbBuckets queue;
} HbFront;

/* Reads the front's end and its neighbours. The front is zeroed, but for its `board` and `meeting`.
 * Gives HB_DONE if its end is a goal that cannot be entered. */
HbStatus hb_find_origin(HbFront *front);

/* Once both fronts have their origins. `width` is that of its buckets. */
HbStatus hb_start_front(HbFront *front, double width);

/* Leaves that many more cells, or stops at the first meeting. After a meeting it needs
 * `other_floor`. Gives HB_DONE if no cell is left that could make a route cheaper. */
HbStatus hb_advance_front(HbFront *front, int64_t cells);

/* Finds the lowest key of a cell that is yet to be left, or a little less; HB_DONE if there is no
 * such cell. The front cannot go on. */
HbStatus hb_halt_front(HbFront *front, double *floor);

/* Steps from a cell that the front has reached toward its origin, by a cheapest way. `*dir` is the
 * direction that the search came in, and `*extra` what barriers added. */
HbStatus hb_step_back(HbFront *front, HbSquareCell *cell, int32_t *dir, double *extra);

#endif
