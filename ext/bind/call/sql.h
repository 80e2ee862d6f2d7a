/* SQLite itself, and statements that a call runs inside the user's statement. */
#ifndef HB_BIND_SQL_H
#define HB_BIND_SQL_H

#include "bind/call/call.h"

#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3

/* The statement is finalized when `run` returns, if hb_sql_finalize has not done it sooner. */
HbStatus hb_sql_prepare(HbCall *call, const char *sql, sqlite3_stmt **statement);
void hb_sql_finalize(HbCall *call, sqlite3_stmt *statement);

/* HB_OK with a row, HB_DONE without. */
HbStatus hb_sql_step(HbCall *call, sqlite3_stmt *statement);

/* The status for an SQLite result code. HB_HOST_ERROR comes with SQLite's own message. */
HbStatus hb_sql_status(HbCall *call, int code);

/* The field's bytes last as long as the value does. */
HbStatus hb_value_field(sqlite3_value *value, HbField *field);

#endif
