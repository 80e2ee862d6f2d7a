/* The robot's walk through a minefield, and what the player sees of it. */
#ifndef HB_MINEFIELD_WALK_H
#define HB_MINEFIELD_WALK_H

#include "minefield/field.h"

typedef enum HbMineMeeting {
    HB_MEETS_OPEN,
    HB_MEETS_WALL,
    HB_MEETS_MINE,
    HB_MEETS_HOLE,
    HB_MEETS_EXIT
} HbMineMeeting;

/* Both are indexed by HbMineMeeting. */
extern const char *const hb_mine_meeting_names[];
extern const char *const hb_mine_outcomes[];

typedef struct HbMineWalk {
    HbContext *context;
    HbMinefield field;
    const HbMineGrid *grid;
    const char *next, *end; /* the commands still to obey */
    int64_t steps;
    int32_t position;
    char key;          /* of the last move */
    HbMineMeeting met; /* by the last move */
} HbMineWalk;

static inline bool hb_mine_walk_ended(const HbMineWalk *walk) {
    return walk->met == HB_MEETS_MINE || walk->met == HB_MEETS_HOLE || walk->met == HB_MEETS_EXIT;
}

/* Puts the robot at the entrance. Every key is checked now, even those that the walk will not
 * reach, so an error says nothing about the field. The commands outlive the walk. */
HbStatus hb_mine_walk_start(HbContext *context, const HbMinefield *field, const HbMineGrid *grid,
                            const char *commands, size_t size, HbMineWalk *walk);

/* Obeys one command. HB_DONE if there is none, or the walk has ended. */
HbStatus hb_mine_walk_step(HbMineWalk *walk);

/* Obeys all that are left. */
HbStatus hb_mine_walk_finish(HbMineWalk *walk);

/* Obeys all that are left, and gives the field as the player then sees it. */
HbStatus hb_mine_walk_screen(HbMineWalk *walk, HbMinefield *screen);

/* The move for text that holds exactly one key. */
HbStatus hb_mine_read_move(HbContext *context, const HbMineGrid *grid, const char *text,
                           size_t size, const HbMineMove **move);

/* Makes one move, outside the commands. The walk has not ended. */
HbStatus hb_mine_walk_move(HbMineWalk *walk, const HbMineMove *move);

#endif
