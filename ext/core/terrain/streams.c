#include "core/terrain/streams.h"

#include <inttypes.h>
#include <math.h>

/* Streams -------------------------------------------------------------------------------------- */

struct HbStreamState {
    uint32_t link;
    bool is_stream;
    uint8_t waiting; /* streams that enter, and have not been followed yet */
    uint8_t highest; /* of the orders of those that have */
    bool is_raised;  /* two or more have that order */
};

enum {
    STREAM_FOLLOWED = UINT8_MAX /* in `waiting` */
};

static uint8_t strahler_order(HbStreamState state) {
    return state.highest == 0 ? 1 : (uint8_t)(state.highest + state.is_raised);
}

/* Marks the streams, and numbers the heads and junctions. */
static HbStatus start_stream_links(HbStreams *streams, double least_flow) {
    const HbDrainage *drainage = &streams->drainage;
    const HbBasin *basin = &drainage->basin;
    HbStreamState *states = streams->states;
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        HB_TRY(hb_tick(basin->context, 1));
        if (!(basin->flags[cell] & HB_BASIN_DRAINED) || drainage->flows[cell] < least_flow)
            continue;
        states[cell].is_stream = true;
        if (drainage->downstream[cell] != cell) states[drainage->downstream[cell]].waiting++;
    }
    for (uint32_t cell = 0, links = 0; cell < basin->cells.count; cell++) {
        if (states[cell].is_stream && states[cell].waiting != 1) states[cell].link = ++links;
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

/* Follows the stream down for as long as no cell has to wait for another branch. Where rain is
 * negative, a stream can dry up before its outlet. */
static HbStatus follow_stream(HbStreams *streams, uint32_t cell) {
    HbStreamState *states = streams->states;
    while (states[cell].is_stream && states[cell].waiting == 0) {
        states[cell].waiting = STREAM_FOLLOWED;
        const uint32_t next = streams->drainage.downstream[cell];
        if (next == cell) break;
        HbStreamState *below = &states[next];
        const uint8_t order = strahler_order(states[cell]);
        if (order >= below->highest) {
            below->is_raised = order == below->highest;
            below->highest = order;
        }
        if (!below->link) below->link = states[cell].link;
        below->waiting--;
        cell = next;
        HB_TRY(hb_tick(streams->drainage.basin.context, 1));
    }
    return hb_tick(streams->drainage.basin.context, 1);
}

HbStatus hb_order_streams(HbStreams *streams, double least_flow) {
    const HbBasin *basin = &streams->drainage.basin;
    HB_TRY(HB_NEW(basin->context, streams->states, basin->cells.count));
    HB_TRY(start_stream_links(streams, least_flow));
    for (uint32_t cell = 0; cell < basin->cells.count; cell++)
        HB_TRY(follow_stream(streams, cell));
    return HB_OK;
}

HbStatus hb_streams_next(HbStreams *streams, HbStreamCell *stream) {
    HbDrainage *drainage = &streams->drainage;
    const HbBasin *basin = &drainage->basin;
    while (drainage->next < basin->cells.count) {
        const uint32_t cell = drainage->next++;
        HB_TRY(hb_tick(basin->context, 1));
        if (!streams->states[cell].is_stream) continue;
        *stream = (HbStreamCell){.cell = hb_listed_cell(&basin->cells.items[cell]),
                                 .flow = drainage->flows[cell],
                                 .dir = drainage->dirs[cell],
                                 .strahler = strahler_order(streams->states[cell]),
                                 .link = streams->states[cell].link};
        return HB_OK;
    }
    return HB_DONE;
}

/* Watersheds ----------------------------------------------------------------------------------- */

HbStatus hb_watersheds_start(HbWatersheds *watersheds, HbContext *context, const HbWrap *wrap,
                             const HbPacked *heights, const HbPacked *mouths,
                             const HbPacked *outlets) {
    HbDrainage *drainage = &watersheds->drainage;
    HbBasin *basin = &drainage->basin;
    HB_TRY(hb_drainage_start(drainage, context, wrap, heights, outlets));
    /* Filling has raised the hollows, so the ground is read again. */
    hb_free(context, basin->cells.items);
    HB_TRY(hb_list_cells(context, wrap, heights, &basin->cells));
    HB_TRY(HB_NEW(context, watersheds->is_mouth, basin->cells.count));
    HbItemReader items = hb_item_reader(context, mouths);
    HbItem item;
    for (size_t at = 0; hb_next_item(&items, &item);) {
        if (!hb_advance_to_cell(&basin->cells, item.cell, &at)) continue;
        watersheds->is_mouth[at] = basin->flags[at] & HB_BASIN_DRAINED;
        drainage->downstream[at] = (uint32_t)at;
    }
    return items.strips.status;
}

HbStatus hb_watersheds_next(HbWatersheds *watersheds, HbWatershedCell *found) {
    HbDrainage *drainage = &watersheds->drainage;
    const HbBasin *basin = &drainage->basin;
    while (drainage->next < basin->cells.count) {
        const uint32_t index = drainage->next++;
        uint32_t end = 0;
        HB_TRY(hb_find_outlet(drainage, index, &end));
        HB_TRY(hb_tick(basin->context, 1));
        if (!watersheds->is_mouth[end]) continue;
        const HbMapCell *cell = &basin->cells.items[index], *mouth = &basin->cells.items[end];
        *found = (HbWatershedCell){hb_listed_cell(cell), hb_listed_cell(mouth),
                                   cell->value - mouth->value};
        if (isfinite(found->above)) return HB_OK;
        return HB_FAIL(basin->context,
                       "the height of (%" PRId32 ", %" PRId32
                       ") above its mouth is too large for a REAL",
                       cell->q, cell->r);
    }
    return HB_DONE;
}
