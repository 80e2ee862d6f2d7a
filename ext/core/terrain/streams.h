/* What follows from drainage: the network of streams, and the watersheds above given cells. */
#ifndef HB_CORE_STREAMS_H
#define HB_CORE_STREAMS_H

#include "core/terrain/flow.h"

typedef struct HbStreamState HbStreamState;

typedef struct HbStreams {
    HbDrainage drainage;
    HbStreamState *states; /* one for every cell */
} HbStreams;

typedef struct HbStreamCell {
    HbCell cell;
    double flow;
    int32_t dir, strahler;
    uint32_t link;
} HbStreamCell;

/* Once it has rained on `drainage`. The streams are the cells with at least that flow. */
HbStatus hb_order_streams(HbStreams *streams, double least_flow);

/* The cells come sorted, and then HB_DONE. */
HbStatus hb_streams_next(HbStreams *streams, HbStreamCell *stream);

typedef struct HbWatersheds {
    HbDrainage drainage; /* whose water ends at the mouths, and whose cells are not filled */
    bool *is_mouth;
} HbWatersheds;

typedef struct HbWatershedCell {
    HbCell cell, mouth;
    double above;
} HbWatershedCell;

/* The mouths do not change where water goes; `outlets` do, and may be NULL. */
HbStatus hb_watersheds_start(HbWatersheds *watersheds, HbContext *context, const HbWrap *wrap,
                             const HbPacked *heights, const HbPacked *mouths,
                             const HbPacked *outlets);

/* The cells whose water meets a mouth come sorted, and then HB_DONE. */
HbStatus hb_watersheds_next(HbWatersheds *watersheds, HbWatershedCell *found);

#endif
