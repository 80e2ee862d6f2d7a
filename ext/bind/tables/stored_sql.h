/* Two things that SQLite does not tell a function, and that hexboard works out from the text of
 * the schema and of the running statements. Where the text leaves doubt, each errs on the safe
 * side. */
#ifndef HB_BIND_STORED_SQL_H
#define HB_BIND_STORED_SQL_H

#include "bind/call/item_row.h"

/* Who may be calling ----------------------------------------------------------------------------*/

/* The first function that takes tables' names and that a view, trigger or table of this database
 * mentions, or NULL. If an authorizer hides the schema, it is the function being called. */
HbStatus hb_find_stored_call(HbCall *call, const char *schema, const char **function);

/* What is being written -------------------------------------------------------------------------*/

typedef enum HbWrites {
    HB_WRITES_UNKNOWN,
    HB_WRITES_NONE,
    HB_WRITES_COUNTED,  /* only in statements that end between calls, which moves total_changes() */
    HB_WRITES_UNCOUNTED /* between any two calls, with no sign */
} HbWrites;

/* Whether a statement that writes is running on the connection. */
bool hb_is_writing(sqlite3 *db);

/* How those statements, with their triggers and foreign keys, may change these columns of a table
 * or view. Never HB_WRITES_UNKNOWN. */
HbStatus hb_find_writes(HbCall *call, const char *table, const HbRowShape *shape, HbWrites *writes);

#endif
