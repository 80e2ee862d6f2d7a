#include "core/sight/envelope.h"

enum {
    LEVEL_RATIO = 16, /* a list is merged into one unless that is this many times the longer */
    MERGED_AT_ONCE = 256,
    MOST_IN_A_STEP = 8 /* pieces written */
};

void hb_clear_envelope(HbEnvelope *envelope) {
    envelope->count = envelope->deepest = 0;
    envelope->largest = 0;
}

/* Merging -------------------------------------------------------------------------------------- */

/* What is left of a list. Its first piece may have lost its start. */
typedef struct PieceQueue {
    const HbPiece *piece, *end;
    double from;
} PieceQueue;

static inline void pop_piece(PieceQueue *queue) {
    queue->from = ++queue->piece < queue->end ? queue->piece->from : INFINITY;
}

/* Writes a part of a piece at `next`, and returns the new end. Parts of one line are joined, and of
 * two points at one bearing only the higher is kept. */
static HB_ALWAYS_INLINE HbPiece *put_piece(const HbPiece *start, HbPiece *next,
                                           const HbPiece *piece, double from, double to) {
    if (next > start && next[-1].to == from) {
        HbPiece *last = next - 1;
        if (last->base == piece->base && last->slope == piece->slope &&
            last->origin == piece->origin) {
            last->to = to;
            return next;
        }
        if (last->from == to) {
            if (hb_piece_at(last, to) >= hb_piece_at(piece, to)) return next;
            next = last;
        }
    }
    *next = (HbPiece){from, to, piece->origin, piece->base, piece->slope};
    return next + 1;
}

static inline double piece_lead(const HbPiece *new, const HbPiece *old, double bearing,
                                double margin) {
    return hb_piece_at(new, bearing) - hb_piece_at(old, bearing) - margin;
}

/* Settles the bearings up to where either queue's first piece ends, and writes at most four pieces.
 * The part of an old piece that stays on top is not written until it ends or is beaten. */
static HB_ALWAYS_INLINE HbPiece *merge_step(PieceQueue *old, PieceQueue *new, double margin,
                                            const HbPiece *start, HbPiece *next) {
    const HbPiece *a = old->piece, *b = new->piece;
    if (a < old->end && a->to <= new->from) {
        next = put_piece(start, next, a, old->from, a->to);
        pop_piece(old);
        return next;
    }
    if (b->to <= old->from) {
        next = put_piece(start, next, b, new->from, b->to);
        pop_piece(new);
        return next;
    }
    if (new->from < old->from) next = put_piece(start, next, b, new->from, old->from);
    const double low = new->from < old->from ? old->from : new->from;
    const double high = a->to < b->to ? a->to : b->to;
    const double low_lead = piece_lead(b, a, low, margin);
    const double high_lead = piece_lead(b, a, high, margin);
    if (low_lead > 0 || high_lead > 0) {
        double first = low, last = high;
        if (low_lead <= 0 || high_lead <= 0) {
            const double crossing = low + (high - low) * (low_lead / (low_lead - high_lead));
            *(low_lead > 0 ? &last : &first) = crossing < high ? crossing : high;
        }
        if (old->from < first || low_lead <= 0) next = put_piece(start, next, a, old->from, first);
        next = put_piece(start, next, b, first, last);
        old->from = last;
    }
    new->from = high;
    if (b->to == high) pop_piece(new);
    if (a->to == high) {
        if (high_lead <= 0) next = put_piece(start, next, a, old->from, high);
        pop_piece(old);
    }
    return next;
}

/* The commonest step by far: the next new piece is wholly above the few old ones that lie under it
 * without a gap, or wholly below. False, with nothing changed, in any other case. */
static HB_ALWAYS_INLINE bool settle_whole_piece(PieceQueue *old, PieceQueue *new, double margin,
                                                const HbPiece *start, HbPiece **next) {
    const HbPiece *a = old->piece, *b = new->piece, *last = a;
    if (old->end - a < MOST_IN_A_STEP || b == new->end || new->from != b->from ||
        old->from > b->from || a->to <= b->from || b->from == b->to)
        return false;
    const bool wins = piece_lead(b, a, b->from, margin) > 0;
    for (; last->to < b->to; last++)
        if (last + 1 == a + MOST_IN_A_STEP || last[1].from > last->to ||
            (piece_lead(b, last, last->to, margin) > 0) != wins ||
            (piece_lead(b, last + 1, last->to, margin) > 0) != wins)
            return false;
    if ((piece_lead(b, last, b->to, margin) > 0) != wins) return false;
    if (wins) {
        if (old->from < b->from) *next = put_piece(start, *next, a, old->from, b->from);
        *(*next)++ = *b;
        *old = (PieceQueue){last, old->end, b->to};
        if (last->to == b->to) pop_piece(old);
    } else if (last > a) {
        *next = put_piece(start, *next, a, old->from, a->to);
        while (++a < last)
            *(*next)++ = *a;
        *old = (PieceQueue){last, old->end, last->from};
    }
    pop_piece(new);
    return true;
}

static PieceQueue piece_queue(const HbPieces *list) {
    return (PieceQueue){list->items, list->items + list->count, list->items[0].from};
}

/* Merges `fresh` into a level, and leaves the result in `spare`. Neither is empty. */
static HbStatus merge_pieces(HbEnvelope *envelope, const HbPieces *level) {
    PieceQueue old = piece_queue(level), new = piece_queue(&envelope->fresh);
    HbPieces *merged = &envelope->spare;
    const double margin = HB_ELEVATION_ROUNDING * envelope->largest;
    merged->count = 0;
    while (old.piece < old.end || new.piece < new.end) {
        const int64_t steps = hb_min((old.end - old.piece) + (new.end - new.piece), MERGED_AT_ONCE);
        HB_TRY(hb_tick(envelope->context, steps));
        HB_TRY(
            HB_RESERVE(envelope->context, *merged, merged->count + MOST_IN_A_STEP * (size_t)steps));
        HbPiece *start = merged->items, *next = start + merged->count;
        for (int64_t i = 0; i < steps && (old.piece < old.end || new.piece < new.end); i++)
            if (!settle_whole_piece(&old, &new, margin, start, &next))
                next = merge_step(&old, &new, margin, start, next);
        merged->count = (size_t)(next - start);
    }
    return HB_OK;
}

static void swap_piece_lists(HbPieces *a, HbPieces *b) {
    const HbPieces kept = *a;
    *a = *b;
    *b = kept;
}

HbStatus hb_raise_envelope(HbEnvelope *envelope) {
    HbPieces *fresh = &envelope->fresh;
    if (!fresh->count) return HB_OK;
    while (envelope->count &&
           envelope->levels[envelope->count - 1].count / LEVEL_RATIO <= fresh->count) {
        HB_TRY(merge_pieces(envelope, &envelope->levels[--envelope->count]));
        swap_piece_lists(fresh, &envelope->spare);
    }
    HB_ASSERT(envelope->count < HB_ENVELOPE_LEVELS);
    swap_piece_lists(fresh, &envelope->levels[envelope->count++]);
    if (envelope->count > envelope->deepest) envelope->deepest = envelope->count;
    fresh->count = 0;
    return HB_OK;
}

/* Verdicts ------------------------------------------------------------------------------------- */

/* The first piece from `at` on that ends at the bearing or beyond. It is most often near. */
static inline const HbPiece *piece_reaching(const HbPiece *at, const HbPiece *end, double bearing) {
    for (int32_t tried = 0; tried < 8; tried++, at++)
        if (at == end || at->to >= bearing) return at;
    while (at < end) {
        const HbPiece *middle = at + (end - at) / 2;
        if (middle->to >= bearing)
            end = middle;
        else
            at = middle + 1;
    }
    return at;
}

void hb_judge_aims(const HbEnvelope *envelope, HbAim *aims, size_t count) {
    /* A piece may be dropped, though a little higher, once for each level that it goes down. */
    const double doubt = 2 * HB_ELEVATION_ROUNDING * envelope->largest * (envelope->deepest + 1);
    for (int32_t level = 0; level < envelope->count; level++) {
        const HbPiece *at = envelope->levels[level].items;
        const HbPiece *end = at + envelope->levels[level].count;
        for (HbAim *aim = aims; aim < aims + count; aim++) {
            at = piece_reaching(at, end, aim->bearing);
            for (const HbPiece *piece = at; piece < end && piece->from <= aim->bearing; piece++) {
                const double clearance = aim->elevation - hb_piece_at(piece, aim->bearing);
                if (clearance >= doubt) continue;
                if (-clearance > doubt + 2 * fabs(piece->slope) * HB_BEARING_ROUNDING)
                    aim->verdict = HB_HIDDEN;
                else if (aim->verdict == HB_IN_VIEW)
                    aim->verdict = HB_TOO_CLOSE_TO_CALL;
            }
        }
    }
}
