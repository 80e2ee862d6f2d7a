/* The rows of one call, by cell. SQLite builds no index on a table-valued function, so without
 * this `cells LEFT JOIN hex_reach(...) USING (q, r)` would search once for each cell. */
#ifndef HB_BIND_ROW_INDEX_H
#define HB_BIND_ROW_INDEX_H

#include "bind/call/call.h"
#include "core/base/sort.h"

typedef struct HbRowIndex {
    HbContext context;
    HbField arguments[HB_MAX_PARAMS]; /* of the last call */
    bool has_arguments, is_built, is_too_large;
    size_t width;
    HB_ARRAY(HbField) fields;
    HbPairs cells; /* each row's cell and place, sorted */
    size_t next, end;
} HbRowIndex;

/* Notes the arguments of a call, and forgets the rows unless they are `repeated` from the last. */
HbStatus hb_note_arguments(HbRowIndex *index, const HbField *arguments, int32_t count,
                           bool *repeated);

/* Takes the call's rows, whose first columns are q and r, unless there are too many. */
HbStatus hb_build_row_index(HbRowIndex *index, HbCall *call);

/* Makes hb_next_indexed_row give the rows of this cell, each with its number, from 1, in the
 * whole result. */
void hb_seek_cell(HbRowIndex *index, HbCell cell);
HbStatus hb_next_indexed_row(HbRowIndex *index, HbField *row, uint64_t *number);

#endif
