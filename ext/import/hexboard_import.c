/* The entry point of the hexboard_import loadable. */
#include "bind/register.h"
#include "import/import_functions.h"

/* SQLite derives this name from the file's, keeping only its letters. */
HB_EXPORT int sqlite3_hexboardimport_init(sqlite3 *db, char **error,
                                          const sqlite3_api_routines *api) {
    static const HbLoadable loadable = {.name = "hexboard_import", .sections = hb_import_table};
    return hb_register(db, error, api, &loadable);
}
