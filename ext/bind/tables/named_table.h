/* A table or view given by name, as a source for the core.
 *
 * A search of a large table should read only what it comes near. So with an index on (q, r), rows
 * are fetched as they are asked for, a window at a time: 64 values of r in one q.
 *
 *              q ->
 *     r = 0    . . [ ] [ ] [ ] . .       [ ]  a window that has been read, and is kept in
 *     r = 64   . [ ] [ ] [*] [ ] .            window_store.c until the statement ends
 *     r = 128  . . . [ ] [ ] . . .        *   where the search began
 *
 * A small reach skips the windows, and reads just the few rows around it (small_read.c). The table
 * is read whole instead, once, if no index serves, or if some q or r is stored as text, which a
 * range of numbers would silently miss. That can turn up at any time, so a source may change from
 * one to the other in mid-call. sql_table.c does this reading; a hextable does its own (HbStorage).
 *
 * This file opens a table, and decides whether what has been read may serve a later call. */
#ifndef HB_BIND_NAMED_TABLE_H
#define HB_BIND_NAMED_TABLE_H

#include "bind/tables/row_sink.h"
#include "bind/tables/table_query.h"
#include "bind/tables/window_store.h"

struct HbNamedTable {
    HbSource source; /* first, so that `read_window` has the table */
    HbContext *owner;
    HbTableName name;
    HbRowShape shape;
    const char *columns; /* as hb_choose_table_columns writes them */
    void *stored;        /* the storage module's own, if the table is one of its; else NULL */

    HbCollected whole; /* once it has been read whole */
    HbShelved *shelf;
    HbWindowStore windows;
    bool is_plain;        /* a table, not a view */
    int64_t lone_reads;   /* of one column each, so far */
    HbHash clean_columns; /* the values of q that have no r stored as text */
    HbHash visits;        /* by area: how many small reads it has had */

    /* What the rows read so far depend on. */
    bool snapshot_held;
    uint64_t data_version;
    int64_t changes;
    const sqlite3_context *reader; /* stands for the scalar call's place in the SQL; NULL in FROM */

    /* For the current call. */
    HbCall *call;
    const HbParam *param;
    sqlite3_stmt *statements[HB_QUERY_COUNT];
};

/* The table starts zeroed. Its memory is `owner`'s, and the name lasts as long. */
HbStatus hb_open_table(HbNamedTable *table, HbContext *owner, HbCall *call, const HbParam *param,
                       HbField name);

/* Puts the parameter and the table's name in front of a failure's message. */
HbStatus hb_explain_table(const HbNamedTable *table, HbStatus status);

/* Whether this connection's own writes still let the call use what has been read. */
bool hb_table_is_fresh(const HbNamedTable *table, const HbCall *call);

/* Uses it again in the same statement, unless a commit means that it is no longer `current`. */
HbStatus hb_resume_table(HbNamedTable *table, HbCall *call, const HbParam *param, bool *current);

/* After the call's statements are finalized. */
void hb_suspend_table(HbNamedTable *table);

/* Before its owner's memory is freed. */
void hb_close_table(HbNamedTable *table);

#endif
