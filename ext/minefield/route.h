/* Draws the random route that a laid field keeps safe. */
#ifndef HB_MINEFIELD_ROUTE_H
#define HB_MINEFIELD_ROUTE_H

#include "minefield/dice.h"
#include "minefield/survey.h"

/* `exits` is a survey from the exits that reached the entrance. The route is at most `spare` steps
 * longer than a shortest one. Sets `on_route` at each of its positions. */
HbStatus hb_mine_draw_route(const HbMineSurvey *exits, int32_t spare, HbMineDice *dice,
                            bool *on_route);

#endif
