/* The SQL that reads a named table. The name only ever appears as a quoted identifier. */
#ifndef HB_BIND_TABLE_QUERY_H
#define HB_BIND_TABLE_QUERY_H

#include "bind/call/item_row.h"
#include "bind/tables/table_name.h"

typedef enum HbTableQuery {
    HB_QUERY_WHOLE,       /* every row, into the sink */
    HB_QUERY_WINDOW,      /* column ?1 from row ?2 up to ?3, into the sink */
    HB_QUERY_WINDOW_PLAN, /* how SQLite would run that */
    HB_QUERY_WINDOWS,     /* those rows of each column from ?1 up to ?4, into the sink */
    HB_QUERY_BOX,         /* columns ?1 to ?2 and rows ?3 to ?4, into the sink */
    HB_QUERY_TEXT_Q,      /* whether any q is text, which a window would miss */
    HB_QUERY_KEY_TEXT_Q,  /* a row if so, where q is in a primary key; quicker to prepare */
    HB_QUERY_TEXT_R,      /* the same for r, in column ?1 */
    HB_QUERY_TEXT_ORDER,  /* whether q or r has TEXT affinity, as in a UNION view whose first SELECT
                           * gives text: a range then compares numbers as text */
    HB_QUERY_PIN,         /* one row, whose read keeps the snapshot open */
    HB_QUERY_COUNT
} HbTableQuery;

/* Finds out which columns to read, and writes all but q, last first: "NULL, t.dir, t.r". The text
 * is a block of `owner`. */
HbStatus hb_choose_table_columns(HbCall *call, const HbParam *param, const HbTableName *name,
                                 HbContext *owner, const char **columns);

HbStatus hb_prepare_table_query(HbCall *call, const HbTableName *name, const HbRowShape *shape,
                                const char *columns, HbTableQuery query, sqlite3_stmt **statement);

#endif
