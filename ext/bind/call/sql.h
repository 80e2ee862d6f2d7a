/* Statements that a call runs inside the user's statement. */
#ifndef HB_BIND_SQL_H
#define HB_BIND_SQL_H

#include "bind/call/connection.h"

/* The statement is finalized when `run` returns, if hb_sql_finalize has not done it sooner. */
HbStatus hb_sql_prepare(HbCall *call, const char *sql, sqlite3_stmt **statement);

/* The same with the SQL formatted by sqlite3_mprintf, whose %w quotes an identifier. */
HbStatus hb_sql_prepare_format(HbCall *call, sqlite3_stmt **statement, const char *format, ...);

/* NULL is ignored. After the second, the statement is the caller's to finalize. */
void hb_sql_finalize(HbCall *call, sqlite3_stmt *statement);
void hb_sql_disown(HbCall *call, const sqlite3_stmt *statement);

/* HB_OK with a row, HB_DONE without. */
HbStatus hb_sql_step(HbCall *call, sqlite3_stmt *statement);

#endif
