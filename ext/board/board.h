/* A board as an argument: the BLOB of hex_board, or a JSON object with the same keys.
 *
 * A parameter declared HB_BOARD takes only a board. One declared HB_NEARBY with `.or_board` takes a
 * board too, and then the arguments after it must be left out or NULL. Either way the argument's
 * `is_board` says so, and these functions read the keys that concern the caller. They open only
 * those keys' tables, check the rules between those keys, and take an argument that was left out
 * for an empty board. What they give lasts while `run` does. */
#ifndef HB_BOARD_BOARD_H
#define HB_BOARD_BOARD_H

#include "board/keys.h"
#include "core/grid/wrap.h"
#include "core/packed/link_reader.h"

HbStatus hb_board_walls(HbCall *call, int32_t index, HbSource **walls);
HbStatus hb_board_wrap(HbCall *call, int32_t index, HbWrap *wrap);

/* The rest is for readers of several keys, such as rules.h and sight.h. */

typedef struct HbOpenBoard {
    HbCall *call;
    HbBoardValues values;
} HbOpenBoard;

HbStatus hb_open_board_arg(HbCall *call, int32_t index, HbOpenBoard *board);

static inline bool hb_board_has(const HbOpenBoard *board, HbBoardKey key) {
    return board->values.of[key].given;
}

/* A key's checked value, or its default. A keyword is its index, and a missing source is NULL. On a
 * world that wraps, a set other than `footprint` has its rows beyond the seam brought in. */
HbStatus hb_board_real(const HbOpenBoard *board, HbBoardKey key, double *real);
HbStatus hb_board_integer(const HbOpenBoard *board, HbBoardKey key, int64_t *integer);
HbStatus hb_board_source(const HbOpenBoard *board, HbBoardKey key, HbSource **source);
HbStatus hb_read_board_wrap(const HbOpenBoard *board, HbWrap *wrap);

/* NULL unless `links` is a table's name. */
HbStatus hb_board_link_reader(const HbOpenBoard *board, HbLinkReader **reader);

HbStatus hb_check_list_or_name(const HbOpenBoard *board, HbBoardKey key);

/* Fails with "KEY RELATION OTHER", such as "overspend needs per_turn". */
HbStatus hb_refuse_key_pair(const HbOpenBoard *board, HbBoardKey key, const char *relation,
                            HbBoardKey other);

#endif
