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

/* An error if hex_lock puts the table out of reach. The new texts are blocks of `owner`. */
HbStatus hb_split_table_name(HbCall *call, HbField given, HbContext *owner, HbTableName *name);

/* Whether a table or view within reach has this name. */
HbStatus hb_table_exists(HbCall *call, HbField given, bool *exists);

#endif
