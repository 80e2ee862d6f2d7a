/* Goes through the members of one layer within a box, by q and then r, or the other way round.
 *
 * That order crosses each chunk 32 times. So a scan first lists the chunks that share their q, and
 * then goes down the list once for each dq, handing out a piece of each:
 *
 *       dq 0  1  2 ...
 *        +--+--+--+---+
 *        |1 |3 |5 |   |   a chunk
 *        +--+--+--+---+
 *        |2 |4 |6 |   |   the next by r
 *        +--+--+--+---+
 */
#ifndef HB_HEXTABLE_SCAN_H
#define HB_HEXTABLE_SCAN_H

#include "core/packed/packed.h"
#include "hextable/store.h"

typedef struct HbScanBox {
    HbCell low, high; /* both included */
} HbScanBox;

typedef struct HbListedChunk {
    int64_t key;
    uint32_t used; /* as in HbChunk, but only within the box */
} HbListedChunk;

typedef struct HbScan {
    HbStore *store;
    HbContext *context; /* owns the list */
    int32_t layer;
    bool is_backward;
    HbScanBox box;
    int64_t next_key; /* where the next list starts; out of range at the end */
    HB_ARRAY(HbListedChunk) list;
    uint32_t used; /* the dq that are left for this list, the current one among them */
    size_t next_listed;
} HbScan;

/* The scan starts zeroed, apart from its first four fields, and can be started again. The box
 * may be empty, or reach outside the coordinate range. */
void hb_start_scan(HbScan *scan, HbScanBox box);

/* Which of these bits comes first in the scan's order. */
static inline int32_t hb_first_scanned(const HbScan *scan, uint64_t bits) {
    return scan->is_backward ? hb_highest_bit(bits) : hb_lowest_bit(bits);
}

/* The next members of one q and one chunk, or HB_DONE. Bit i stands for row piece->r + i, where
 * `r` is the chunk's corner. The values are borrowed from the store (hb_borrow_chunk). */
HbStatus hb_next_piece(HbScan *scan, HbStrip *piece, uint64_t *in_box);

/* Packs all of them, as a set for the layer of cells and otherwise as a map. */
HbStatus hb_pack_layer(HbStore *store, int32_t layer, HbScanBox box, HbContext *context,
                       HbPacked *packed);

#endif
