/* Smooth ground is swept in six wedges, each between two directions, one ring at a time. The method
 * is the layered sweep of Haverkort, Toma and Wei, on a triangular lattice.
 *
 * Ring k of a wedge has the cells at places 0 to k. A cell's bearing is 2 place / k - 1, and its
 * elevation is its rise above the eye over k. In those terms the segment between two neighbouring
 * centres is straight, so the horizon is an envelope of straight pieces (envelope.h).
 *
 *     ring k       L-------R        A ring is judged against the horizon of those before it.
 *                   \     /         Then each triangle between it and the last adds its highest
 *                    \   /          outline: L M R if M stands above L R, and else L R.
 *     ring k - 1       M
 */
#include "core/sight/envelope.h"
#include "core/sight/fov_heights.h"
#include "core/sight/line_of_sight.h"
#include "core/sight/nearby.h"

enum {
    JUDGED_AT_ONCE = 128
};

/* The doubt in an envelope grows with its largest elevation. Pieces beyond this one, as from a
 * "no data" height of -3.4e38, have an envelope of their own, or every line past them would be too
 * close to call. */
#define EXTREME_ELEVATION (1e6 * HB_HEIGHT_SCALE)

typedef struct RingCell {
    int64_t place;
    size_t index; /* in the relief, if there is one */
    double height;
    double bearing, elevation; /* of its ground, less the tolerance */
} RingCell;

/* The cells of a ring that have heights, by ascending place. */
typedef struct GroundRing {
    int64_t number;
    HB_ARRAY(RingCell) cells;
} GroundRing;

typedef struct SmoothSweep {
    HbViewshed *viewshed;
    HbContext *context;
    HbSector wedge; /* from `ahead` round to `aside` */
    GroundRing ring, inner;
    HbEnvelope envelope, extremes;
} SmoothSweep;

static HbCell wedge_cell(const SmoothSweep *sweep, int64_t ring, int64_t place) {
    return hb_sector_cell(&sweep->wedge, 2 * ring - place, place);
}

/* One ring ------------------------------------------------------------------------------------- */

static HbStatus note_verdict(SmoothSweep *sweep, const RingCell *cell, HbVerdict verdict) {
    HbViewshed *viewshed = sweep->viewshed;
    bool sees = verdict == HB_IN_VIEW;
    if (verdict == HB_TOO_CLOSE_TO_CALL)
        HB_TRY(hb_line_of_sight_to_copy(viewshed->scene, viewshed->viewer,
                                        wedge_cell(sweep, sweep->ring.number, cell->place), &sees));
    if (viewshed->relief.heights)
        hb_note_seen(&viewshed->relief, cell->index, sees);
    else if (sees)
        return hb_mark(viewshed->marker, wedge_cell(sweep, sweep->ring.number, cell->place));
    return HB_OK;
}

/* Tells the envelopes the sizes that they will compare. `largest` is that of these elevations. */
static void note_largest_elevations(SmoothSweep *sweep, const RingCell *cells, const HbAim *aims,
                                    size_t count, double largest) {
    const double ring = (double)sweep->ring.number;
    /* An elevation is small where its terms cancel, but is rounded as they are. */
    const double terms = 2 * (sweep->viewshed->scene->curve * ring + HB_HEIGHT_TOLERANCE / ring);
    sweep->extremes.largest = fmax(sweep->extremes.largest, largest + terms);
    if (largest > 2 * EXTREME_ELEVATION) {
        largest = 0;
        for (size_t i = 0; i < 2 * count; i++) {
            const double size = fabs(i % 2 ? aims[i / 2].elevation : cells[i / 2].elevation);
            if (size <= 2 * EXTREME_ELEVATION) largest = fmax(largest, size);
        }
    }
    sweep->envelope.largest = fmax(sweep->envelope.largest, largest + terms);
}

/* Also gives the cells their bearings and elevations. */
static HbStatus judge_ring_cells(SmoothSweep *sweep, RingCell *cells, size_t count) {
    const int64_t ring = sweep->ring.number;
    const double eye = sweep->viewshed->eye, nearness = 1 / (double)ring;
    const double target = sweep->viewshed->scene->target, curve = sweep->viewshed->scene->curve;
    HbAim aims[JUDGED_AT_ONCE];
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        RingCell *cell = &cells[i];
        const double drop = curve * (double)(ring * ring - cell->place * (ring - cell->place));
        const double rise = cell->height - eye, aim_rise = cell->height + target - eye;
        /* A true division, so that equal fractions give equal bearings. */
        cell->bearing = (double)(2 * cell->place - ring) / (double)ring;
        cell->elevation = (rise - drop - HB_HEIGHT_TOLERANCE) * nearness;
        aims[i] = (HbAim){cell->bearing, (aim_rise - drop) * nearness, HB_IN_VIEW};
        const double ground = fabs(cell->elevation), aim = fabs(aims[i].elevation);
        const double size = ground > aim ? ground : aim;
        largest = size > largest ? size : largest;
    }
    note_largest_elevations(sweep, cells, aims, count, largest);
    hb_judge_aims(&sweep->envelope, aims, count);
    hb_judge_aims(&sweep->extremes, aims, count);
    for (size_t i = 0; i < count; i++)
        HB_TRY(note_verdict(sweep, &cells[i], aims[i].verdict));
    return hb_tick(sweep->context, 4 * (int64_t)count);
}

/* Writes the segment between two cells, unless it points at the viewer, and returns the new end. */
static inline HbPiece *put_segment(HbPiece *next, const RingCell *from, const RingCell *to) {
    if (from->bearing == to->bearing) return next;
    *next = hb_piece(from->bearing, from->elevation, to->bearing, to->elevation);
    return next + 1;
}

static HbStatus set_extreme_pieces_apart(SmoothSweep *sweep) {
    HbPieces *pieces = &sweep->envelope.fresh;
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const HbPiece piece = pieces->items[i];
        if (fmax(fabs(piece.base), fabs(hb_piece_at(&piece, piece.to))) > EXTREME_ELEVATION)
            HB_PUSH(sweep->context, sweep->extremes.fresh, piece);
        else
            pieces->items[kept++] = piece;
    }
    pieces->count = kept;
    return hb_raise_envelope(&sweep->extremes);
}

/* Gives the envelope the highest outline of all that joins the ring to the one before. */
static HbStatus outline_ring(SmoothSweep *sweep) {
    const size_t count = sweep->ring.cells.count;
    const RingCell *first = sweep->ring.cells.items, *last = first + count - 1;
    const RingCell *inner = sweep->inner.cells.items;
    const size_t inner_count =
        sweep->inner.number + 1 == sweep->ring.number ? sweep->inner.cells.count : 0;
    const double share = 1 / (double)hb_max(sweep->ring.number - 1, 1);
    HbPieces *pieces = &sweep->envelope.fresh;
    HB_TRY(HB_RESERVE(sweep->context, *pieces, 2 * count));
    HbPiece *next = pieces->items;
    size_t at = 0;
    for (const RingCell *cell = first; cell <= last; cell++) {
        const HbPiece *start = next;
        const bool has_left = cell > first && cell[-1].place + 1 == cell->place;
        while (at < inner_count && inner[at].place < cell->place)
            at++;
        if (!has_left && at > 0 && inner[at - 1].place + 1 == cell->place)
            next = put_segment(next, &inner[at - 1], cell);
        const RingCell *middle =
            at < inner_count && inner[at].place == cell->place ? &inner[at] : NULL;
        if (cell < last && cell[1].place == cell->place + 1) {
            const double climb =
                (cell[1].elevation - cell->elevation) * (double)cell->place * share;
            if (middle && middle->elevation > cell->elevation + climb)
                next = put_segment(put_segment(next, cell, middle), middle, cell + 1);
            else
                next = put_segment(next, cell, cell + 1);
        } else if (middle) {
            next = put_segment(next, cell, middle);
        }
        if (next == start && !has_left) *next++ = hb_point_piece(cell->bearing, cell->elevation);
    }
    pieces->count = (size_t)(next - pieces->items);
    if (sweep->extremes.largest > EXTREME_ELEVATION) HB_TRY(set_extreme_pieces_apart(sweep));
    return hb_raise_envelope(&sweep->envelope);
}

/* Sweeps the cells of `ring`, and leaves it empty for the next. */
static HbStatus sweep_ring(SmoothSweep *sweep) {
    const size_t count = sweep->ring.cells.count;
    if (!count) return hb_tick(sweep->context, 1);
    for (size_t done = 0; done < count; done += JUDGED_AT_ONCE)
        HB_TRY(judge_ring_cells(sweep, sweep->ring.cells.items + done,
                                (size_t)hb_min((int64_t)(count - done), JUDGED_AT_ONCE)));
    HB_TRY(outline_ring(sweep));
    const GroundRing spare = sweep->inner;
    sweep->inner = sweep->ring;
    sweep->ring = spare;
    sweep->ring.cells.count = 0;
    return HB_OK;
}

/* The rings of a wedge ------------------------------------------------------------------------- */

static HbStatus read_relief_ring(SmoothSweep *sweep, int64_t first, int64_t last) {
    const HbRelief *relief = &sweep->viewshed->relief;
    const size_t count = (size_t)hb_max(last - first + 1, 0);
    HB_TRY(HB_RESERVE(sweep->context, sweep->ring.cells, count));
    RingCell *cells = sweep->ring.cells.items;
    HbCell cell = wedge_cell(sweep, sweep->ring.number, first);
    const HbCell step = hb_subtract(sweep->wedge.aside, sweep->wedge.ahead);
    for (size_t i = 0; i < count; i++, cell = hb_add(cell, step))
        cells[i].index = hb_relief_index(relief, cell);
    /* In a loop this short, the processor waits for many heights at once. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        cells[kept].place = first + (int64_t)i;
        cells[kept].index = cells[i].index;
        cells[kept].height = relief->heights[cells[i].index];
        kept += cells[kept].height != -INFINITY;
    }
    sweep->ring.cells.count = kept;
    return hb_tick(sweep->context, (int64_t)count);
}

/* A place is a row of the sector about `ahead`, and what is left of the ring a negated row of the
 * sector about `aside`, so their bounds are the wedge's. */
static HbStatus sweep_relief_rings(SmoothSweep *sweep) {
    const HbReliefBounds *bounds = sweep->viewshed->relief.bounds;
    const int64_t last_place = bounds[sweep->wedge.dir].last_row;
    const int64_t most_ahead = -bounds[(sweep->wedge.dir + HB_DIRS - 1) % HB_DIRS].first_row;
    const int64_t last_ring =
        hb_min(sweep->viewshed->radius, -bounds[(sweep->wedge.dir + 4) % HB_DIRS].first_row);
    for (int64_t ring = 1; ring <= last_ring; ring++) {
        sweep->ring.number = ring;
        HB_TRY(read_relief_ring(sweep, hb_max(ring - most_ahead, 0), hb_min(ring, last_place)));
        HB_TRY(sweep_ring(sweep));
    }
    return HB_OK;
}

/* Heights with many gaps are sorted by ring and place instead. */
static HbStatus sweep_sorted_rings(SmoothSweep *sweep, HbPairs *sorted) {
    const HbViewshed *viewshed = sweep->viewshed;
    const int32_t shift = hb_highest_bit((uint64_t)viewshed->radius | 1) + 1;
    HbCopyReader items =
        hb_copy_reader(viewshed->scene, &viewshed->heights, viewshed->viewer, viewshed->radius);
    sorted->count = 0;
    for (HbItem item; hb_next_item_copy(&items, &item);) {
        const HbCell offset = hb_subtract(item.cell, viewshed->viewer);
        const int64_t place = hb_lattice_cross(sweep->wedge.ahead, offset);
        const int64_t ring = place + hb_lattice_cross(offset, sweep->wedge.aside);
        if (place >= 0 && place <= ring && ring > 0)
            HB_PUSH(sweep->context, *sorted,
                    (HbPair){(uint64_t)(ring << shift | place),
                             hb_double_bits(item.value * HB_HEIGHT_SCALE)});
    }
    HB_TRY(items.items.strips.status);
    HB_TRY(hb_sort_pairs(sweep->context, sorted->items, sorted->count));
    for (size_t i = 0; i < sorted->count; i++) {
        const HbPair pair = sorted->items[i];
        const int64_t ring = (int64_t)(pair.key >> shift);
        if (ring != sweep->ring.number) HB_TRY(sweep_ring(sweep));
        sweep->ring.number = ring;
        HB_PUSH(sweep->context, sweep->ring.cells,
                (RingCell){.place = (int64_t)(pair.key & (hb_bit(shift) - 1)),
                           .height = hb_bits_double(pair.value)});
    }
    return sweep_ring(sweep);
}

HbStatus hb_sweep_smooth(HbViewshed *viewshed) {
    HbContext *context = viewshed->scene->context;
    SmoothSweep sweep = {viewshed, context, .envelope = {.context = context},
                         .extremes = {.context = context}};
    HbPairs sorted = {0};
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        sweep.wedge = hb_sector(viewshed->viewer, dir);
        sweep.inner.cells.count = 0;
        hb_clear_envelope(&sweep.envelope);
        hb_clear_envelope(&sweep.extremes);
        HB_TRY(viewshed->relief.heights ? sweep_relief_rings(&sweep)
                                        : sweep_sorted_rings(&sweep, &sorted));
    }
    hb_free(context, sorted.items);
    return HB_OK;
}
