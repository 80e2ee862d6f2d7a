#include "core/search/general/reach.h"

#include "core/base/short_text.h"

#include <inttypes.h>

static HbStatus find_lowest_start(const HbBoard *board, const HbSortedCells *starts,
                                  double *lowest) {
    *lowest = 0;
    for (size_t i = 0; i < starts->count; i++) {
        const double total = hb_sorted_total(starts, i);
        const HbCell cell = hb_sorted_cell(starts, i);
        if (total < 0 && board->rules.per_turn > 0)
            return HB_FAIL(board->context,
                           "sources: with per_turn a starting total must be 0 or more, got %s at "
                           "(%" PRId64 ", %" PRId64 ")",
                           hb_real_text(total).text, cell.q, cell.r);
        if (isinf(total + board->rules.spent)) return hb_refuse_overflow(board->context);
        *lowest = fmin(*lowest, total);
        HB_TRY(hb_tick(board->context, 1));
    }
    return HB_OK;
}

HbStatus hb_plain_reach(HbPlainReach *reach, HbBoard *board, const HbSortedCells *starts,
                        int32_t facing, double steps) {
    HbPlainSearch *search = &reach->search;
    const HbGraphKind kind = {.has_facing = facing != HB_NO_DIR,
                              .is_backward = board->rules.toward};
    double lowest = 0;
    HB_TRY(find_lowest_start(board, starts, &lowest));
    HB_TRY(hb_start_plain_search(search, hb_graph(board->context, board, kind), NULL, lowest,
                                 hb_budget(steps)));
    for (size_t i = 0; i < starts->count; i++)
        HB_TRY(hb_add_start(search, hb_sorted_cell(starts, i), facing,
                            hb_sorted_total(starts, i) + board->rules.spent));
    const HbStatus status = hb_settle_until(search, SIZE_MAX);
    if (status != HB_DONE) return status;
    HB_TRY(hb_check_overflow(search));
    hb_queue_free(&search->queue);
    return hb_order_tiles(&search->graph.tiles, &reach->order);
}

HbStatus hb_note_reach_dirs(const HbPlainReach *reach) {
    const HbGraph *graph = &reach->search.graph;
    for (size_t i = 0; i < reach->order.tile_count; i++) {
        HbTile *tile = reach->order.tiles[i];
        for (uint64_t bits = tile->settled; bits; bits &= bits - 1) {
            const HbTileCell cell = {tile, (uint32_t)hb_lowest_bit(bits)};
            hb_mark_settled(cell, hb_dir_of_via(graph, hb_label(hb_node(cell, 0))->via));
        }
        HB_TRY(hb_tick(graph->tiles.context, 16));
    }
    return HB_OK;
}
