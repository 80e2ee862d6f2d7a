#include "core/packed/sides.h"

enum {
    LAST_STRIP_BIT = HB_STRIP_CELLS - 1
};

/* A strip whose last row is a member touches the edges of the next 64 rows, so those rows come
 * next even if they hold nothing. */
static void advance_strip_pair(HbStripPairReader *reader) {
    const HbStrip last = reader->pair.strip;
    const bool spills = last.bits >> LAST_STRIP_BIT;
    const HbStrip spill = {.q = last.q, .r = last.r + HB_STRIP_CELLS};
    const bool has_ahead = reader->ahead.key != HB_KEY_END;
    const HbStrip *ahead = &reader->ahead.strip;
    reader->has_pair = spills || has_ahead;
    reader->pair = (HbStripPair){.strip = spill, .before = spills ? last : (HbStrip){0}};
    if (!has_ahead || (spills && (ahead->q != spill.q || ahead->r != spill.r))) return;
    reader->pair.strip = *ahead;
    (void)hb_cursor_next(&reader->ahead);
}

/* A failure stays in the readers, for hb_sides_status. */
void hb_sides_start(HbSidesReader *reader, HbContext *context, const HbPacked *cells) {
    HB_ASSERT(hb_kind_dirs(cells->kind) == 1);
    reader->here = (HbStripPairReader){0};
    (void)hb_cursor_start(&reader->here.ahead, context, cells);
    advance_strip_pair(&reader->here);
    reader->east = reader->here;
}

HbStatus hb_sides_status(const HbSidesReader *reader) {
    HB_TRY(reader->here.ahead.reader.status);
    return reader->east.ahead.reader.status;
}

/* Bit i is set where row i - 1 is a member. */
static uint64_t bits_a_row_back(const HbStripPair *pair) {
    return pair->strip.bits << 1 | pair->before.bits >> LAST_STRIP_BIT;
}

static HbStripPair take_strip_pair(HbStripPairReader *reader, bool wanted) {
    if (!wanted) return (HbStripPair){0};
    const HbStripPair pair = reader->pair;
    advance_strip_pair(reader);
    return pair;
}

bool hb_next_sides(HbSidesReader *reader, HbSides *sides) {
    /* `east` runs a column ahead, so it ends first. */
    if (!reader->here.has_pair || hb_sides_status(reader) != HB_OK) return false;
    const HbCell here = {reader->here.pair.strip.q, reader->here.pair.strip.r};
    const HbCell east = {reader->east.pair.strip.q - 1, reader->east.pair.strip.r};
    const bool takes_east = reader->east.has_pair && !hb_sorts_before(here, east);
    const HbCell start = takes_east ? east : here;

    sides->q = (int32_t)start.q;
    sides->r = (int32_t)start.r;
    sides->here = take_strip_pair(&reader->here, hb_same_cell(start, here));
    sides->east = take_strip_pair(&reader->east, takes_east);
    sides->own = sides->here.strip.bits;
    sides->across[0] = sides->east.strip.bits;
    sides->across[1] = bits_a_row_back(&sides->east);
    sides->across[2] = bits_a_row_back(&sides->here);
    return true;
}

/* Jumps to the strip before (q, r), which the pair at (q, r) needs. */
static void skip_strip_pairs(HbStripPairReader *reader, int64_t q, int64_t r) {
    const uint64_t key = hb_strip_key(HB_SET, q, r - HB_STRIP_CELLS, 0);
    if (reader->ahead.key >= key) return;
    (void)hb_cursor_seek(&reader->ahead, key);
    reader->pair = (HbStripPair){0};
    advance_strip_pair(reader);
}

bool hb_seek_sides(HbSidesReader *reader, HbCell start, HbSides *sides) {
    HB_ASSERT(start.r == hb_strip_start(start.r));
    skip_strip_pairs(&reader->here, start.q, start.r);
    skip_strip_pairs(&reader->east, start.q + 1, start.r);
    while (hb_next_sides(reader, sides))
        if (!hb_sorts_before((HbCell){sides->q, sides->r}, start)) return true;
    return false;
}

double hb_side_value(const HbSides *sides, int32_t bit, int32_t dir) {
    HB_ASSERT((sides->own | sides->across[dir]) & hb_bit(bit));
    if (sides->own & hb_bit(bit)) return hb_strip_value(&sides->here.strip, bit);
    const HbStripPair *pair = dir == 2 ? &sides->here : &sides->east;
    const int32_t row = dir == 0 ? bit : bit - 1;
    return row < 0 ? hb_strip_value(&pair->before, LAST_STRIP_BIT)
                   : hb_strip_value(&pair->strip, row);
}
