/* Sets that are made of other sets, and are read as locally as those are. Each lasts as long as its
 * context and its parts do. */
#ifndef HB_CORE_MERGED_H
#define HB_CORE_MERGED_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/grid/wrap.h"
#include "core/packed/view.h"

/* The union of one or more sets. It is packed if they all were and `is_wanted_whole`. */
HbStatus hb_merge_sets(HbContext *context, HbSource *const *sets, size_t count,
                       bool is_wanted_whole, HbSource **merged);

/* The windows of a folded set that earlier calls have worked out. Empty when zeroed, apart from
 * `owner`. */
struct HbFoldMemo {
    HbContext *owner;
    HbWrap wrap; /* of the first call; one with another wrap goes without */
    HbHash bits; /* by the id of a window's first cell */
    HbPool pool;
    HbTileMemo tiles;
};

/* The set's cells in a world that wraps, where a member within one world's width of the world
 * counts as its wrapped cell. Only the cells of the world may be looked up in it. */
HbStatus hb_fold_set(HbContext *context, const HbWrap *wrap, HbSource *set, HbSource **folded);

#endif
