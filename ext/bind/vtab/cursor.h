/* A cursor of the adapter, and how it comes by the rows of one call. adapter.c has the overview. */
#ifndef HB_BIND_CURSOR_H
#define HB_BIND_CURSOR_H

#include "bind/vtab/cursor_memory.h"

struct HbCursor {
    sqlite3_vtab_cursor base;
    bool at_end, was_filtered, has_rowid_base;
    int32_t column_count;
    uint32_t text_columns; /* a bit for each */
    uint64_t row_number, rowid_base;
    HbCursorMemory *memory;

    /* The rows come from `next_row`, which is the call's own unless there are keys or kept rows. */
    HbNextRow next_row;
    void *state;
    const HbRowIndex *kept;
    bool wants_all;
    uint32_t wanted_hash;

    /* The rest is not set until it is needed. */
    HbField row[HB_MAX_COLUMNS];
    HbField arguments[HB_MAX_PARAMS];
    HbCall call;
    HbCallLinks links;
};

/* Sets `next_row` from the values that xFilter was given, or gives HB_DONE if there are no rows.
 * The cursor's memory fits the plan, and the call's context is closed. */
HbStatus hb_start_rows(HbCursor *cursor, sqlite3_value **given);

#endif
