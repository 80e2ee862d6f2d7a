/* The named tables and JSON arguments that a statement has read, so that it reads each once.
 *
 * A cache is a list that starts as NULL, and lasts for one run of its statement. A game runs the
 * same few statements thousands of times, and opening a table takes longer than a small search. So
 * when a run ends, the connection keeps some of its entries for later ones:
 *
 *     parsed JSON    for any statement, since it depends on the text alone
 *     a table        for the prepared statements that have opened it themselves: its rows until the
 *                    database changes, and the queries that read them until the schema does
 *
 * SQLite prepares a statement again when an authorizer is set or a database detached. It is then a
 * new statement, and must open the table itself. */
#ifndef HB_BIND_CACHE_H
#define HB_BIND_CACHE_H

#include "bind/tables/named_table.h"

/* Makes something of a text, in blocks of `owner`, that depends on nothing but the text and the
 * parameter's kind. The text lasts as long as those blocks do. */
typedef HbStatus (*HbParser)(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                             void **parsed);

/* Runs the parser, unless it has been run on this text for a parameter of the same kind. Here and
 * below, the parameter is static. */
HbStatus hb_cached_parse(HbCall *call, const HbParam *param, HbField text, HbParser parser,
                         void **parsed);

/* `text` is a name, or the object of selection.h. */
HbStatus hb_cached_table(HbCall *call, const HbParam *param, HbField text, HbNamedTable **table);

/* The most that the running statement may do to any table in the cache. */
HbStatus hb_find_cache_writes(HbCall *call, HbCached *cache, HbWrites *writes);

/* What this call used stays valid at least until the next call. A failure may have left a table
 * half read, so that is not kept. */
void hb_cache_end_call(HbCall *call, bool has_failed);

/* Empties the cache at the end of its statement's run. */
void hb_cache_end_run(HbCached **cache);

/* Drops all that the connection keeps, and all that its running statements would leave it. */
void hb_forget_kept(HbConnection *connection);

/* Gives up one of an HbConnection's references, and frees it with the last. Each virtual table
 * holds one, since SQLite may destroy a module's data before it disconnects the module's last
 * table. */
void hb_release_connection(void *connection);

#endif
