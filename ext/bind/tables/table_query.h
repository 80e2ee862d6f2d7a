/* The SQL that reads a named table. The name only ever appears as a quoted identifier. */
#ifndef HB_BIND_TABLE_QUERY_H
#define HB_BIND_TABLE_QUERY_H

#include "bind/call/item_row.h"

typedef enum HbTableQuery {
    HB_QUERY_WHOLE,       /* every row, into the sink */
    HB_QUERY_WINDOW,      /* column ?1 from row ?2 up to ?3, into the sink */
    HB_QUERY_WINDOW_PLAN, /* how SQLite would run that */
    HB_QUERY_BOX,         /* columns ?1 to ?2 and rows ?3 to ?4, into the sink */
    HB_QUERY_TEXT_Q,      /* whether any q is text, which a window would miss */
    HB_QUERY_TEXT_R,      /* the same for r, in column ?1 */
    HB_QUERY_TEXT_ORDER,  /* whether q or r compares as text, as after a first arm that is TEXT */
    HB_QUERY_PIN,         /* one row, whose read keeps the snapshot open */
    HB_QUERY_COUNT
} HbTableQuery;

typedef struct HbTableName {
    HbField given;
    HbRowShape shape;
    HbBuffer from;    /* "aux"."walls" AS t */
    HbBuffer columns; /* all but q, last first: NULL, t.dir, t.r */
} HbTableName;

HbStatus hb_table_exists(HbCall *call, HbField name, bool *exists);

/* Finds out which columns to read. The texts are blocks of `owner`. */
HbStatus hb_resolve_table(HbCall *call, const HbParam *param, HbField name, HbContext *owner,
                          HbTableName *table);

HbStatus hb_prepare_table_query(HbCall *call, const HbTableName *table, HbTableQuery query,
                                sqlite3_stmt **statement);

#endif
