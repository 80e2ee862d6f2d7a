/* Reads a named table or view with SQL: by window, by box or whole. named_table.h says when. The
 * names of the table and its column only ever appear as quoted identifiers. */
#ifndef HB_BIND_SQL_TABLE_H
#define HB_BIND_SQL_TABLE_H

#include "bind/tables/named_table.h"

/* Fills the table's `source`, and reads it whole if windows cannot serve it. */
HbStatus hb_start_sql_table(HbNamedTable *table, HbNamedTable *earlier);

/* The first ends the table's reads, when a call does. The second is for when the table is closed.
 */
void hb_end_table_queries(HbNamedTable *table);
void hb_drop_held_queries(HbNamedTable *table);

/* Opens a read of the table that lasts until the call ends, so that its snapshot does. */
HbStatus hb_pin_sql_table(HbNamedTable *table);

/* Fills `whole`, and takes away the source's `read_window`. */
HbStatus hb_read_whole_table(HbNamedTable *table);

/* Gives these rows of column q to the `accept` or the `collector` of a sink, and keeps none. If
 * that shows that windows cannot serve, the table is read whole as well. */
HbStatus hb_read_table_rows(HbNamedTable *table, int32_t q, HbRowSpan rows, HbRowSink taker);

#endif
