/* Everything that hexboard relies on in SQLite, and that SQLite's documentation does not promise.
 * Each entry gives its reason, and what would happen if a new version broke it.
 * tests/bind/quirks.test checks them all, on the oldest SQLite that Tcl can load and the newest. */
#ifndef HB_BIND_QUIRKS_H
#define HB_BIND_QUIRKS_H

#include "bind/call/connection.h"

/* The wording of errors -------------------------------------------------------------------------
 * These failures all have the code SQLITE_ERROR, so only the message tells them apart. With other
 * words, users would get SQLite's message in place of a more helpful one; a table without the
 * columns `dir` or `material` would be refused. */

/* The name that the last failure says there is no table or column for; else NULL. */
const char *hb_missing_table(const HbCall *call, HbStatus status);
const char *hb_missing_column(const HbCall *call, HbStatus status);

bool hb_was_malformed_json(const HbCall *call, HbStatus status);

/* Whether the function exists, but an authorizer refused it. */
bool hb_is_denied_function(const char *message);

/* The text of EXPLAIN QUERY PLAN ----------------------------------------------------------------
 * No other interface says whether an index serves a view. With other words, tables would be read
 * whole: slowly, with the same answers. */

/* Whether this line of a plan seeks by an equality and then a range. */
bool hb_plan_seeks_range(const char *line);

/* Whether it belongs to a UNION or the like. */
bool hb_plan_is_compound(const char *line);

/* Auxiliary data with a negative index ----------------------------------------------------------
 * SQLite keeps it until the statement or trigger ends, even if the arguments change, and its own
 * JSON functions rely on that. Without it, a scalar would read its tables again for each row. */

/* NULL if nothing is kept, which is also so after a hb_keep_for_statement that failed. */
void *hb_kept_for_statement(sqlite3_context *sql);
void hb_keep_for_statement(sqlite3_context *sql, void *data, void (*release)(void *));

/* Arguments that SQLite tests again -------------------------------------------------------------
 * An argument in FROM is a constraint `arg = value`, which comes after the query's own. SQLite
 * agrees to omit the test only for the first 16, and a NULL fails it, so plan.c notes the later
 * ones and the adapter refuses a NULL there. If the number rose, that error would be needless. */
enum {
    HB_MOST_OMITTED_CONSTRAINTS = 16
};

/* The order of opening and closing cursors ------------------------------------------------------
 * For each row of a correlated subquery, SQLite 3.40 opens a new cursor and at once closes the old
 * one; later versions keep the old. So a cursor that closes right after another has opened leaves
 * its memory to that one. Without that, such a subquery would read its tables for every row. */

/* Call these from xOpen, and from xClose and xFilter. The second gives the cursor that was opened
 * last, if the adapter has done nothing since; else NULL. */
static inline void hb_note_opened_cursor(HbConnection *connection, HbCursor *cursor) {
    connection->just_opened = cursor;
}

static inline HbCursor *hb_take_opened_cursor(HbConnection *connection) {
    HbCursor *cursor = connection->just_opened;
    connection->just_opened = NULL;
    return cursor;
}

/* Statements that outlast a call ----------------------------------------------------------------
 * sqlite3_close fails while any is left, but first disconnects every virtual table, as FTS5 needs
 * it to. So the adapter lets them go then. A host may have finalized all that sqlite3_next_stmt
 * gives before it closes, so this finalizes one only if it is still there. */
void hb_finalize_held(HbConnection *connection, sqlite3_stmt *held);

/* Deserialized databases ------------------------------------------------------------------------
 * sqlite3_deserialize replaces a database with no sign to statements, and may leave its data
 * version the same. A query that was prepared before may then read the pages of another table. It
 * always gives it the VFS "memdb", so neither rows nor queries are reused beside such a database.
 * With another name, a statement that is run again could get the wrong rows. */
bool hb_has_deserialized(sqlite3 *db);

/* Where a BLOB lies -----------------------------------------------------------------------------
 * A bound BLOB, and the result of a call with constant arguments, reach a function at their own
 * address and stay there, unchanged, while the statement runs. So a large board need be neither
 * copied nor compared for each row (see also loan.h). If SQLite passed copies it would be slower.
 *
 * sqlite3_value_frombind alone does not show that: it is also true of CAST(a || b AS BLOB) in a
 * register that once held a bound value. Such bytes last only until the next xFilter. */
static inline bool hb_may_be_bound_blob(sqlite3_value *value, HbField field) {
    return field.type == HB_FIELD_BLOB && field.size > 64 && sqlite3_value_frombind(value);
}

/* sqlite3_result_value copies all bytes but those that outlast the statement. So this passes the
 * value through NAME_echo(), and sees whether it comes out at the same address. */
HbStatus hb_confirm_bound_blob(HbConnection *connection, sqlite3_value *value, bool *is_bound);

#define HB_ECHO_SUFFIX "_echo"
void hb_echo_value(sqlite3_context *sql, int count, sqlite3_value **values);

/* Metadata of a virtual table -------------------------------------------------------------------
 * SQLite 3.53 crashes in sqlite3_table_column_metadata if it is asked about a column of a virtual
 * table that this connection has not used yet. Preparing a statement on the table connects it, so
 * sql_table.c does that first, and hextable/lookup.c asks without a column. */

/* The order of JSON rows ------------------------------------------------------------------------
 * json_tree and json_each give their rows in the order of the document. Every walk in bind/json
 * relies on it, and import/hexjson.c pairs the rows of the two by it. There is no other way to read
 * JSON in one pass, and the tests of every JSON argument and file would fail at once. */

/* The order of group_concat ---------------------------------------------------------------------
 * It joins rows in the order in which they come, and only from SQLite 3.44 can a query ask for an
 * order. No C code relies on that, but scripts in sql/ and examples/ do: in another order, their
 * text would be jumbled. */

/* A schema that does not exist ------------------------------------------------------------------
 * A user's table called json_tree hides SQLite's own. SQLite finds its own under any schema name
 * that lacks such a table, so this one is tried next. Without that, those users get an error. */
#define HB_ABSENT_SCHEMA "\"hexboard has no schema\""

#endif
