/* Reads a named table or view with SQL: by window, by box or whole. named_table.h says when. */
#ifndef HB_BIND_SQL_TABLE_H
#define HB_BIND_SQL_TABLE_H

#include "bind/tables/named_table.h"

/* Fills the table's `source`, and reads it whole if windows cannot serve it. */
HbStatus hb_start_sql_table(HbNamedTable *table);

/* Opens a read of the table that lasts until the call ends, so that its snapshot does. */
HbStatus hb_pin_sql_table(HbNamedTable *table);

#endif
