/* A hash table from 64-bit keys, such as cell ids, to pointers. */
#ifndef HB_CORE_HASH_H
#define HB_CORE_HASH_H

#include "core/base/context.h"

typedef struct HbHashSlot {
    int64_t key;
    void *value; /* NULL in a free slot */
} HbHashSlot;

/* Empty when zeroed. */
typedef struct HbHash {
    HbHashSlot *slots;
    size_t count, capacity;
} HbHash;

/* NULL if the key is absent. */
void *hb_hash_get(const HbHash *hash, int64_t key);

/* Adds the key, or replaces its value. The value is not NULL. */
HbStatus hb_hash_put(HbContext *context, HbHash *hash, int64_t key, void *value);

#endif
