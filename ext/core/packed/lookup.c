#include "core/packed/lookup.h"

#include "core/base/short_text.h"
#include "core/packed/builder.h"
#include "core/packed/format.h"

#include <math.h>

/* Codes -----------------------------------------------------------------------------------------*/

HbCodeText hb_integer_code(int64_t code) {
    char digits[20];
    size_t count = 0;
    uint64_t left = code < 0 ? 0 - (uint64_t)code : (uint64_t)code;
    do {
        digits[count++] = (char)('0' + left % 10);
        left /= 10;
    } while (left);
    HbCodeText spelt = {"-"};
    for (size_t at = code < 0; count; at++)
        spelt.text[at] = digits[--count];
    return spelt;
}

HbCodeText hb_real_code(double code) {
    if (fabs(code) < 0x1p63 && code == floor(code)) return hb_integer_code((int64_t)code);
    HbCodeText spelt = {""};
    memcpy(spelt.text, hb_real_text(code).text, sizeof spelt.text - 1);
    return spelt;
}

static uint64_t hash_code_text(const char *text, size_t size) {
    return hb_checksum(0, (const uint8_t *)text, size);
}

HbStatus hb_add_code(HbContext *context, HbLookup *lookup, const char *text, size_t size,
                     double value) {
    HB_PUSH(context, lookup->codes,
            (HbCode){hash_code_text(text, size), lookup->texts.count, size, value});
    HB_TRY(hb_append(context, &lookup->texts, text, size));
    HB_TRY(hb_append(context, &lookup->texts, "", 1));
    return hb_tick(context, 16);
}

double hb_look_up_text(const HbLookup *lookup, const char *text, size_t size) {
    const uint64_t hash = hash_code_text(text, size);
    const HbCode *codes = lookup->codes.items;
    size_t low = 0;
    for (size_t high = lookup->codes.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (codes[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < lookup->codes.count && codes[low].hash == hash; low++)
        if (codes[low].size == size &&
            memcmp(lookup->texts.items + codes[low].start, text, size) == 0)
            return codes[low].value;
    return NAN;
}

static double look_up_spelt(const HbLookup *lookup, HbCodeText code) {
    return hb_look_up_text(lookup, code.text, strlen(code.text));
}

double hb_look_up_integer(const HbLookup *lookup, int64_t code) {
    return (uint64_t)code < HB_SMALL_CODES ? lookup->small[code]
                                           : look_up_spelt(lookup, hb_integer_code(code));
}

double hb_look_up_real(const HbLookup *lookup, double code) {
    const bool is_small = code >= 0 && code < HB_SMALL_CODES && (uint8_t)code == code;
    return is_small ? lookup->small[(uint8_t)code] : look_up_spelt(lookup, hb_real_code(code));
}

static HbStatus sort_codes(HbContext *context, HbLookup *lookup) {
    const size_t count = lookup->codes.count;
    HbPair *order = NULL;
    HbCode *sorted = NULL;
    HB_TRY(HB_NEW(context, order, count));
    HB_TRY(HB_NEW(context, sorted, count));
    for (size_t i = 0; i < count; i++)
        order[count - 1 - i] = (HbPair){lookup->codes.items[i].hash, i};
    HB_TRY(hb_sort_pairs(context, order, count));
    for (size_t i = 0; i < count; i++)
        sorted[i] = lookup->codes.items[order[i].value];
    hb_free(context, order);
    hb_free(context, lookup->codes.items);
    lookup->codes.items = sorted;
    lookup->codes.capacity = count;
    return HB_OK;
}

HbStatus hb_finish_lookup(HbContext *context, HbLookup *lookup) {
    HB_TRY(sort_codes(context, lookup));
    lookup->least = INFINITY;
    lookup->gives_bytes = true;
    for (size_t i = 0; i < lookup->codes.count; i++) {
        const double value = lookup->codes.items[i].value;
        if (isnan(value)) continue;
        lookup->least = fmin(lookup->least, value);
        lookup->gives_bytes &= value >= 0 && value <= UINT8_MAX && (uint8_t)value == value;
    }
    if (isinf(lookup->least)) lookup->least = 0;
    for (int64_t code = 0; code < HB_SMALL_CODES; code++)
        lookup->small[code] = look_up_spelt(lookup, hb_integer_code(code));
    return HB_OK;
}

HbStatus hb_copy_lookup(HbContext *context, const HbLookup *lookup, HbLookup **copy) {
    const size_t codes_size = lookup->codes.count * sizeof(HbCode);
    *copy = NULL;
    HB_TRY(hb_resize(context, copy, sizeof **copy + codes_size + lookup->texts.count, 1));
    **copy = *lookup;
    if (!codes_size) return HB_OK;
    char *rest = (char *)(*copy + 1);
    (*copy)->codes.items = memcpy(rest, lookup->codes.items, codes_size);
    (*copy)->texts.items = memcpy(rest + codes_size, lookup->texts.items, lookup->texts.count);
    return HB_OK;
}

/* A map of codes as a source --------------------------------------------------------------------*/

static HbValueForm looked_up_form(const HbLookedUp *looked_up) {
    if (looked_up->source.packed.kind == HB_SET) return HB_VALUES_SAME_WHOLE;
    return looked_up->lookup->gives_bytes ? HB_VALUES_U8 : HB_VALUES_F64;
}

/* The strip that these codes give. Its values are written at `room`, which has enough. */
static HbStrip look_up_strip(const HbLookedUp *looked_up, const HbStrip *codes, uint8_t *room) {
    const HbLookup *lookup = looked_up->lookup;
    HbStrip strip = {codes->q, codes->r, 0, looked_up_form(looked_up), codes->bits, 0, room};
    if (!lookup) return strip;
    const bool are_bytes = codes->form == HB_VALUES_U8 && fabs(codes->base) < HB_WHOLE_MAX;
    const int64_t base = are_bytes ? (int64_t)codes->base : 0;
    const uint8_t *bytes = codes->values;
    double by_bit[HB_STRIP_CELLS];
    if (!are_bytes) hb_strip_values(codes, UINT64_MAX, by_bit);
    for (uint64_t bits = codes->bits; bits; bits &= bits - 1) {
        const double value = are_bytes ? hb_look_up_integer(lookup, base + *bytes++)
                                       : hb_look_up_real(lookup, by_bit[hb_lowest_bit(bits)]);
        if (isnan(value))
            strip.bits ^= bits & (0 - bits);
        else if (strip.form == HB_VALUES_U8)
            *room++ = (uint8_t)value;
        else if (strip.form == HB_VALUES_F64)
            room = hb_store(room, hb_double_bits(value), 8);
    }
    return strip;
}

static HbStatus look_up_packed(const HbLookedUp *looked_up, HbContext *context,
                               const HbPacked *codes, HbPacked *packed) {
    HbBuilder builder;
    hb_builder_start(&builder, context, looked_up->source.packed.kind);
    HbReader reader = hb_reader(context, codes);
    for (HbStrip strip; hb_next_strip(&reader, &strip);) {
        uint8_t room[8 * HB_STRIP_CELLS];
        strip = look_up_strip(looked_up, &strip, room);
        if (strip.bits) HB_TRY(hb_add_strip(&builder, &strip, UINT64_MAX));
    }
    HB_TRY(reader.status);
    return hb_builder_finish(&builder, packed);
}

static HbStatus look_up_box(HbSource *source, HbCell low, HbCell high, HbPacked *packed) {
    const HbLookedUp *looked_up = (HbLookedUp *)source;
    HbPacked codes;
    HB_TRY(looked_up->codes->read_box(looked_up->codes, low, high, &codes));
    return look_up_packed(looked_up, looked_up->caller, &codes, packed);
}

/* Room for `size` bytes, and after them for so many values. */
static HbStatus take_looked_up_room(HbLookedUp *looked_up, size_t size, int32_t count,
                                    void **memory) {
    return hb_pool_take(looked_up->owner, &looked_up->pool,
                        size + (size_t)count * hb_value_width(looked_up_form(looked_up)), memory);
}

static HbStatus look_up_window(HbSource *source, int32_t q, int32_t r, HbRowSpan expected,
                               HbStrip *strips) {
    HbLookedUp *looked_up = (HbLookedUp *)source;
    const int64_t id = hb_cell_id((HbCell){q, r});
    HbStrip *known = hb_hash_get(&looked_up->strips, id);
    if (!known) {
        HbStrip codes;
        void *memory = NULL;
        HB_TRY(looked_up->codes->read_window(looked_up->codes, q, r, expected, &codes));
        HB_TRY(take_looked_up_room(looked_up, sizeof *known, hb_bit_count(codes.bits), &memory));
        known = memory;
        *known = look_up_strip(looked_up, &codes, (uint8_t *)(known + 1));
        HB_TRY(hb_hash_put(looked_up->owner, &looked_up->strips, id, known));
    }
    *strips = *known;
    return HB_OK;
}

static HbStatus look_up_chunk(HbSource *source, int32_t q, int32_t r, const HbMapChunk **chunk) {
    HbLookedUp *looked_up = (HbLookedUp *)source;
    const int64_t id = hb_cell_id((HbCell){q, r});
    *chunk = hb_hash_get(&looked_up->chunks, id);
    if (*chunk) return HB_OK;
    const HbMapChunk *codes = NULL;
    HB_TRY(looked_up->codes->read_chunk(looked_up->codes, q, r, &codes));
    if (!codes) return HB_OK;

    void *memory = NULL;
    HB_TRY(take_looked_up_room(looked_up, sizeof **chunk, HB_CHUNK_SIDE * HB_CHUNK_SIDE, &memory));
    HbMapChunk *made = memory;
    uint8_t *room = (uint8_t *)(made + 1);
    *made = (HbMapChunk){.form = looked_up_form(looked_up), .values = room};
    HbStrip column = {.form = codes->form, .base = codes->base, .values = codes->values};
    for (size_t dq = 0; dq < HB_CHUNK_SIDE; dq++) {
        column.bits = codes->members[dq];
        made->members[dq] = (uint32_t)look_up_strip(looked_up, &column, room).bits;
        room += (size_t)hb_bit_count(made->members[dq]) * hb_value_width(made->form);
        const size_t passed = (size_t)hb_bit_count(column.bits) * hb_value_width(column.form);
        if (passed) column.values += passed;
    }
    *chunk = made;
    return hb_hash_put(looked_up->owner, &looked_up->chunks, id, made);
}

HbStatus hb_start_looking_up(HbLookedUp *looked_up, HbKind kind) {
    const HbSource *codes = looked_up->codes;
    HbSource *source = &looked_up->source;
    *source = (HbSource){.packed.kind = kind};
    if (!codes->read_window)
        return look_up_packed(looked_up, looked_up->owner, &codes->packed, &source->packed);
    source->read_window = look_up_window;
    source->read_box = look_up_box;
    if (kind == HB_MAP && codes->read_chunk) source->read_chunk = look_up_chunk;
    return HB_OK;
}
