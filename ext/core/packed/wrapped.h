/* Reads a set, map, edges or exits on a world that wraps, where only the items in the world count.
 *
 * For a cell in the world, a view gives the right answer as it is, except for an edge on the seam.
 * That lies in two places on the plane, one beside each of its cells, and may be stored at either:
 *
 *     d | a b c d | a        the edge between d and a
 */
#ifndef HB_CORE_WRAPPED_H
#define HB_CORE_WRAPPED_H

#include "core/grid/wrap.h"
#include "core/packed/view.h"

static inline bool hb_is_same_wrap(const HbWrap *a, const HbWrap *b) {
    return a->cols == b->cols && a->rows == b->rows && a->radius == b->radius &&
           a->layout == b->layout;
}

/* hb_view_get for any copy of a cell. An edge stored in both places has the lower material. */
HbStatus hb_wrapped_get(HbView *view, const HbWrap *wrap, HbCell cell, int32_t dir, bool *found,
                        double *value);

/* The set with each cell brought into the world. */
HbStatus hb_wrap_set(HbContext *context, const HbWrap *wrap, const HbPacked *set,
                     HbPacked *wrapped);

/* The set without its cells that are outside the world. */
HbStatus hb_clip_to_world(HbContext *context, const HbWrap *wrap, const HbPacked *set,
                          HbPacked *clipped);

#endif
