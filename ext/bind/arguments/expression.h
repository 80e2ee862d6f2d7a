/* The callbacks of functions in an expression. Their user data is an HbBinding. */
#ifndef HB_BIND_EXPRESSION_H
#define HB_BIND_EXPRESSION_H

#include "bind/call/connection.h"

void hb_scalar_call(sqlite3_context *sql, int count, sqlite3_value **values);
void hb_aggregate_step(sqlite3_context *sql, int count, sqlite3_value **values);
void hb_aggregate_final(sqlite3_context *sql);

/* For a function that gives rows, in place of SQLite's "no such function". */
void hb_refuse_rows_in_expression(sqlite3_context *sql, int count, sqlite3_value **values);

#endif
