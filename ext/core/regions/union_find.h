/* Groups of numbered items, by union-find. parents[item] is an earlier item of its group, or the
 * item itself if it is the group's first, its root. So item 0 is always a root. */
#ifndef HB_CORE_UNION_FIND_H
#define HB_CORE_UNION_FIND_H

#include "core/base/context.h"

enum {
    HB_ITEMS_PER_TICK = 4096
};

/* Puts each of the items from `start` up to `end` in a group of its own. */
static inline HbStatus hb_make_roots(HbContext *context, uint32_t *parents, size_t start,
                                     size_t end) {
    for (size_t item = start; item < end; item++) {
        parents[item] = (uint32_t)item;
        if (item % HB_ITEMS_PER_TICK == 0) HB_TRY(hb_tick(context, HB_ITEMS_PER_TICK));
    }
    return HB_OK;
}

static inline uint32_t hb_find_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

/* Nearly every item is within two steps of its root; taking those blindly saves branches. */
static inline void hb_unite(uint32_t *parents, uint32_t a, uint32_t b) {
    const uint32_t root_a = hb_find_root(parents, parents[parents[a]]);
    const uint32_t root_b = hb_find_root(parents, parents[parents[b]]);
    const uint32_t root = root_a < root_b ? root_a : root_b;
    parents[root_a] = parents[root_b] = parents[a] = parents[b] = root;
}

/* Replaces each parent by the number of its group: 0 for that of item 0, and then from 1 to
 * `*last_group` in the order of their roots. */
static inline HbStatus hb_number_groups(HbContext *context, uint32_t *parents, size_t count,
                                        uint32_t *last_group) {
    uint32_t group = 0;
    for (size_t item = 1; item < count; item++) {
        /* An item's parent comes before it, so has its number already. */
        parents[item] = parents[item] == item ? ++group : parents[parents[item]];
        if (item % HB_ITEMS_PER_TICK == 0) HB_TRY(hb_tick(context, HB_ITEMS_PER_TICK));
    }
    *last_group = group;
    return HB_OK;
}

#endif
