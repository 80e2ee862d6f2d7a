#include "hextable/edits.h"

HbStatus hb_add_edited_chunk(HbEdits *edits, int64_t key, const uint32_t *cells,
                             int32_t column_count, HbEditedChunk **added) {
    HbContext *context = &edits->context;
    HbEditedChunk *chunk = NULL;
    HB_TRY(hb_allocate_zeroed(context, &chunk, 1,
                              sizeof *chunk + (size_t)column_count * sizeof(HbEditList)));
    chunk->key = key;
    memcpy(chunk->cells, cells, sizeof chunk->cells);
    HB_TRY(HB_RESERVE(context, edits->keys, edits->keys.count + 1));
    HB_TRY(hb_hash_put(context, &edits->chunks, key, chunk));
    edits->keys.items[edits->keys.count++] = (HbPair){.key = (uint64_t)key};
    *added = chunk;
    return HB_OK;
}

/* How many of the sorted keys are at most this one. */
static size_t edited_keys_up_to(const HbEdits *edits, uint64_t key) {
    size_t low = 0;
    for (size_t high = edits->sorted_keys; low < high;) {
        const size_t middle = (low + high) / 2;
        if (edits->keys.items[middle].key <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

HbStatus hb_sort_edited_keys(HbEdits *edits) {
    /* Where reads and writes take turns, a few keys are new each time. */
    enum {
        MOST_INSERTED = 32
    };
    HbPair *keys = edits->keys.items;
    const size_t count = edits->keys.count;
    if (count - edits->sorted_keys > MOST_INSERTED) {
        /* A sort that is interrupted leaves its pairs in shreds, so it gets a copy. */
        HbPair *copy = NULL;
        HbContext scratch = hb_context(edits->context.host);
        HbStatus status = hb_resize(&scratch, &copy, count, sizeof *copy);
        if (status == HB_OK)
            status = hb_sort_pairs(&scratch, memcpy(copy, keys, count * sizeof *copy), count);
        if (status == HB_OK) memcpy(keys, copy, count * sizeof *copy);
        hb_context_close(&scratch);
        HB_TRY(status);
        edits->sorted_keys = count;
    }
    for (; edits->sorted_keys < count; edits->sorted_keys++) {
        const HbPair added = keys[edits->sorted_keys];
        const size_t at = edited_keys_up_to(edits, added.key);
        memmove(keys + at + 1, keys + at, (edits->sorted_keys - at) * sizeof *keys);
        keys[at] = added;
    }
    return HB_OK;
}

HbStatus hb_edited_key_after(HbEdits *edits, int64_t key, int64_t *next) {
    HB_TRY(hb_sort_edited_keys(edits));
    const size_t at = edited_keys_up_to(edits, (uint64_t)key);
    *next = at < edits->keys.count ? (int64_t)edits->keys.items[at].key : HB_CHUNK_KEY_END;
    return HB_OK;
}

HbStatus hb_edited_key_before(HbEdits *edits, int64_t key, int64_t *previous) {
    HB_TRY(hb_sort_edited_keys(edits));
    const size_t count = key > 0 ? edited_keys_up_to(edits, (uint64_t)key - 1) : 0;
    *previous = count ? (int64_t)edits->keys.items[count - 1].key : -1;
    return HB_OK;
}

void hb_apply_edits(const HbEditList *list, HbDraftChunk *draft) {
    for (size_t i = 0; i < list->count; i++) {
        const HbEdit edit = list->items[i];
        uint32_t *word = &draft->members[edit.position / HB_CHUNK_SIDE];
        const uint32_t bit = 1U << edit.position % HB_CHUNK_SIDE;
        *word = isnan(edit.value) ? *word & ~bit : *word | bit;
        draft->values[edit.position] = edit.value;
    }
}

void hb_forget_edits(HbEdits *edits) {
    hb_context_close(&edits->context);
    *edits = (HbEdits){.context = hb_context(edits->context.host)};
}
