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
    reader->has_pair = spills || reader->has_ahead;
    reader->pair = (HbStripPair){.strip = spill, .before = spills ? last : (HbStrip){0}};
    if (!reader->has_ahead) return;
    if (spills && (reader->ahead.q != spill.q || reader->ahead.r != spill.r)) return;
    reader->pair.strip = reader->ahead;
    reader->has_ahead = hb_next_strip(&reader->strips, &reader->ahead);
}

void hb_sides_start(HbSidesReader *reader, HbContext *context, const HbPacked *cells) {
    reader->here = (HbStripPairReader){.strips = hb_reader(context, cells)};
    reader->here.has_ahead = hb_next_strip(&reader->here.strips, &reader->here.ahead);
    advance_strip_pair(&reader->here);
    reader->east = reader->here;
}

HbStatus hb_sides_status(const HbSidesReader *reader) {
    HB_TRY(reader->here.strips.status);
    return reader->east.strips.status;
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

double hb_side_value(const HbSides *sides, int32_t bit, int32_t dir) {
    if (sides->own & hb_bit(bit)) return hb_strip_value(&sides->here.strip, bit);
    const HbStripPair *pair = dir == 2 ? &sides->here : &sides->east;
    const int32_t row = dir == 0 ? bit : bit - 1;
    return row < 0 ? hb_strip_value(&pair->before, LAST_STRIP_BIT)
                   : hb_strip_value(&pair->strip, row);
}
