/* A layer of a hextable in the forms that the core reads. */
#ifndef HB_HEXTABLE_SOURCE_H
#define HB_HEXTABLE_SOURCE_H

#include "hextable/store.h"

/* As HbSource's `read_chunk`. */
HbStatus hb_read_map_chunk(HbStore *store, HbChunkCache *cache, int32_t layer, HbCell corner,
                           const HbMapChunk **chunk);

/* The strip that starts at this cell, from the two chunks that it crosses. Its values are in the
 * cache's memory. */
HbStatus hb_read_layer_strip(HbStore *store, HbChunkCache *cache, int32_t layer, HbCell first,
                             HbStrip *strip);

/* The `cost` column and the index's rows, as index.h takes them. */
typedef struct HbCostSource {
    HbSource source; /* first, so that its callback has the rest */
    HbStore *store;
    HbChunkCache cache;
} HbCostSource;

/* The chunks that it reads stay in `context`, whose host is the store's. */
void hb_start_cost_source(HbCostSource *costs, HbStore *store, HbContext *context);

#endif
