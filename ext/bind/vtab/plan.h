/* Chooses how SQLite calls a table-valued function. */
#ifndef HB_BIND_PLAN_H
#define HB_BIND_PLAN_H

#include "bind/call/connection.h"

/* A plan is SQLite's idxNum. Its low bits say which arguments xFilter is given, in order. */
enum {
    HB_PLAN_LOOKUP = 1 << HB_MAX_PARAMS,       /* a q and an r to look for follow the arguments */
    HB_PLAN_MISSING_SHIFT = HB_MAX_PARAMS + 1, /* 1 + the first missing argument, or 0 */
    HB_PLAN_MISSING_MASK = 15,
    HB_PLAN_GROUPING_SHIFT = HB_PLAN_MISSING_SHIFT + 4,
    HB_PLAN_GROUPING_MASK = 3,
    HB_PLAN_SERIAL_SHIFT = HB_PLAN_GROUPING_SHIFT + 2 /* tells prepared statements apart */
};

/* Returns an SQLite result code. */
int hb_choose_plan(const HbBinding *binding, sqlite3_index_info *info);

#endif
