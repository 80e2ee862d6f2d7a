#include "hextable/source.h"

HbStatus hb_read_map_chunk(HbStore *store, HbChunkCache *cache, int32_t layer, HbCell corner,
                           const HbMapChunk **chunk) {
    *chunk = NULL;
    if (!hb_in_range(corner)) return HB_OK;
    const HbReadChunk *read = NULL;
    HB_TRY(hb_read_chunk(store, cache, layer, hb_chunk_key(corner), &read));
    if (read->chunk.count) *chunk = &read->chunk.map;
    return HB_OK;
}

static size_t half_strip_size(const HbStrip *half) {
    return (size_t)hb_bit_count(half->bits) * hb_value_width(half->form);
}

static HbStatus join_like_halves(HbChunkCache *cache, const HbStrip *halves, HbStrip *strip) {
    const size_t sizes[2] = {half_strip_size(&halves[0]), half_strip_size(&halves[1])};
    void *memory = NULL;
    HB_TRY(hb_pool_take(cache->context, &cache->pool, sizes[0] + sizes[1], &memory));
    strip->values = memcpy(memory, halves[0].values, sizes[0]);
    memcpy((uint8_t *)memory + sizes[0], halves[1].values, sizes[1]);
    return HB_OK;
}

/* As bytes where they fit, since those take an eighth of the memory and searches are quicker. */
static HbStatus join_unlike_halves(HbChunkCache *cache, const HbStrip *halves, HbStrip *strip) {
    double by_bit[HB_STRIP_CELLS];
    hb_strip_values(&halves[0], UINT64_MAX, by_bit);
    hb_strip_values(&halves[1], UINT64_MAX, by_bit);
    bool are_bytes = true;
    for (uint64_t bits = strip->bits; bits; bits &= bits - 1) {
        const double value = by_bit[hb_lowest_bit(bits)];
        are_bytes = are_bytes && value >= 0 && value <= UINT8_MAX && (uint8_t)value == value;
    }
    strip->form = are_bytes ? HB_VALUES_U8 : HB_VALUES_F64;
    strip->base = 0;
    void *memory = NULL;
    HB_TRY(hb_pool_take(cache->context, &cache->pool, half_strip_size(strip), &memory));
    uint8_t *at = memory;
    strip->values = at;
    for (uint64_t bits = strip->bits; bits; bits &= bits - 1) {
        const double value = by_bit[hb_lowest_bit(bits)];
        at = are_bytes ? hb_store(at, (uint8_t)value, 1) : hb_store(at, hb_double_bits(value), 8);
    }
    return HB_OK;
}

HbStatus hb_read_layer_strip(HbStore *store, HbChunkCache *cache, int32_t layer, HbCell first,
                             HbStrip *strip) {
    HbStrip halves[2];
    for (int32_t i = 0; i < 2; i++) {
        const HbReadChunk *read = NULL;
        const int32_t shift = i * HB_CHUNK_SIDE;
        HB_TRY(hb_read_chunk(store, cache, layer, hb_chunk_key((HbCell){first.q, first.r + shift}),
                             &read));
        halves[i] = hb_chunk_strip(&read->chunk, hb_chunk_offset(first.q));
        halves[i].bits <<= shift;
    }
    *strip = halves[halves[0].bits ? 0 : 1];
    strip->q = (int32_t)first.q;
    strip->r = (int32_t)first.r;
    if (!halves[0].bits || !halves[1].bits) return HB_OK;
    strip->bits |= halves[1].bits;
    if (halves[0].form == halves[1].form && halves[0].base == halves[1].base)
        return join_like_halves(cache, halves, strip);
    return join_unlike_halves(cache, halves, strip);
}

static HbStatus read_cost_chunk(HbSource *source, int32_t q, int32_t r, const HbMapChunk **chunk) {
    HbCostSource *costs = (HbCostSource *)source;
    return hb_read_map_chunk(costs->store, &costs->cache, costs->store->declaration.cost_layer,
                             (HbCell){q, r}, chunk);
}

void hb_start_cost_source(HbCostSource *costs, HbStore *store, HbContext *context) {
    *costs = (HbCostSource){
        .source = {.packed.kind = HB_MAP, .read_chunk = read_cost_chunk, .index = &store->index},
        .store = store,
        .cache.context = context};
}
