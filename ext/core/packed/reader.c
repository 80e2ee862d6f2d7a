/* Decodes a packed value where it lies, one strip at a time. docs/formats.md gives every byte.
 *
 *     | header | block 0 | block 1 | block 2 | directory: first key, end and checksum of each |
 *               .'         `--------------.
 *              | entry | entry | entry ... |    about 192 bytes
 *                     .'       `-----------.
 *                    | tag | step | mask | values |
 *
 * An entry is one strip, or in a set a run of full strips. Its tag gives the form of the other
 * three parts, and its step leads from the key before to its own. So a block can be read only from
 * its start, and is short for that reason. To find a key, a binary search of the directory picks
 * the block. A block's checksum is tested when it is opened, so a call pays only for what it reads.
 *
 * Checksums catch accidents. The other checks keep forged bytes harmless: no read leaves the block,
 * keys ascend, cells are in range, values are legal, and members never outnumber the header's
 * count. The `take_` functions give false for bytes that break these rules. */
#include "core/packed/reader.h"

#include "core/packed/format.h"

#include <float.h>
#include <math.h>

static bool fail_damaged(HbReader *reader, const char *reason) {
    reader->status = HB_FAIL(reader->context, "the %s is damaged: %s",
                             hb_kind_name(reader->packed.kind), reason);
    return false;
}

static const uint8_t *directory_entry(const HbPacked *packed, uint32_t block) {
    return packed->bytes + packed->size -
           (size_t)(packed->block_count - block) * HB_DIRECTORY_ENTRY_SIZE;
}

static uint64_t block_key(const HbPacked *packed, uint32_t block) {
    return block < packed->block_count ? hb_load_u64(directory_entry(packed, block)) : HB_KEY_END;
}

static bool open_block(HbReader *reader) {
    const HbPacked *packed = &reader->packed;
    const uint32_t block = reader->next_block++;
    const uint8_t *entry = directory_entry(packed, block);
    const size_t start =
        block ? hb_load_u32(entry - HB_DIRECTORY_ENTRY_SIZE + HB_BLOCK_END_AT) : HB_HEADER_SIZE;
    const size_t end = hb_load_u32(entry + HB_BLOCK_END_AT);
    reader->key = block_key(packed, block);
    reader->key_limit = block_key(packed, block + 1);
    if (start >= end || end > (size_t)(directory_entry(packed, 0) - packed->bytes) ||
        reader->key >= reader->key_limit || reader->key_limit > HB_KEY_END)
        return fail_damaged(reader, "its directory is wrong");
    if (hb_load_u32(entry + HB_BLOCK_CHECKSUM_AT) !=
        hb_block_checksum(reader->key, reader->key_limit, packed->bytes + start, end - start))
        return fail_damaged(reader, "a checksum is wrong");
    reader->at = reader->block_start = packed->bytes + start;
    reader->block_end = packed->bytes + end;
    return true;
}

/* The next `size` bytes of the block, or NULL. */
static inline const uint8_t *take_bytes(HbReader *reader, size_t size) {
    if (size > (size_t)(reader->block_end - reader->at)) return NULL;
    reader->at += size;
    return reader->at - size;
}

/* Takes at most eight bytes, so the value is below 2^56 and adding it to a key cannot overflow. */
static inline bool take_varint(HbReader *reader, uint64_t *value) {
    *value = 0;
    for (int32_t shift = 0; shift < 56 && reader->at < reader->block_end; shift += 7) {
        const uint8_t byte = *reader->at++;
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return true;
    }
    return false;
}

static inline bool take_signed(HbReader *reader, int64_t *value) {
    uint64_t folded = 0;
    if (!take_varint(reader, &folded)) return false;
    *value = folded % 2 ? -(int64_t)(folded / 2) - 1 : (int64_t)(folded / 2);
    return true;
}

static inline bool take_key(HbReader *reader, HbKeyStep step) {
    /* The directory has given the key of a block's first entry. */
    if (reader->at == reader->block_start + 1) return step == HB_STEP_NEXT_LANE;
    uint64_t gap = 0;
    if (step == HB_STEP_NEXT_LANE) return ++reader->key < reader->key_limit;
    if (step != HB_STEP_NEXT_COLUMN && !take_varint(reader, &gap)) return false;
    if (step == HB_STEP_SAME_COLUMN) return (reader->key += gap + 2) < reader->key_limit;

    int64_t lane = 0;
    if (!take_signed(reader, &lane)) return false;
    lane += hb_key_lane(reader->key);
    const uint64_t column =
        (reader->key >> HB_LANE_BITS) + (step == HB_STEP_NEXT_COLUMN ? 1 : gap + 2);
    if (lane < 0 || lane >= 1 << HB_LANE_BITS || column > HB_KEY_END >> HB_LANE_BITS) return false;
    reader->key = column << HB_LANE_BITS | (uint64_t)lane;
    return reader->key < reader->key_limit;
}

static inline bool take_mask(HbReader *reader, int32_t form, uint64_t *bits) {
    if (form == HB_MASK_FULL) {
        *bits = UINT64_MAX;
        return reader->packed.kind != HB_SET ||
               (take_varint(reader, &reader->full_strips) &&
                reader->key + reader->full_strips < reader->key_limit);
    }
    const size_t size = form == HB_MASK_BITMAP ? 8
                        : form == HB_MASK_RUN  ? 2
                                               : (size_t)form - HB_MASK_LIST + 1;
    const uint8_t *bytes = take_bytes(reader, size);
    if (!bytes) return false;
    if (form == HB_MASK_BITMAP) {
        *bits = hb_load_u64(bytes);
        return *bits != 0;
    }
    *bits = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] >= HB_STRIP_CELLS || *bits >> bytes[i]) return false;
        *bits |= hb_bit(bytes[i]);
    }
    if (form == HB_MASK_RUN) *bits = hb_bit_span(bytes[0], bytes[1]);
    return true;
}

static inline bool take_values(HbReader *reader, int32_t form, HbStrip *strip) {
    strip->form = (HbValueForm)form;
    strip->base = 0;
    strip->values = NULL;
    if (reader->packed.kind == HB_SET) return form == HB_VALUES_SAME_WHOLE;
    if (form > HB_LAST_VALUE_FORM) return false;
    if (form == HB_VALUES_SAME_REAL) {
        const uint8_t *bytes = take_bytes(reader, 8);
        if (!bytes) return false;
        strip->base = hb_bits_double(hb_load_u64(bytes));
    } else if (hb_is_whole_form(strip->form)) {
        int64_t base = 0;
        if (!take_signed(reader, &base)) return false;
        strip->base = (double)base;
    }
    strip->values =
        take_bytes(reader, hb_value_width(strip->form) * (size_t)hb_bit_count(strip->bits));
    return strip->values != NULL;
}

/* Moves to the next entry, leaving its key in the reader. False at the end too. */
static inline bool take_entry(HbReader *reader, HbStrip *strip) {
    if (reader->at == reader->block_end &&
        (reader->next_block == reader->packed.block_count || !open_block(reader)))
        return false;
    const uint8_t tag = *reader->at++;
    return (take_key(reader, (HbKeyStep)(tag % 4)) &&
            take_mask(reader, (tag >> HB_MASK_SHIFT) % 8, &strip->bits) &&
            take_values(reader, tag >> HB_VALUE_SHIFT, strip)) ||
           fail_damaged(reader, "an entry is malformed");
}

static bool values_are_legal(HbKind kind, const HbStrip *strip) {
    const double low = kind == HB_MAP ? -DBL_MAX : 0;
    const double high = kind == HB_MAP ? DBL_MAX : kind == HB_EDGES ? HB_MATERIAL_MAX : HUGE_VAL;
    const bool whole = hb_is_whole_form(strip->form);
    if (!(strip->base >= low && strip->base <= high) || (kind == HB_EDGES && !whole)) return false;
    if (hb_value_width(strip->form) == 0 || (whole && kind != HB_EDGES)) return true;

    double values[HB_STRIP_CELLS];
    hb_strip_values(strip, UINT64_MAX, values);
    bool legal = true;
    for (uint64_t bits = strip->bits; bits; bits &= bits - 1)
        legal &= values[hb_lowest_bit(bits)] >= low && values[hb_lowest_bit(bits)] <= high;
    return legal;
}

/* Gives a strip its q, r and dir, and makes the checks that an entry passed over does not need. */
static inline bool finish_strip(HbReader *reader, HbStrip *strip) {
    const HbKind kind = reader->packed.kind;
    hb_locate_strip(kind, reader->key, strip);
    if (!hb_in_range((HbCell){strip->q, strip->r}) ||
        strip->r + hb_highest_bit(strip->bits) > HB_COORD_MAX)
        return fail_damaged(reader, "a cell is outside the coordinate range");
    return kind == HB_SET || values_are_legal(kind, strip) ||
           fail_damaged(reader, "a value is not legal");
}

HbReader hb_reader(HbContext *context, const HbPacked *packed) {
    return (HbReader){.status = hb_check_cells(context, packed->count),
                      .context = context,
                      .packed = *packed,
                      .unread = packed->count};
}

bool hb_next_strip(HbReader *reader, HbStrip *strip) {
    if (reader->status == HB_OK) reader->status = hb_tick(reader->context, 4);
    if (reader->status != HB_OK) return false;
    if (reader->full_strips) {
        reader->full_strips--;
        reader->key++;
        *strip = (HbStrip){.bits = UINT64_MAX};
    } else if (!take_entry(reader, strip)) {
        return reader->status == HB_OK && reader->unread != 0 && !reader->has_skipped &&
               fail_damaged(reader, "its count is wrong");
    }
    reader->unread -= hb_bit_count(strip->bits);
    if (reader->unread < 0) return fail_damaged(reader, "its count is wrong");
    return finish_strip(reader, strip);
}

/* The last block that starts at or before the key, or the first. */
static uint32_t find_block(const HbPacked *packed, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t count = packed->block_count; count > 1; count -= count / 2) {
        const uint32_t middle = low + count / 2;
        low = hb_load_u64(directory_entry(packed, middle)) <= key ? middle : low;
    }
    return low;
}

/* Puts a new reader at or before the key. If the bookmark is in the key's block, that block is not
 * checked again, and the reader goes on from the bookmark unless that is past the key. */
static void seek_key(HbReader *reader, const HbBookmark *mark, uint64_t key) {
    const HbPacked *packed = &reader->packed;
    if (!mark->at || key < block_key(packed, mark->block) ||
        key >= block_key(packed, mark->block + 1)) {
        reader->next_block = find_block(packed, key);
        return;
    }
    reader->next_block = mark->block + 1;
    reader->key_limit = block_key(packed, reader->next_block);
    reader->block_start = mark->block_start;
    reader->block_end = mark->block_end;
    reader->at = mark->key < key ? mark->at : mark->block_start;
    reader->key = reader->at == mark->block_start ? block_key(packed, mark->block) : mark->key;
}

/* A set of speckled cells is mostly one kind of entry: the next strip, as a bitmap. These have a
 * fixed size, so those below `key` are stepped over without decoding. */
static inline void skip_bitmaps(HbReader *reader, uint64_t key) {
    enum {
        TAG = HB_STEP_NEXT_LANE | HB_MASK_BITMAP << HB_MASK_SHIFT,
        SIZE = 9
    };
    if (reader->packed.kind != HB_SET) return;
    for (; reader->key + 1 < key && reader->block_end - reader->at > SIZE && *reader->at == TAG;
         reader->key++)
        reader->at += SIZE;
}

void hb_skip_towards(HbReader *reader, uint64_t key) {
    HB_ASSERT(key > reader->key);
    const HbPacked *packed = &reader->packed;
    reader->has_skipped = true;
    if (key >= reader->key_limit && reader->next_block < packed->block_count) {
        const uint32_t block = find_block(packed, key);
        if (block < reader->next_block || block_key(packed, block) < reader->key_limit) {
            (void)fail_damaged(reader, "its directory is wrong");
            return;
        }
        reader->next_block = block;
        reader->at = reader->block_end;
        reader->full_strips = 0;
        return;
    }
    const uint64_t between = key - reader->key - 1;
    const uint64_t passed = between < reader->full_strips ? between : reader->full_strips;
    reader->key += passed;
    reader->full_strips -= passed;
    skip_bitmaps(reader, key);
}

static HbBookmark bookmark_at(const HbReader *reader, const uint8_t *at) {
    return (HbBookmark){at, reader->block_start, reader->block_end, reader->next_block - 1,
                        reader->key};
}

HbStatus hb_find_strips(HbContext *context, const HbPacked *packed, HbBookmark *mark, int32_t q,
                        int32_t r, HbStrip *strips) {
    HB_ASSERT(r == hb_strip_start(r));
    const int32_t dirs = hb_kind_dirs(packed->kind);
    for (int32_t dir = 0; dir < dirs; dir++)
        strips[dir] = (HbStrip){.q = q, .r = r, .dir = dir};
    const uint64_t first = hb_strip_key(packed->kind, q, r, 0);
    const uint64_t last = first + (uint64_t)dirs - 1;

    HbReader reader = {.context = context, .packed = *packed};
    seek_key(&reader, mark, first);
    HbStrip strip;
    /* To the end of the first block, and into the next only if the wanted keys go on there. */
    while (reader.at != reader.block_end || !reader.at || reader.key_limit <= last) {
        if (!take_entry(&reader, &strip)) break;
        const uint64_t entry_key = reader.key;
        reader.key += reader.full_strips;
        reader.full_strips = 0;
        if (entry_key > last) {
            if (mark->block_start != reader.block_start)
                *mark = bookmark_at(&reader, reader.block_start);
            break;
        }
        if (reader.key < first) skip_bitmaps(&reader, first);
        *mark = bookmark_at(&reader, reader.at);
        if (reader.key < first) continue;
        /* A set's run of full strips may start earlier. */
        reader.key = entry_key > first ? entry_key : first;
        if (!finish_strip(&reader, &strip)) break;
        strips[strip.dir] = strip;
        if (reader.key == last) break;
    }
    return reader.status;
}
