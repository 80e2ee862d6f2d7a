/* Turns strips into sorted items and runs. */
#include "core/packed/reader.h"

HbItemReader hb_item_reader(HbContext *context, const HbPacked *packed) {
    return (HbItemReader){.strips = hb_reader(context, packed)};
}

/* Gathers the strips of every dir at the next (q, r). */
static bool read_item_group(HbItemReader *reader) {
    if (!reader->has_ahead && !hb_next_strip(&reader->strips, &reader->ahead)) return false;
    reader->group_size = 0;
    do {
        reader->group[reader->group_size++] = reader->ahead;
        reader->rows_left |= reader->ahead.bits;
        reader->has_ahead = hb_next_strip(&reader->strips, &reader->ahead);
    } while (reader->has_ahead && reader->ahead.q == reader->group[0].q &&
             reader->ahead.r == reader->group[0].r);
    if (reader->strips.status == HB_OK)
        reader->strips.status = hb_tick(reader->strips.context, hb_bit_count(reader->rows_left));
    return reader->strips.status == HB_OK;
}

bool hb_next_item(HbItemReader *reader, HbItem *item) {
    while (reader->rows_left || read_item_group(reader)) {
        const int32_t bit = hb_lowest_bit(reader->rows_left);
        const HbStrip *strip = &reader->group[reader->next_in_group++];
        if (reader->next_in_group == reader->group_size) {
            reader->next_in_group = 0;
            reader->rows_left &= reader->rows_left - 1;
        }
        if (!(strip->bits >> bit & 1)) continue;
        const double value = reader->strips.packed.kind == HB_SET ? 0 : hb_strip_value(strip, bit);
        *item = (HbItem){{strip->q, strip->r + bit}, strip->dir, value};
        return true;
    }
    return false;
}

HbRunReader hb_run_reader(HbContext *context, const HbPacked *set) {
    HB_ASSERT(hb_kind_dirs(set->kind) == 1);
    return (HbRunReader){.strips = hb_reader(context, set)};
}

/* Clears the lowest run of bits, and returns its last bit. */
static int32_t take_lowest_run(uint64_t *bits) {
    /* Adding the lowest bit carries through its run, and sets the bit after it. */
    const uint64_t carried = *bits + (*bits & (0 - *bits));
    const int32_t last = carried ? hb_lowest_bit(carried) - 1 : HB_STRIP_CELLS - 1;
    *bits &= carried;
    return last;
}

bool hb_next_run(HbRunReader *reader, HbRun *run) {
    HbStrip *strip = &reader->strip;
    if (!strip->bits && !hb_next_strip(&reader->strips, strip)) return false;
    run->q = strip->q;
    run->first = strip->r + hb_lowest_bit(strip->bits);
    do {
        run->last = strip->r + take_lowest_run(&strip->bits);
    } while (run->last == strip->r + HB_STRIP_CELLS - 1 && hb_next_strip(&reader->strips, strip) &&
             strip->q == run->q && strip->r == run->last + 1 && strip->bits % 2);
    return reader->strips.status == HB_OK;
}

HbStatus hb_read_runs(HbContext *context, const HbPacked *set, HbRuns *runs) {
    *runs = (HbRuns){0};
    HbRunReader reader = hb_run_reader(context, set);
    HbRun run;
    while (hb_next_run(&reader, &run))
        HB_PUSH(context, *runs, run);
    return reader.strips.status;
}
