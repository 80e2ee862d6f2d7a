/* From a query's conditions on q, r and the rowid to the box that a cursor scans. SQLite still
 * tests each row, so the box need only hold them all. */
#ifndef HB_HEXTABLE_BOUNDS_H
#define HB_HEXTABLE_BOUNDS_H

#include "hextable/scan.h"

enum {
    HB_HIDDEN_COLUMN_PLAN = -1, /* the plan whose one value is for the hidden column */
    HB_BACKWARD_PLAN = 1 << 20  /* a bit of any other */
};

/* xBestIndex. */
int hb_plan_bounds(sqlite3_vtab *table, sqlite3_index_info *info);

/* For any other plan, and the values that xFilter gets with it. */
HbStatus hb_read_bounds(int plan, sqlite3_value **values, HbScanBox *box);

#endif
