/* A table or view given by name, as a source for the core.
 *
 * A search of a large table should read only what it comes near. So with an index on (q, r), rows
 * are fetched as they are asked for, a window at a time: 64 values of r in one q.
 *
 *              q ->
 *     r = 0    . . [ ] [ ] [ ] . .       [ ]  a window that has been read, and is kept in
 *     r = 64   . [ ] [ ] [*] [ ] .            window_store.c
 *     r = 128  . . . [ ] [ ] . . .        *   where the search began
 *
 * A small reach skips the windows, and reads just the few rows around it; a table with few rows in
 * a column, such as one of units, is read several whole columns at a time. The table is read whole
 * instead, once, if no index serves, or if some q or r is stored as text, which a range of numbers
 * would silently miss. That can turn up at any time, so a source may change from one to the other
 * in mid-call. sql_table.c does this reading; a hextable does its own (HbStorage).
 *
 * This file opens a table, and decides whether what has been read may serve a later call. */
#ifndef HB_BIND_NAMED_TABLE_H
#define HB_BIND_NAMED_TABLE_H

#include "bind/tables/row_sink.h"
#include "bind/tables/stored_sql.h"
#include "bind/tables/table_name.h"
#include "bind/tables/window_store.h"
#include "core/packed/merged.h"

typedef enum HbTableQuery {
    HB_QUERY_WHOLE,       /* every row, into the sink */
    HB_QUERY_WINDOW,      /* column ?1 from row ?2 up to ?3, into the sink */
    HB_QUERY_WINDOW_PLAN, /* how SQLite would run that */
    HB_QUERY_WINDOWS,     /* those rows of each column from ?1 up to ?4, into the sink */
    HB_QUERY_BAND,        /* all rows of columns ?1 to ?2, into the sink */
    HB_QUERY_BOX,         /* columns ?1 to ?2 and rows ?3 to ?4, into the sink */
    HB_QUERY_EXTENT,      /* the least and greatest q of a plain table */
    HB_QUERY_TEXT_Q,      /* whether any q of a view is text, which a window would miss */
    HB_QUERY_TEXT_R,      /* the same for r, in column ?1 */
    HB_QUERY_TEXT_ORDER,  /* whether q or r has TEXT affinity, as in a UNION view whose first SELECT
                           * gives text: a range then compares numbers as text */
    HB_QUERY_PIN,         /* one row, whose read keeps the snapshot open */
    HB_QUERY_COUNT
} HbTableQuery;

typedef struct HbLinkTable HbLinkTable;

struct HbNamedTable {
    HbSource source; /* first, so that `read_window` has the table */
    HbContext *owner;
    HbTableName name;
    HbRowShape shape;
    void *stored;          /* the storage module's own, if the table is one of its; else NULL */
    HbLookedUp *looked_up; /* if `source` gives that module's codes, what they stand for */
    HbLinkTable *links;
    HbFoldMemo fold_memo;
    HbTileMemo tile_memo;

    /* For sql_table.c. */
    const char *columns; /* all but q, last first: t.cost, t.dir, t.r */
    HbCollected whole;   /* once it has been read whole */
    HbShelved *shelf;
    HbWindowStore windows;
    sqlite3_stmt *statements[HB_QUERY_COUNT];
    bool holds_statements; /* from call to call; else they are the call's */
    bool is_indexed;
    int64_t band_rows;       /* some band of whole columns was seen to have more than these */
    int64_t calls;           /* that these rows have served */
    bool is_plain;           /* a table, not a view */
    int64_t first_q, last_q; /* no row lies outside these columns */
    int64_t lone_reads;      /* of one column each, so far */
    HbHash clean_columns;    /* the values of q that have no r stored as text */
    HbHash visits;           /* by area: how many small reads it has had */

    /* What the rows read so far depend on. */
    bool snapshot_held;
    bool is_outdated; /* set by the storage module, if it finds that they have changed */
    uint64_t data_version;
    int64_t changes;
    HbWrites writes;   /* of the running statement, to these columns */
    bool is_unsettled; /* they may change while the data version stays the same */
    const char *home;  /* its schema, once hb_find_lasting_home has found it */

    /* For the current call. */
    HbCall *call;
    const HbParam *param;
};

/* `text` is a name, or the object of selection.h. The table starts zeroed, apart from `writes`. Its
 * memory is `owner`'s, and the text lasts as long. `earlier` is NULL, or the same table with rows
 * that are out of date, whose queries this one may take over. */
HbStatus hb_open_table(HbNamedTable *table, HbContext *owner, HbCall *call, const HbParam *param,
                       HbField text, HbNamedTable *earlier);

/* What the core is to read. */
static inline HbSource *hb_table_source(HbNamedTable *table) {
    return table->looked_up ? &table->looked_up->source : &table->source;
}

/* Puts the parameter and the table's name in front of a failure's message. */
HbStatus hb_explain_table(const HbNamedTable *table, HbStatus status);

/* Fills `writes`, if it is not yet known. */
HbStatus hb_learn_table_writes(HbNamedTable *table, HbCall *call);

/* These use it for another call, unless a write means that it is no longer `current`: the first in
 * the same run of a statement, and the second in a later one. */
HbStatus hb_resume_table(HbNamedTable *table, HbCall *call, const HbParam *param, bool *current);
HbStatus hb_revive_table(HbNamedTable *table, HbCall *call, const HbParam *param, bool *current);

/* After the queries of all the call's tables are ended. */
void hb_suspend_table(HbNamedTable *table, HbCall *call, bool has_failed);

/* Whether it may be of use to a later run, with its rows or as an `earlier` table. */
static inline bool hb_table_can_be_kept(const HbNamedTable *table) {
    return table->is_plain || (table->stored && !table->is_unsettled);
}

/* Before its owner's memory is freed. */
void hb_close_table(HbNamedTable *table);

#endif
