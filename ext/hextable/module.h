/* The hextable module, as SQLite and the files that make up its methods see it. */
#ifndef HB_HEXTABLE_MODULE_H
#define HB_HEXTABLE_MODULE_H

#include "bind/call/connection.h"
#include "hextable/store.h"

extern const sqlite3_module hb_hextable_module;

typedef struct HbHextable {
    sqlite3_vtab base;
    HbConnection *connection;
    HbStore *store;
    bool is_new; /* made in this transaction, and not yet written to */
} HbHextable;

static inline HbStore *hb_vtab_store(const sqlite3_vtab *table) {
    return ((const HbHextable *)table)->store;
}

/* SQLite's result code for a status, with the message left on the table. */
static inline int hb_vtab_result(sqlite3_vtab *table, HbStatus status) {
    if (status == HB_OK) return SQLITE_OK;
    return hb_shadow_result(&hb_vtab_store(table)->shadow, status, &table->zErrMsg);
}

/* `SELECT … FROM world(?1)`, with an HbStore ** bound as a pointer of this type, sets the store
 * and gives one row of zeros. That is how a function finds the store behind a name. */
#define HB_STORE_POINTER "hextable store"

/* cursor.c */
int hb_hextable_open(sqlite3_vtab *table, sqlite3_vtab_cursor **opened);
int hb_hextable_close(sqlite3_vtab_cursor *base);
int hb_hextable_filter(sqlite3_vtab_cursor *base, int plan, const char *unused, int count,
                       sqlite3_value **values);
int hb_hextable_next(sqlite3_vtab_cursor *base);
int hb_hextable_eof(sqlite3_vtab_cursor *base);
int hb_hextable_column(sqlite3_vtab_cursor *base, sqlite3_context *sql, int column);
int hb_hextable_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid);

/* update.c */
int hb_hextable_update(sqlite3_vtab *base, int count, sqlite3_value **values, sqlite3_int64 *rowid);

#endif
