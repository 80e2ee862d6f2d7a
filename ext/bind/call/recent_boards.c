#include "bind/call/recent_boards.h"

bool hb_recall_board(const HbRecentBoards *recent, HbField json, HbField *blob) {
    HB_ASSERT(hb_suits_recent_boards(json));
    for (size_t i = 0; i < HB_RECENT_BOARD_COUNT; i++) {
        const HbRecentBoard *board = &recent->boards[i];
        if (board->text_size != json.size || memcmp(board->text, json.bytes, json.size) != 0)
            continue;
        *blob = hb_blob_field(board->blob, board->blob_size);
        return true;
    }
    return false;
}

void hb_remember_board(HbRecentBoards *recent, HbField json, HbField blob) {
    HB_ASSERT(hb_suits_recent_boards(json));
    if (blob.size > HB_LONGEST_RECENT_BOARD) return;
    HbRecentBoard *board = &recent->boards[recent->oldest];
    recent->oldest = (recent->oldest + 1) % HB_RECENT_BOARD_COUNT;
    board->text_size = json.size;
    board->blob_size = blob.size;
    memcpy(board->text, json.bytes, json.size);
    memcpy(board->blob, blob.bytes, blob.size);
}
