/* Worlds that wrap: a cylinder or torus of offset cells, or a disk that tiles the plane.
 *
 * The plane is covered with copies of the world, moved by whole multiples of one or two periods.
 * To wrap a cell is to find its copy in the world itself. With four columns:
 *
 *     c d | a b c d | a b
 *      g h | e f g h | e f
 *
 * Every function here also takes a world that does not wrap, in which a cell is its only copy.
 * Cells may lie outside the coordinate range, to 2^31. So may results: the columns of a very wide
 * world slant out of the range in its far rows. */
#ifndef HB_CORE_WRAP_H
#define HB_CORE_WRAP_H

#include "core/grid/offset.h"

/* Zeroed, the world does not wrap. It has `cols`, `rows` or both, or else a `radius`. */
typedef struct HbWrap {
    int64_t cols, rows; /* 0, or 3 to HB_COORD_MAX; even where the layout staggers them */
    HbLayout layout;    /* one of the four odd and even ones */
    int64_t radius;     /* 0 to HB_COORD_MAX */
} HbWrap;

static inline bool hb_wraps(const HbWrap *wrap) {
    return wrap->cols || wrap->rows || wrap->radius;
}

static inline bool hb_in_world(const HbWrap *wrap, HbCell cell) {
    if (wrap->radius) return hb_distance(cell, (HbCell){0, 0}) <= wrap->radius;
    const HbOffset at = hb_to_staggered(cell, wrap->layout);
    return (!wrap->cols || (uint64_t)at.col < (uint64_t)wrap->cols) &&
           (!wrap->rows || (uint64_t)at.row < (uint64_t)wrap->rows);
}

/* hb_wrap without its shortcut for a cell that is in the world already. */
HbCell hb_wrap_from_outside(const HbWrap *wrap, HbCell cell);

static inline HbCell hb_wrap(const HbWrap *wrap, HbCell cell) {
    return hb_in_world(wrap, cell) ? cell : hb_wrap_from_outside(wrap, cell);
}

/* The cells of column `q` that are in the world: rows `*first` to `*last`, or none if the last is
 * the smaller. Where they have no end, these lie far outside the coordinate range. */
void hb_world_rows(const HbWrap *wrap, int64_t q, int64_t *first, int64_t *last);

/* The shifts that take the world onto its neighbouring copies: that of the columns, then that of
 * the rows, or the two of a disk. Returns how many there are, 0 to 2. */
int32_t hb_wrap_periods(const HbWrap *wrap, HbCell periods[2]);

/* The shifts to the copies of the world that lie around it, after (0, 0) for the world itself.
 * Between two cells of the world, one of them gives the shortest way, in steps or in a straight
 * line. */
typedef struct HbWorldShifts {
    HbCell items[9];
    int32_t count; /* 1, 3 or 9 */
} HbWorldShifts;

HbWorldShifts hb_world_shifts(const HbWrap *wrap);

/* The copies of a cell that lie fewest steps from another. There can be very many: on a narrow
 * cylinder, a route down its length may drift round it several times in the same number of steps.
 * They lie evenly spaced on one line, or on two. */
typedef struct HbCopies {
    int64_t steps; /* the distance of each */
    HbCell spacing;
    HbCell next[2];  /* of each line */
    int64_t left[2]; /* how many each line has still to give */
} HbCopies;

HbCopies hb_nearest_copies(const HbWrap *wrap, HbCell from, HbCell to);

/* Gives them sorted. There is always at least one. */
bool hb_next_copy(HbCopies *copies, HbCell *copy);

/* Of the nearest copies of `to`, the one that sorts first. */
HbCell hb_nearest_copy(const HbWrap *wrap, HbCell from, HbCell to);

/* The distance the short way round. */
int64_t hb_wrap_distance(const HbWrap *wrap, HbCell from, HbCell to);

/* The direction from one cell to a copy of another, or HB_NO_DIR if they are no neighbours. */
int32_t hb_wrap_direction_to(const HbWrap *wrap, HbCell from, HbCell to);

#endif
