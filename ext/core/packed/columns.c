#include "core/packed/columns.h"

static HbStatus advance_column_strip(HbColumnReader *reader) {
    if (hb_next_strip(&reader->strips, &reader->ahead)) return HB_OK;
    reader->ahead.q = HB_ENDLESS;
    return reader->strips.status;
}

HbStatus hb_columns_start(HbColumnReader *reader, HbContext *context, const HbPacked *packed) {
    *reader = (HbColumnReader){.ahead.q = HB_ENDLESS};
    if (!packed) return HB_OK;
    reader->strips = hb_reader(context, packed);
    return advance_column_strip(reader);
}

/* Writes the strip's runs from `out` on, and returns the position after them. With `extends`,
 * its first run lengthens the span before `out` instead. */
static HbRowSpan *write_strip_spans(const HbStrip *strip, bool extends, HbRowSpan *out) {
    const int32_t r = strip->r;
    uint64_t firsts = strip->bits & ~(strip->bits << 1);
    uint64_t lasts = strip->bits & ~(strip->bits >> 1);
    if (extends) {
        out[-1].last = r + hb_lowest_bit(lasts);
        firsts &= firsts - 1;
        lasts &= lasts - 1;
    }
    for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1)
        *out++ = (HbRowSpan){r + hb_lowest_bit(firsts), r + hb_lowest_bit(lasts)};
    return out;
}

HbStatus hb_read_column_runs(HbColumnReader *reader, int32_t q, HbRowSpans *spans) {
    HB_ASSERT(q <= reader->ahead.q);
    int32_t next_row = -HB_ENDLESS; /* after the last span */
    while (reader->ahead.q == q) {
        const HbStrip *strip = &reader->ahead;
        HB_TRY(HB_RESERVE(reader->strips.context, *spans, spans->count + HB_STRIP_CELLS / 2));
        const bool extends = next_row == strip->r && (strip->bits & 1);
        const HbRowSpan *end = write_strip_spans(strip, extends, spans->items + spans->count);
        spans->count = (size_t)(end - spans->items);
        next_row = end[-1].last + 1;
        HB_TRY(advance_column_strip(reader));
    }
    return HB_OK;
}

HbStatus hb_invert_spans(HbContext *context, HbRowSpans *spans, size_t start, HbRowSpan whole) {
    const size_t end = spans->count;
    spans->count = start;
    for (size_t i = start; i < end; i++) {
        const HbRowSpan span = spans->items[i];
        if (whole.first < span.first)
            spans->items[spans->count++] = (HbRowSpan){whole.first, span.first - 1};
        whole.first = span.last + 1;
        HB_TRY(hb_tick(context, 1));
    }
    if (whole.first <= whole.last) HB_PUSH(context, *spans, whole);
    return HB_OK;
}

/* Adds the walls of the next 64 rows, which come as a strip for each dir. */
static HbStatus read_wall_rows(HbColumnReader *reader, HbColumnWalls *walls) {
    HbContext *context = reader->strips.context;
    const int32_t q = reader->ahead.q;
    const int32_t r = reader->ahead.r;
    uint64_t bits[3] = {0};
    while (reader->ahead.q == q && reader->ahead.r == r) {
        bits[reader->ahead.dir] = reader->ahead.bits;
        HB_TRY(advance_column_strip(reader));
    }
    for (uint64_t rows = bits[0] | bits[1] | bits[2]; rows; rows &= rows - 1) {
        const int32_t bit = hb_lowest_bit(rows);
        if (bits[2] & hb_bit(bit)) HB_PUSH(context, walls->cuts, r + bit);
        for (int32_t dir = 1; dir >= 0; dir--)
            if (bits[dir] & hb_bit(bit)) HB_PUSH(context, walls->fences, 2 * (r + bit) - dir);
    }
    return HB_OK;
}

HbStatus hb_read_column_walls(HbColumnReader *reader, int32_t q, HbColumnWalls *walls) {
    walls->cuts.count = walls->fences.count = 0;
    while (reader->ahead.q < q)
        HB_TRY(advance_column_strip(reader));
    while (reader->ahead.q == q)
        HB_TRY(read_wall_rows(reader, walls));
    return HB_OK;
}
