#include "board/sight.h"

HbStatus hb_board_sight(HbCall *call, int32_t index, HbSightKeys *sight) {
    HbOpenBoard board;
    HB_TRY(hb_open_board_arg(call, index, &board));
    HB_TRY(hb_read_board_wrap(&board, &sight->wrap));
    HB_TRY(hb_board_real(&board, HB_BOARD_EYE, &sight->eye));
    HB_TRY(hb_board_real(&board, HB_BOARD_TARGET, &sight->target));
    if (!hb_board_has(&board, HB_BOARD_TARGET)) sight->target = sight->eye;
    HB_TRY(hb_board_source(&board, HB_BOARD_OPAQUE, &sight->opaque));
    HB_TRY(hb_board_source(&board, HB_BOARD_WALLS, &sight->walls));
    return hb_board_source(&board, HB_BOARD_HEIGHTS, &sight->heights);
}
