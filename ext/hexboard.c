/* The entry point of the hexboard loadable. */
#include "bind/register.h"
#include "functions/table.h"
#include "hextable/named.h"

HB_EXPORT int sqlite3_hexboard_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
    static const HbLoadable loadable = {.name = "hexboard",
                                        .sections = hb_function_table,
                                        .reads_tables = true,
                                        .storage = &hb_hextable_storage};
    return hb_register(db, error, api, &loadable);
}
