/* The named tables and JSON arguments that one statement has read, so that it reads each once.
 * A cache is a list that starts as NULL, and never outlives its statement's run. */
#ifndef HB_BIND_CACHE_H
#define HB_BIND_CACHE_H

#include "bind/call/connection.h"

HbStatus hb_cached_json(HbCall *call, const HbParam *param, HbField text, HbSource **source);
HbStatus hb_cached_table(HbCall *call, const HbParam *param, HbField name, HbSource **source);

/* What this call used stays valid at least until the next call. */
void hb_cache_end_call(HbCall *call);

void hb_cache_free(HbCached **cache);

#endif
