/* Packed edges are ordered by strip and then by dir, which is not their order along a line. So each
 * dir has a cursor of its own, and they take turns. That spares the builder nearly all sorting. */
#include "core/shapes/motif.h"

#include "core/packed/builder.h"

enum {
    MOTIF_DIRS = 3
};

#define MOTIF_SPENT INT64_MAX

typedef struct MotifCursor {
    int32_t dir;
    int64_t index, stop, step;
    HbCell cell;
    int64_t strip; /* the id of the cell that starts its strip, or MOTIF_SPENT */
} MotifCursor;

static const HbEdge *motif_item(const HbMotif *motif, int64_t index) {
    return &motif->items[index & (motif->size - 1)];
}

static HbCell motif_cell(const HbMotif *motif, int64_t index) {
    const int64_t repeats = index >> hb_lowest_bit((uint64_t)motif->size);
    return hb_add(motif_item(motif, index)->cell, hb_scale(motif->shift, repeats));
}

static void advance_motif_cursor(const HbMotif *motif, MotifCursor *cursor) {
    cursor->strip = MOTIF_SPENT;
    while ((cursor->index += cursor->step) != cursor->stop) {
        if (motif_item(motif, cursor->index)->dir != cursor->dir) continue;
        cursor->cell = motif_cell(motif, cursor->index);
        cursor->strip = hb_cell_id((HbCell){cursor->cell.q, hb_strip_start(cursor->cell.r)});
        return;
    }
}

static bool motif_has_dir(const HbMotif *motif, int32_t dir) {
    for (int32_t i = 0; i < motif->size; i++)
        if (motif->items[i].dir == dir) return true;
    return false;
}

/* It starts from the end that sorts first. */
static MotifCursor motif_cursor(const HbMotif *motif, int64_t count, int32_t dir) {
    if (!motif_has_dir(motif, dir)) return (MotifCursor){.strip = MOTIF_SPENT};
    MotifCursor cursor = {.dir = dir, .index = -1, .stop = count, .step = 1};
    if (hb_sorts_before(motif->shift, (HbCell){0, 0}))
        cursor = (MotifCursor){.dir = dir, .index = count, .stop = -1, .step = -1};
    advance_motif_cursor(motif, &cursor);
    return cursor;
}

HbStatus hb_repeat_motif(HbContext *context, const HbMotif *motif, int64_t count, HbKind kind,
                         double value, HbPacked *packed) {
    HB_ASSERT(hb_bit_count((uint64_t)motif->size) == 1 && count >= 1);
    HB_TRY(hb_check_cells(context, count));
    HB_TRY(hb_check_cell(context, motif_cell(motif, 0)));
    HB_TRY(hb_check_cell(context, motif_cell(motif, count - 1)));

    MotifCursor cursors[MOTIF_DIRS];
    for (int32_t dir = 0; dir < MOTIF_DIRS; dir++)
        cursors[dir] = motif_cursor(motif, count, dir);
    HbBuilder builder;
    hb_builder_start(&builder, context, kind);
    for (int64_t i = 0; i < count; i++) {
        MotifCursor *first = &cursors[0];
        for (int32_t dir = 1; dir < MOTIF_DIRS; dir++)
            if (cursors[dir].strip < first->strip) first = &cursors[dir];
        HB_TRY(hb_add_item(&builder, first->cell, first->dir, value));
        advance_motif_cursor(motif, first);
    }
    return hb_builder_finish(&builder, packed);
}
