/* What `INSERT INTO world(world) VALUES ('index')` and its like do. */
#ifndef HB_HEXTABLE_COMMANDS_H
#define HB_HEXTABLE_COMMANDS_H

#include "hextable/store.h"

HbStatus hb_run_table_command(HbStore *store, sqlite3_value *command);

#endif
