/* Chooses how SQLite calls a table-valued function. */
#ifndef HB_BIND_PLAN_H
#define HB_BIND_PLAN_H

#include "bind/call/connection.h"

/* xFilter gets the given arguments, in order, and then the value wanted in each key column. */
typedef struct HbPlan {
    uint32_t given;     /* a bit for each argument */
    uint32_t rechecked; /* those that SQLite will compare with their hidden columns (quirks.h) */
    uint32_t missing;   /* those that the query needs and does not give */
    uint32_t keys;      /* a bit for each column */
    HbGrouping grouping;
} HbPlan;

/* Spells the plan in idxStr. idxNum is a serial number, which tells prepared statements apart.
 * Returns an SQLite result code. */
int hb_choose_plan(const HbBinding *binding, sqlite3_index_info *info);

HbPlan hb_read_plan(const HbBinding *binding, const char *spelt);

#endif
