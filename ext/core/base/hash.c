#include "core/base/hash.h"

#include "core/base/bits.h"

/* The key's slot, or the free one where it belongs. */
static HbHashSlot *hash_slot(const HbHash *hash, int64_t key) {
    const size_t mask = hash->capacity - 1;
    size_t index = (size_t)hb_mix((uint64_t)key) & mask;
    while (hash->slots[index].value && hash->slots[index].key != key)
        index = (index + 1) & mask;
    return &hash->slots[index];
}

void *hb_hash_get(const HbHash *hash, int64_t key) {
    return hash->count ? hash_slot(hash, key)->value : NULL;
}

static HbStatus grow_hash(HbContext *context, HbHash *hash) {
    HbHash grown = {.count = hash->count, .capacity = hash->capacity ? 2 * hash->capacity : 32};
    HB_TRY(HB_NEW(context, grown.slots, grown.capacity));
    for (size_t i = 0; i < hash->capacity; i++) {
        if (hash->slots[i].value) *hash_slot(&grown, hash->slots[i].key) = hash->slots[i];
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, hash->slots);
    *hash = grown;
    return HB_OK;
}

HbStatus hb_hash_put(HbContext *context, HbHash *hash, int64_t key, void *value) {
    if (hash->count >= hash->capacity / 8 * 5) HB_TRY(grow_hash(context, hash));
    HB_ASSERT(value);
    HbHashSlot *slot = hash_slot(hash, key);
    hash->count += !slot->value;
    *slot = (HbHashSlot){key, value};
    return HB_OK;
}
