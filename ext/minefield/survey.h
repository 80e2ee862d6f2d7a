/* Breadth-first search over a minefield's safe tiles: the 0s and the entrance. */
#ifndef HB_MINEFIELD_SURVEY_H
#define HB_MINEFIELD_SURVEY_H

#include "core/base/buffer.h"
#include "minefield/field.h"

/* A count too large for any integer, kept to about three digits: mantissa * 2^exponent. It is not
 * a float, so that every platform rounds it alike. */
typedef struct HbMineWays {
    uint32_t mantissa : 12;
    uint32_t exponent : 20;
} HbMineWays;

/* All zero at a position that the search did not reach. */
typedef struct HbMineReach {
    int32_t steps;
    HbMineWays ways; /* how many routes are that short */
} HbMineReach;

typedef struct HbMineSurvey {
    HbContext *context;
    const HbMinefield *field;
    const HbMineGrid *grid;
    HbMineReach *reach; /* by position */
    int32_t *positions; /* those reached, nearest first */
    int32_t count;
} HbMineSurvey;

static inline bool hb_mine_reached(const HbMineSurvey *survey, int32_t position) {
    return position != HB_MINE_NOWHERE && survey->reach[position].ways.mantissa != 0;
}

/* The count in units of 2^exponent, rounded down. */
static inline uint32_t hb_mine_ways_at(HbMineWays ways, uint32_t exponent) {
    HB_ASSERT(exponent >= ways.exponent);
    const uint32_t shift = exponent - ways.exponent;
    return shift < 32 ? (uint32_t)ways.mantissa >> shift : 0;
}

/* An empty survey. The field outlives it. */
HbStatus hb_mine_survey_open(HbContext *context, const HbMinefield *field, const HbMineGrid *grid,
                             HbMineSurvey *survey);

/* Each replaces what the survey held. */
HbStatus hb_mine_survey_from(HbMineSurvey *survey, int32_t position);
HbStatus hb_mine_survey_from_exits(HbMineSurvey *survey);

/* Appends the keys of a shortest safe route out, or nothing if there is none. */
HbStatus hb_mine_solve(HbContext *context, const HbMinefield *field, const HbMineGrid *grid,
                       HbBuffer *keys);

#endif
