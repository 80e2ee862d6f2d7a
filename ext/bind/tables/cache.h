/* The named tables and JSON arguments that one statement has read, so that it reads each once.
 * A cache is a list that starts as NULL, and never outlives its statement's run. */
#ifndef HB_BIND_CACHE_H
#define HB_BIND_CACHE_H

#include "bind/tables/named_table.h"

/* Makes something of a text, in blocks of `owner`. The text lasts as long as those do. */
typedef HbStatus (*HbParser)(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                             void **parsed);

/* Runs the parser, unless it has been run on this text for a parameter of the same kind. */
HbStatus hb_cached_parse(HbCall *call, const HbParam *param, HbField text, HbParser parser,
                         void **parsed);

HbStatus hb_cached_table(HbCall *call, const HbParam *param, HbField name, HbNamedTable **table);

/* What this call used stays valid at least until the next call. */
void hb_cache_end_call(HbCall *call);

void hb_cache_free(HbCached **cache);

#endif
