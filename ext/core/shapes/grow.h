/* Growing and peeling a set. */
#ifndef HB_CORE_GROW_H
#define HB_CORE_GROW_H

#include "core/packed/packed.h"

/* All cells within `steps` of the set; negative steps peel that many layers off. */
HbStatus hb_grow_set(HbContext *context, const HbPacked *set, int64_t steps, HbPacked *result);

#endif
