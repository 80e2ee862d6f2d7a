/* Lists the part of a source that lies near a cell, at a cost that follows the smaller of the
 * two. */
#ifndef HB_CORE_NEARBY_H
#define HB_CORE_NEARBY_H

#include "core/sight/scene.h"

/* How many items a source has: 0 for NULL, and a guess for a table. */
int64_t hb_source_size(const HbSource *source);

/* At least the items whose cells have q and r from `low` to `high`. */
HbStatus hb_read_box(HbSource *source, HbCell low, HbCell high, HbPacked *packed);

/* At least the items whose cells lie within `radius`, which is at most HB_FARTHEST. `wrap` is NULL
 * unless the world wraps. A view without a source gives a value whose count is 0. */
HbStatus hb_read_around(HbView *view, const HbWrap *wrap, HbCell centre, int64_t radius,
                        HbPacked *packed);

/* Reads the items whose cells lie within a radius. On a world that wraps, an item comes once for
 * each of its nearest copies: those are all that a line to any nearest copy can meet. Afterwards,
 * `items.strips.status` says why it stopped. */
typedef struct HbCopyReader {
    HbItemReader items;
    const HbWrap *wrap; /* NULL unless the world wraps */
    HbCell centre;
    int64_t radius, copy_count;
    HbItem item;
    HbCopies copies; /* of that item */
} HbCopyReader;

HbCopyReader hb_copy_reader(const HbScene *scene, const HbPacked *packed, HbCell centre,
                            int64_t radius);
bool hb_next_item_copy(HbCopyReader *reader, HbItem *item);

#endif
