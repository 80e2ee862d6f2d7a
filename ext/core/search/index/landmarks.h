/* Choosing the landmarks of a route index, and working out their distances. A *survey* is the part
 * of an index that is in memory while it is built, repaired or checked.
 *
 * One landmark is worked on at a time. A square is *open* once that work comes near it, and then
 * has that landmark's distances unpacked. Building and repairing are the same job: lower some
 * cells' distances, and spread that to wherever it shortens the way. */
#ifndef HB_CORE_LANDMARKS_H
#define HB_CORE_LANDMARKS_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/search/index/buckets.h"
#include "core/search/index/index_format.h"

typedef struct HbSurveySquare {
    HbSquare cells;                      /* `wholes` holds the weights */
    uint32_t distances[HB_SQUARE_CELLS]; /* 0 for a cell with no cost, which is so never lowered */
    uint8_t entries[HB_SQUARE_CELLS];    /* the direction of the move that lowered each */
    bool is_open, is_lowered;            /* for this landmark */
    bool has_row, is_changed;
    HbDistances packed[HB_MOST_LANDMARKS];
} HbSurveySquare;

typedef HB_ARRAY(HbSurveySquare *) HbSurveySquares;

typedef struct HbSurvey {
    HbContext *context;
    HbView costs;
    HbIndexHeader header;
    bool reads_rows; /* else every cell starts unreached */
    uint32_t landmark;
    HbHash by_corner;
    HbSurveySquares squares, open;
    HbPool pool;
    HbBuckets queue;
} HbSurvey;

/* The survey lasts as long as the context. */
HbStatus hb_start_survey(HbContext *context, HbSource *costs, const HbIndexHeader *header,
                         bool reads_rows, HbSurvey **survey);

static inline HbSurveySquare *hb_survey_square(HbSquareCell cell) {
    return (HbSurveySquare *)cell.square;
}

static inline uint32_t *hb_surveyed_distance(HbSquareCell cell) {
    return &hb_survey_square(cell)->distances[cell.index];
}

/* Reads the square if need be, without opening it. */
HbStatus hb_find_survey_square(HbSurvey *survey, HbCell corner, HbSurveySquare **square);

/* An HbFindSquare, whose owner is the survey. It opens the square. */
HbStatus hb_open_survey_square(void *owner, HbCell corner, HbSquare **square);

/* For a cell that has a cost, in an open square: the least of its distance and what its neighbours
 * allow. */
HbStatus hb_allowed_distance(HbSurvey *survey, HbSquareCell cell, uint32_t *distance);

/* Sets the distance of such a cell, to be spread from. */
HbStatus hb_lower_distance(HbSurvey *survey, HbSquareCell cell, uint32_t distance);

/* Spreads what was lowered, packs the squares that changed, and moves on to the next landmark.
 * `*bytes` is what those squares take for this landmark with an offset for every cell, as edits
 * may come to leave them. */
HbStatus hb_finish_landmark(HbSurvey *survey, int64_t *bytes);

/* Writes the squares that have changed, and then the header, as ready. */
HbStatus hb_write_survey(HbSurvey *survey);

/* Choosing landmarks --------------------------------------------------------------------------- */

/* Each island of some size has its own cell for a landmark, and their distances share its rows. */
typedef struct HbIslandLandmarks {
    HbCell cells[HB_MOST_LANDMARKS];
    /* A landmark that this island goes without, which tells it from the others; or
     * HB_MOST_LANDMARKS. */
    uint32_t skipped;
} HbIslandLandmarks;

typedef HB_ARRAY(HbIslandLandmarks) HbLandmarks;

/* The survey has read the whole board, which has `cell_count` cells, and has no square open. The
 * first few landmarks are as well spread as all of them. */
HbStatus hb_choose_landmarks(HbSurvey *survey, int64_t cell_count, HbLandmarks *landmarks);

#endif
