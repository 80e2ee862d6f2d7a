#include "bind/vtab/memo.h"

#include "bind/call/loan.h"

/* A text or BLOB that has come as an argument. However many calls have it, it is kept once. */
struct HbMemoValue {
    HbField field; /* a copy, unless `is_bound` */
    bool is_bound;
    uint64_t loan; /* the number of the loan that it last came as, or 0 */
    int64_t number;
};

void hb_clear_memo(HbMemo *memo) {
    hb_context_close(&memo->context);
    *memo = (HbMemo){.context = memo->context};
}

/* Old entries are worth little until the calls are seen to go round. */
static bool memo_is_crowded(const HbMemo *memo) {
    const uint64_t half = hb_memory_budget(&memo->context) / 2;
    const uint64_t little = (uint64_t)16 << 20;
    return memo->context.bytes > (memo->goes_round || half < little ? half : little);
}

/* Of both ends only, which in a packed value hold checksums. */
static int64_t hash_value_ends(HbField field) {
    const uint8_t *bytes = (const uint8_t *)field.bytes;
    const size_t size = field.size < 64 ? field.size : 64;
    const uint32_t head = hb_checksum(field.size, bytes, size);
    return (int64_t)((uint64_t)head << 32 | hb_checksum(head, bytes + field.size - size, size));
}

static bool is_same_value(const HbMemo *memo, HbMemoValue *value, HbField field, bool is_bound) {
    if (!value || value->field.size != field.size || value->is_bound != is_bound) return false;
    if (is_bound) return value->field.bytes == field.bytes;
    const uint64_t loan = hb_loan_number((const HbConnection *)memo->context.host, field);
    if (loan && loan == value->loan) return true;
    if (memcmp(value->field.bytes, field.bytes, field.size) != 0) return false;
    value->loan = loan;
    return true;
}

/* NULL if it has not come before, or another with the same ends has come since. */
static HbMemoValue *find_memo_value(HbMemo *memo, int32_t index, HbField field, bool is_bound) {
    HbMemoValue *last = memo->last_values[index];
    if (is_same_value(memo, last, field, is_bound)) return last;
    HbMemoValue *value = hb_hash_get(&memo->values, hash_value_ends(field));
    return value != last && is_same_value(memo, value, field, is_bound) ? value : NULL;
}

static HbStatus add_memo_value(HbMemo *memo, HbField field, bool is_bound, HbMemoValue **added) {
    const int64_t hash = hash_value_ends(field);
    const uint64_t loan = hb_loan_number((const HbConnection *)memo->context.host, field);
    if (!is_bound) HB_TRY(hb_copy_field(&memo->context, &field));
    void *memory = NULL;
    HB_TRY(hb_pool_take(&memo->context, &memo->pool, sizeof **added, &memory));
    *added = memory;
    **added = (HbMemoValue){field, is_bound, loan, ++memo->value_count};
    return hb_hash_put(&memo->context, &memo->values, hash, memory);
}

static HbField value_as_number(HbField field, const HbMemoValue *value) {
    return (HbField){.type = field.type, .integer = value ? value->number : 0};
}

static int64_t hash_numbered_arguments(const HbField *numbered, int32_t count) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < count; i++)
        hash = hb_mix(hash + numbered[i].type) ^ (uint64_t)numbered[i].integer;
    return (int64_t)hash;
}

static bool entry_is_for(const HbMemoEntry *entry, const HbField *numbered, int32_t count) {
    for (int32_t i = 0; entry && i < count; i++)
        if (entry->arguments[i].integer != numbered[i].integer ||
            entry->arguments[i].type != numbered[i].type)
            return false;
    return entry != NULL;
}

static HbMemoEntry *find_known_entry(const HbMemo *memo, const HbField *numbered, int32_t count) {
    if (memo->last && entry_is_for(memo->last->followed_by, numbered, count))
        return memo->last->followed_by;
    HbMemoEntry *entry = hb_hash_get(&memo->entries, hash_numbered_arguments(numbered, count));
    return entry_is_for(entry, numbered, count) ? entry : NULL;
}

static HbStatus add_memo_entry(HbMemo *memo, const HbField *arguments, int32_t count,
                               uint32_t bound, HbField *numbered, HbMemoEntry **added) {
    const bool forgets = memo_is_crowded(memo);
    if (forgets) hb_clear_memo(memo);
    for (int32_t i = 0; i < count; i++) {
        if (!hb_has_bytes(arguments[i]) || (numbered[i].integer && !forgets)) continue;
        HB_TRY(add_memo_value(memo, arguments[i], bound >> i & 1, &memo->last_values[i]));
        numbered[i] = value_as_number(arguments[i], memo->last_values[i]);
    }
    const size_t size = (size_t)count * sizeof *numbered;
    void *memory = NULL;
    HB_TRY(hb_pool_take(&memo->context, &memo->pool, sizeof **added + size, &memory));
    *added = memory;
    **added = (HbMemoEntry){0};
    memcpy((*added)->arguments, numbered, size);
    return hb_hash_put(&memo->context, &memo->entries, hash_numbered_arguments(numbered, count),
                       memory);
}

HbStatus hb_find_memo_entry(HbMemo *memo, HbField *arguments, int32_t count, uint32_t bound,
                            HbMemoEntry **entry) {
    HbField numbered[HB_MAX_PARAMS];
    for (int32_t i = 0; i < count; i++) {
        numbered[i] = arguments[i];
        if (!hb_has_bytes(arguments[i])) continue;
        memo->last_values[i] = find_memo_value(memo, i, arguments[i], bound >> i & 1);
        numbered[i] = value_as_number(arguments[i], memo->last_values[i]);
    }
    *entry = find_known_entry(memo, numbered, count);
    if (*entry)
        memo->goes_round |= *entry != memo->last;
    else
        HB_TRY(add_memo_entry(memo, arguments, count, bound, numbered, entry));
    if (memo->last) memo->last->followed_by = *entry;
    memo->last = *entry;
    for (int32_t i = 0; i < count; i++)
        if (hb_has_bytes(arguments[i])) arguments[i].bytes = memo->last_values[i]->field.bytes;
    return HB_OK;
}
