#include "bind/vtab/memo.h"

#include "bind/call/loan.h"
#include "bind/call/quirks.h"

/* A text or BLOB that has come as an argument. However many calls have it, it is kept once. */
struct HbMemoValue {
    HbField field; /* a copy, unless `is_bound` */
    bool is_bound;
    uint64_t loan; /* the number of the loan that it last came as, or 0 */
};

void hb_clear_memo(HbMemo *memo) {
    hb_context_close(&memo->context);
    *memo = (HbMemo){.context = memo->context, .was_used = memo->was_used};
}

/* Old entries are worth little until the calls are seen to go round. */
static bool memo_is_crowded(const HbMemo *memo, const HbMemoKey *key) {
    const uint64_t half = hb_memory_budget(&memo->context) / 2;
    uint64_t little = (uint64_t)16 << 20;
    for (int32_t i = 0; i < key->count; i++)
        little += key->fields[i].size;
    return memo->context.bytes > (memo->goes_round || half < little ? half : little);
}

/* Of both ends only, which in a packed value hold checksums. */
static int64_t hash_value_ends(HbField field) {
    const uint8_t *bytes = (const uint8_t *)field.bytes;
    const size_t size = field.size < 64 ? field.size : 64;
    const uint32_t head = hb_checksum(field.size, bytes, size);
    return (int64_t)((uint64_t)head << 32 | hb_checksum(head, bytes + field.size - size, size));
}

static inline bool is_same_value(const HbMemo *memo, HbMemoValue *value, HbField field) {
    if (!value || value->field.size != field.size) return false;
    if (value->is_bound) return value->field.bytes == field.bytes;
    const uint64_t loan = hb_loan_number((const HbConnection *)memo->context.host, field);
    if (loan && loan == value->loan) return true;
    if (memcmp(value->field.bytes, field.bytes, field.size) != 0) return false;
    value->loan = loan;
    return true;
}

/* Of two values with the same ends, only the later can be found again. */
static HbStatus find_memo_value(HbMemo *memo, const HbMemoKey *key, int32_t index) {
    HbConnection *connection = (HbConnection *)memo->context.host;
    HbField field = key->fields[index];
    HbMemoValue **value = &memo->last_values[index];
    const int64_t hash = hash_value_ends(field);
    *value = hb_hash_get(&memo->values, hash);
    if (is_same_value(memo, *value, field)) return HB_OK;
    const uint64_t loan = hb_loan_number(connection, field);
    *value = NULL;
    bool is_bound = key->bound >> index & 1;
    if (is_bound && !memo->was_used) memo->unconfirmed |= 1U << index;
    if (is_bound && memo->was_used)
        HB_TRY(hb_confirm_bound_blob(connection, key->values[index], &is_bound));
    if (!is_bound) HB_TRY(hb_copy_field(&memo->context, &field));
    void *memory = NULL;
    HB_TRY(hb_pool_take(&memo->context, &memo->pool, sizeof **value, &memory));
    *value = memory;
    **value = (HbMemoValue){field, is_bound, loan};
    return hb_hash_put(&memo->context, &memo->values, hash, memory);
}

/* `given` has the arguments' bytes where SQLite passed them. */
static inline HbStatus share_memo_values(HbMemo *memo, const HbMemoKey *key, const char **given) {
    for (uint32_t left = key->with_bytes; left; left &= left - 1) {
        const int32_t i = hb_lowest_bit(left);
        HbField *field = &key->fields[i];
        given[i] = field->bytes;
        if (!is_same_value(memo, memo->last_values[i], *field))
            HB_TRY(find_memo_value(memo, key, i));
        field->integer = 0; /* an address may be shorter than the union */
        field->bytes = memo->last_values[i]->field.bytes;
    }
    return HB_OK;
}

static int64_t hash_memo_key(const HbMemoKey *key) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < key->count; i++)
        hash = hb_mix(hash + key->fields[i].type) ^ (uint64_t)key->fields[i].integer;
    return (int64_t)hash;
}

static bool entry_is_for(const HbMemoEntry *entry, const HbMemoKey *key) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison) */
    return entry &&
           memcmp(entry->arguments, key->fields, (size_t)key->count * sizeof(HbField)) == 0;
}

static HbStatus add_memo_entry(HbMemo *memo, const HbMemoKey *key, const char **given,
                               HbMemoEntry **added) {
    if (memo_is_crowded(memo, key)) {
        hb_clear_memo(memo);
        for (uint32_t left = key->with_bytes; left; left &= left - 1)
            key->fields[hb_lowest_bit(left)].bytes = given[hb_lowest_bit(left)];
        HB_TRY(share_memo_values(memo, key, given));
    }
    const size_t size = (size_t)key->count * sizeof(HbField);
    void *memory = NULL;
    HB_TRY(hb_pool_take(&memo->context, &memo->pool, sizeof **added + size, &memory));
    *added = memory;
    **added = (HbMemoEntry){0};
    memcpy((*added)->arguments, key->fields, size);
    return hb_hash_put(&memo->context, &memo->entries, hash_memo_key(key), memory);
}

/* Most statements make one call, so its bound BLOBs are confirmed only when a second comes. */
static HbStatus confirm_first_call(HbMemo *memo, const HbMemoKey *key) {
    for (; memo->unconfirmed; memo->unconfirmed &= memo->unconfirmed - 1) {
        const int32_t i = hb_lowest_bit(memo->unconfirmed);
        bool is_bound =
            key->bound >> i & 1 && is_same_value(memo, memo->last_values[i], key->fields[i]);
        if (is_bound)
            HB_TRY(hb_confirm_bound_blob((HbConnection *)memo->context.host, key->values[i],
                                         &is_bound));
        if (!is_bound) hb_clear_memo(memo);
    }
    return HB_OK;
}

HbStatus hb_find_memo_entry(HbMemo *memo, const HbMemoKey *key, HbMemoEntry **entry) {
    const char *given[HB_MAX_PARAMS];
    HB_TRY(confirm_first_call(memo, key));
    HB_TRY(share_memo_values(memo, key, given));
    memo->was_used = true;
    *entry = memo->last ? memo->last->followed_by : NULL;
    if (!entry_is_for(*entry, key)) {
        *entry = hb_hash_get(&memo->entries, hash_memo_key(key));
        if (entry_is_for(*entry, key))
            memo->goes_round |= *entry != memo->last;
        else
            HB_TRY(add_memo_entry(memo, key, given, entry));
        if (memo->last) memo->last->followed_by = *entry;
    }
    memo->last = *entry;
    return HB_OK;
}
