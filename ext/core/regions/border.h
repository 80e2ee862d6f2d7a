/* The edges between a set and the rest of the world. */
#ifndef HB_CORE_BORDER_H
#define HB_CORE_BORDER_H

#include "core/grid/wrap.h"
#include "core/packed/packed.h"

/* Each has material 1. The set is wrapped first, and an edge on the seam is named by a cell in the
 * world. */
HbStatus hb_border(HbContext *context, const HbWrap *wrap, const HbPacked *set, HbPacked *border);

#endif
