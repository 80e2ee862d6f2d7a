#include "hextable/scan.h"

#include "core/packed/builder.h"

void hb_start_scan(HbScan *scan, HbScanBox box) {
    box.low = (HbCell){hb_max(box.low.q, -HB_COORD_MAX), hb_max(box.low.r, -HB_COORD_MAX)};
    box.high = (HbCell){hb_min(box.high.q, HB_COORD_MAX), hb_min(box.high.r, HB_COORD_MAX)};
    const bool is_empty = box.low.q > box.high.q || box.low.r > box.high.r;
    scan->box = box;
    scan->next_key =
        is_empty ? HB_CHUNK_KEY_END : hb_chunk_key(scan->is_backward ? box.high : box.low);
    scan->list.count = 0;
    scan->used = 0;
}

/* The bits for those of the 32 coordinates from `start` that lie from `low` to `high`. */
static uint32_t chunk_span(int64_t start, int64_t low, int64_t high) {
    return (uint32_t)hb_strip_rows(start, low, high);
}

/* Lists the chunk at `next_key`, which is in the box, and moves on to the next that may exist. */
static HbStatus list_next_chunk(HbScan *scan) {
    const int64_t key = scan->next_key;
    const HbReadChunk *read = NULL;
    HB_TRY(hb_borrow_chunk(scan->store, scan->layer, key, &read));
    const uint32_t used =
        read->chunk.used & chunk_span(hb_chunk_corner(key).q, scan->box.low.q, scan->box.high.q);
    const int64_t stored =
        scan->is_backward ? hb_min(read->last_stored, key - 1) : read->next_stored;
    if (used) HB_PUSH(scan->context, scan->list, (HbListedChunk){key, used});
    scan->used |= used;
    scan->next_key = HB_CHUNK_KEY_END;
    if (key == hb_chunk_key(scan->is_backward ? scan->box.low : scan->box.high)) return HB_OK;
    int64_t edited = 0;
    HB_TRY((scan->is_backward ? hb_edited_key_before : hb_edited_key_after)(&scan->store->edits,
                                                                            key, &edited));
    scan->next_key = scan->is_backward ? hb_max(edited, stored) : hb_min(edited, stored);
    return HB_OK;
}

/* Moves `next_key` on until it is in the box. False if it has passed the box. */
static bool enter_scan_box(HbScan *scan) {
    if (scan->next_key < 0 || scan->next_key == HB_CHUNK_KEY_END) return false;
    const HbCell low = hb_chunk_corner(hb_chunk_key(scan->box.low));
    const HbCell high = scan->box.high;
    HbCell corner = hb_chunk_corner(scan->next_key);
    if (scan->is_backward && corner.r < low.r) corner = (HbCell){corner.q - HB_CHUNK_SIDE, high.r};
    if (!scan->is_backward && corner.r > high.r) corner = (HbCell){corner.q + HB_CHUNK_SIDE, low.r};
    if (corner.q < low.q || corner.q > high.q) return false;
    scan->next_key = hb_chunk_key((HbCell){corner.q, hb_min(hb_max(corner.r, low.r), high.r)});
    return true;
}

/* Lists the next chunks that share their q. `used` stays 0 if there are none. */
static HbStatus list_chunks(HbScan *scan) {
    scan->list.count = scan->next_listed = 0;
    while (enter_scan_box(scan)) {
        if (scan->used &&
            hb_chunk_corner(scan->next_key).q != hb_chunk_corner(scan->list.items[0].key).q)
            break;
        HB_TRY(list_next_chunk(scan));
    }
    return HB_OK;
}

HbStatus hb_next_piece(HbScan *scan, HbStrip *piece, uint64_t *in_box) {
    for (*in_box = 0; !*in_box;) {
        if (scan->used && scan->next_listed == scan->list.count) {
            scan->used ^= 1U << hb_first_scanned(scan, scan->used);
            scan->next_listed = 0;
        }
        if (!scan->used) HB_TRY(list_chunks(scan));
        if (!scan->used) return HB_DONE;
        const int32_t dq = hb_first_scanned(scan, scan->used);
        const HbListedChunk listed = scan->list.items[scan->next_listed++];
        if (!(listed.used >> dq & 1)) continue;

        const HbReadChunk *read = NULL;
        HB_TRY(hb_borrow_chunk(scan->store, scan->layer, listed.key, &read));
        const HbCell corner = hb_chunk_corner(listed.key);
        *piece = hb_chunk_strip(&read->chunk, dq);
        piece->q = (int32_t)corner.q + dq;
        piece->r = (int32_t)corner.r;
        *in_box = piece->bits & chunk_span(corner.r, scan->box.low.r, scan->box.high.r);
    }
    return HB_OK;
}

HbStatus hb_pack_layer(HbStore *store, int32_t layer, HbScanBox box, HbContext *context,
                       HbPacked *packed) {
    HbScan scan = {.store = store, .context = context, .layer = layer};
    hb_start_scan(&scan, box);
    HbBuilder builder;
    hb_builder_start(&builder, context, layer == HB_CELL_LAYER ? HB_SET : HB_MAP);
    HbStrip piece;
    uint64_t in_box = 0;
    HbStatus status = HB_OK;
    while ((status = hb_next_piece(&scan, &piece, &in_box)) == HB_OK) {
        const int32_t shift = piece.r - hb_strip_start(piece.r);
        piece.r -= shift;
        piece.bits <<= shift;
        HB_TRY(hb_add_strip(&builder, &piece, in_box << shift));
    }
    if (status != HB_DONE) return status;
    hb_free(context, scan.list.items);
    return hb_builder_finish(&builder, packed);
}
