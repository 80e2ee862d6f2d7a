#include "core/regions/region_cursor.h"

/* A counting sort of the pieces. */
HbStatus hb_order_by_label(HbContext *context, HbRegionCursor *cursor, bool descending) {
    const HbRegions *regions = &cursor->regions;
    const uint32_t *labels = regions->labels.items;
    uint32_t *starts = NULL;
    HB_TRY(HB_NEW(context, starts, (uint64_t)regions->count + 1));
    for (size_t piece = 1; piece < regions->pieces.count; piece++) {
        starts[labels[piece]]++;
        HB_TRY(hb_tick(context, 1));
    }
    for (uint32_t turn = 0, start = 1; turn < regions->count; turn++) {
        const uint32_t label = descending ? regions->count - turn : turn + 1;
        const uint32_t size = starts[label];
        starts[label] = start;
        start += size;
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_resize(context, &cursor->by_label, regions->pieces.count, sizeof *cursor->by_label));
    const HbPieceColumn *column = regions->columns.items;
    for (uint32_t piece = 1; piece < regions->pieces.count; piece++) {
        if (piece == column->end) column++;
        cursor->by_label[starts[labels[piece]]++] = (HbColumnPiece){piece, column->q};
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, starts);
    return HB_OK;
}
