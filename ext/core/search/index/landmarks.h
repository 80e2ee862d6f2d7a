/* Where a route index puts its landmarks. */
#ifndef HB_CORE_LANDMARKS_H
#define HB_CORE_LANDMARKS_H

#include "core/search/index/survey.h"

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
