/* A table's name as a user gives it: "walls", or "aux.walls". It is never anything but a name. */
#ifndef HB_BIND_TABLE_NAME_H
#define HB_BIND_TABLE_NAME_H

#include "bind/call/sql.h"

typedef struct HbTableName {
    HbField given;
    const char *schema; /* NULL to look in each in turn, as SQLite does */
    const char *table;
    const char *quoted; /* for SQL: "aux"."walls" */
} HbTableName;

/* An error if the table is out of reach: outside the schema of hex_lock or, without one, in another
 * file than SQL that may be the caller. The new texts are blocks of `owner`. */
HbStatus hb_split_table_name(HbCall *call, HbField given, HbContext *owner, HbTableName *name);

/* The schema of a table whose rows change only when that database does, as a block of `owner`. NULL
 * for a view, and for a virtual table unless the caller vouches for it. */
HbStatus hb_find_lasting_home(HbCall *call, const HbTableName *name, bool may_be_virtual,
                              HbContext *owner, const char **home);

/* Whether a failure says that this table is missing, and not a table that it is a view of. */
bool hb_is_missing_table(const HbCall *call, HbStatus status, const HbTableName *name);

#endif
