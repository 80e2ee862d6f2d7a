/* Collects a set from cells that come in no sorted order but near one another, as in a sweep. It
 * gathers them into strips first, so that the builder has far less to sort. */
#ifndef HB_CORE_MARKER_H
#define HB_CORE_MARKER_H

#include "core/grid/wrap.h"
#include "core/packed/builder.h"

typedef struct HbMarkSlot {
    int32_t q, r;
    uint64_t bits;
} HbMarkSlot;

typedef struct HbMarker {
    HbContext *context;
    const HbWrap *wrap; /* NULL unless the world wraps */
    HbBuilder builder;
    HbMarkSlot *slots;
    size_t slot_count, evictions;
} HbMarker;

HbStatus hb_marker_start(HbMarker *marker, HbContext *context, const HbWrap *wrap);

/* The cell may come again. On a world that wraps it may be any copy; else it is in range. */
HbStatus hb_mark(HbMarker *marker, HbCell cell);

HbStatus hb_marker_finish(HbMarker *marker, HbPacked *set);

#endif
