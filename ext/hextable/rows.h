/* Changes one row, in the store's edits. A change that fails leaves the contents as they were. */
#ifndef HB_HEXTABLE_ROWS_H
#define HB_HEXTABLE_ROWS_H

#include "hextable/store.h"

typedef struct HbRowChange {
    bool has_old, has_new; /* an INSERT has only a new cell, and a DELETE only an old one */
    HbCell old_cell, new_cell;
    bool replaces;                   /* a row that is in the way goes, rather than being an error */
    uint64_t kept;                   /* bit i is set if the row stays, and column i with it */
    double values[HB_MOST_DECLARED]; /* of the other columns; NaN for NULL */
} HbRowChange;

/* A repeated cell is the only failure with the code SQLITE_CONSTRAINT. */
HbStatus hb_change_row(HbStore *store, const HbRowChange *change);

/* Call it between one UPDATE and the next. */
void hb_forget_moves(HbStore *store);

#endif
