/* On an endless board, a search from one end alone would never learn that the other is walled in,
 * and would flood the plain before it paid for a detour there. So one search runs from each end,
 * the second against the steps, and whichever has settled fewer cells goes next.
 *
 * A step costs less by half of what it gains on the far end, and by half of what it leaves the near
 * end behind. A step that heads straight from one end to the other is then free, and a total counts
 * only detours and exits. Each search goes on with its newest free step, so it runs down a narrow
 * strip along the straight line, and the two meet there:
 *
 *       # #                                  # #
 *     S ) #  ->  ->  ->  ->  <-  <-  <-  <-  # ( G
 *      \___/                                 \___/
 *
 * They stop when their two totals together are no less than that of the best meeting so far. */
#include "core/search/two_ends.h"

#include "core/grid/lattice.h"
#include "core/search/rules/queue.h"

enum {
    LARGEST_END_BATCH = 64
};

/* The search from one end. A tile's values are the least totals offered so far, and its `more` is
 * the same tile of the other search, once found. */
typedef struct RouteEnd {
    HbTiles *tiles;
    HbQueue queue;
    HbCell origin, target;
    bool is_backward;
    size_t settled_count;
    bool has_overflowed;
    HbTileCell batch[LARGEST_END_BATCH]; /* the cells settled last, all at `total` */
    size_t batch_count;
    double total;
} RouteEnd;

/* How much nearer the target than the origin a cell is. */
static int64_t progress_from_end(const RouteEnd *end, HbCell cell) {
    return hb_distance(cell, end->origin) - hb_distance(cell, end->target);
}

/* What entering `to` costs, less the progress made: from 0 to 2. */
static double detour_of_step(const RouteEnd *end, HbTileCell from, HbTileCell to) {
    return 1 - 0.5 * (double)(progress_from_end(end, hb_axial_cell(to)) -
                              progress_from_end(end, hb_axial_cell(from)));
}

static HbStatus barrier_from_end(const RouteEnd *end, HbTileCell from, int32_t dir, HbTileCell to,
                                 double *cost) {
    return end->is_backward ? hb_crossing_cost(end->tiles, to, hb_opposite(dir), from, cost)
                            : hb_crossing_cost(end->tiles, from, dir, to, cost);
}

/* A visit is a step into a cell: its item is the tile, and its detail holds the dir and the bit. */
static HbTileCell cell_visited_from_end(const HbVisit *visit) {
    return (HbTileCell){visit->item, visit->detail % HB_TILE_CELLS};
}

/* Twice the area between a cell and the straight line. */
static int64_t drift_of_step(const RouteEnd *end, const HbVisit *step) {
    const HbCell cell = hb_subtract(hb_axial_cell(cell_visited_from_end(step)), end->origin);
    return hb_abs(hb_lattice_cross(cell, hb_subtract(end->target, end->origin)));
}

/* Of a cell's steps at most two are free. Puts last the one that best keeps to the line. */
static void steer_free_steps(const RouteEnd *end, HbVisit *steps, size_t count) {
    HbVisit *first = NULL;
    for (HbVisit *step = steps; step < steps + count; step++) {
        if (step->key != end->total) continue;
        if (first && drift_of_step(end, first) < drift_of_step(end, step)) {
            const HbVisit better = *first;
            *first = *step;
            *step = better;
        }
        first = step;
    }
}

/* Notes the total after a step, and sets `*total` to it, if it is the least yet for that cell. */
static HbStatus try_step_from_end(RouteEnd *end, HbTileCell from, int32_t dir, HbTileCell to,
                                  double *total) {
    double exit = 0;
    HB_TRY(barrier_from_end(end, from, dir, to, &exit));
    if (isinf(exit)) return HB_OK;
    const double detour = detour_of_step(end, from, to);
    double offered = end->total + hb_level_step_cost(detour, exit);
    /* A detour must count for something after a huge exit, or it would go on for ever. */
    if (detour > 0 && offered == end->total + exit) offered = nextafter(offered, HUGE_VAL);
    end->has_overflowed |= isinf(offered) != 0;
    if (!to.tile->values) {
        HB_TRY(hb_add_tile_values(end->tiles, to.tile));
        for (int32_t bit = 0; bit < HB_TILE_CELLS; bit++)
            to.tile->values->real[bit] = HUGE_VAL;
    }
    if (offered < to.tile->values->real[to.bit]) *total = to.tile->values->real[to.bit] = offered;
    return HB_OK;
}

static HbStatus leave_end_batch(RouteEnd *end) {
    HbVisit steps[HB_DIRS * LARGEST_END_BATCH];
    size_t count = 0;
    for (const HbTileCell *from = end->batch; from < end->batch + end->batch_count; from++) {
        uint64_t bits = 0;
        HB_TRY(hb_find_open_neighbours(end->tiles, *from, false, &bits));
        for (; bits; bits &= bits - 1) {
            int32_t dir = 0;
            const HbTileCell to = hb_neighbour_at_bit(*from, (uint32_t)hb_lowest_bit(bits), &dir);
            double total = HUGE_VAL;
            HB_TRY(try_step_from_end(end, *from, dir, to, &total));
            steps[count] = (HbVisit){
                .key = total, .item = to.tile, .detail = (uint32_t)dir * HB_TILE_CELLS + to.bit};
            count += total < HUGE_VAL;
        }
    }
    if (end->batch_count == 1) steer_free_steps(end, steps, count);
    return hb_queue_push(&end->queue, steps, count);
}

static void settle_from_end(RouteEnd *end, HbTileCell cell, int32_t dir) {
    hb_close_cell(cell);
    hb_mark_settled(cell, dir);
    end->batch[end->batch_count++] = cell;
    end->settled_count++;
}

/* Settles a batch of cells, or gives HB_DONE if none is left. Batches widen the last strip to the
 * target, so they grow only with the work already done. */
static HbStatus advance_end(RouteEnd *end) {
    const int64_t work_per_cell = 2 * hb_distance(end->origin, end->target) + 4096;
    for (end->batch_count = 0; end->batch_count == 0;) {
        const HbVisit *visits = NULL;
        size_t count =
            (size_t)hb_min(1 + (int64_t)end->settled_count / work_per_cell, LARGEST_END_BATCH);
        HB_TRY(hb_queue_peek(&end->queue, 0, &visits, &count));
        end->total = visits->key;
        size_t taken = 0;
        for (; taken < count && visits[taken].key == end->total; taken++) {
            const HbTileCell cell = cell_visited_from_end(&visits[taken]);
            if (!hb_is_settled(cell))
                settle_from_end(end, cell, (int32_t)(visits[taken].detail / HB_TILE_CELLS));
        }
        hb_queue_drop(&end->queue, taken);
        HB_TRY(hb_tick(end->tiles->context, (int64_t)taken));
    }
    return leave_end_batch(end);
}

static HbStatus start_route_end(RouteEnd *end, HbBoard *board) {
    *end->tiles = (HbTiles){.context = board->context, .board = board};
    HB_TRY(hb_queue_start(&end->queue, board->context, 0, HB_NEWEST_TIE_FIRST));
    HbTileCell origin;
    HB_TRY(hb_read_tile_cell(end->tiles, end->origin, &origin));
    settle_from_end(end, origin, HB_NO_DIR);
    return leave_end_batch(end);
}

/* Looks around a cell that `own` has just settled for a meeting that costs less than `*best`. */
static HbStatus look_for_meeting(const RouteEnd *own, const RouteEnd *other, HbTileCell cell,
                                 HbMeeting *meeting, double *best) {
    /* A search has read the tiles around every cell that it has settled. */
    if (!cell.tile->more)
        cell.tile->more = hb_find_tile_cell(other->tiles, hb_axial_cell(cell)).tile;
    const HbTileCell here = {cell.tile->more, cell.bit};
    for (int32_t dir = 0; here.tile && dir < HB_DIRS; dir++) {
        const HbTileCell theirs = hb_find_neighbour(other->tiles, here, dir);
        if (!hb_is_settled(theirs)) continue;
        double exit = 0;
        HB_TRY(barrier_from_end(own, cell, dir, theirs, &exit));
        const double rest =
            hb_entered_by(theirs) == HB_NO_DIR ? 0 : theirs.tile->values->real[theirs.bit];
        const double total = own->total + exit + detour_of_step(own, cell, theirs) + rest;
        if (total >= *best) continue;
        *best = total;
        meeting->cells[own->is_backward] = cell;
        meeting->cells[other->is_backward] = theirs;
        meeting->dir = own->is_backward ? hb_opposite(dir) : dir;
    }
    return HB_OK;
}

HbStatus hb_search_from_two_ends(HbBoard *board, HbCell start, HbCell goal, HbMeeting *meeting) {
    HB_ASSERT(hb_is_endless(&board->rules) && !hb_same_cell(start, goal));
    *meeting = (HbMeeting){.dir = HB_NO_DIR};
    RouteEnd ends[2] = {
        {.tiles = &meeting->tiles[0], .origin = start, .target = goal},
        {.tiles = &meeting->tiles[1], .origin = goal, .target = start, .is_backward = true}};
    HB_TRY(start_route_end(&ends[0], board));
    HB_TRY(start_route_end(&ends[1], board));
    double best = HUGE_VAL;
    HB_TRY(look_for_meeting(&ends[0], &ends[1], ends[0].batch[0], meeting, &best));
    while (ends[0].total + ends[1].total < best) {
        const int32_t side = ends[1].settled_count < ends[0].settled_count;
        RouteEnd *end = &ends[side];
        const HbStatus status = advance_end(end);
        if (status == HB_DONE)
            return end->has_overflowed ? hb_refuse_overflow(board->context) : HB_OK;
        HB_TRY(status);
        HB_TRY(hb_check_cells(board->context,
                              (int64_t)(ends[0].settled_count + ends[1].settled_count)));
        for (size_t i = 0; i < end->batch_count; i++)
            HB_TRY(look_for_meeting(end, &ends[1 - side], end->batch[i], meeting, &best));
    }
    return HB_OK;
}
