/* The last few short JSON boards that a connection has parsed, each with its BLOB.
 *
 * A game passes the same few boards in statement after statement, and parsing one takes as long as
 * a small search. The BLOB depends on the text alone, so it cannot go stale: the tables that it
 * names are still opened, and its values checked, by every statement. */
#ifndef HB_BIND_RECENT_BOARDS_H
#define HB_BIND_RECENT_BOARDS_H

#include "bind/call/call.h"

enum {
    HB_RECENT_BOARD_COUNT = 8,
    HB_LONGEST_RECENT_BOARD = 500 /* in bytes, in either form */
};

typedef struct HbRecentBoard {
    uint32_t text_size, blob_size;
    char text[HB_LONGEST_RECENT_BOARD], blob[HB_LONGEST_RECENT_BOARD];
} HbRecentBoard;

/* Empty when zeroed. */
typedef struct HbRecentBoards {
    size_t oldest;
    HbRecentBoard boards[HB_RECENT_BOARD_COUNT];
} HbRecentBoards;

static inline bool hb_suits_recent_boards(HbField json) {
    return json.type == HB_FIELD_TEXT && json.size > 0 && json.size <= HB_LONGEST_RECENT_BOARD;
}

/* The next two take JSON that suits. */

/* False if it is not among them. The BLOB lasts until a board is next remembered. */
bool hb_recall_board(const HbRecentBoards *recent, HbField json, HbField *blob);

/* In place of the oldest, unless the BLOB is too long. */
void hb_remember_board(HbRecentBoards *recent, HbField json, HbField blob);

#endif
