/* A coarser board whose cells are disks of one radius, which tile the plane. */
#ifndef HB_CORE_COARSE_H
#define HB_CORE_COARSE_H

#include "core/packed/packed.h"

HbCell hb_parent(HbCell cell, int64_t radius);
HbStatus hb_children(HbContext *context, HbCell coarse, int64_t radius, HbPacked *set);

#endif
