/* Gives every connection of the WebAssembly build its extensions. SQLite calls this as it starts,
 * because it is compiled with SQLITE_WASM_EXTRA_INIT. */
#include <sqlite3.h>
#include <stddef.h>

typedef int EntryPoint(sqlite3 *db, char **error, const sqlite3_api_routines *api);
EntryPoint sqlite3_hexboard_init, sqlite3_hexboardimport_init, sqlite3_series_init;

int sqlite3_wasm_extra_init(const char *unused) {
    (void)unused;
    EntryPoint *const entry_points[] = {sqlite3_hexboard_init, sqlite3_hexboardimport_init,
                                        sqlite3_series_init};
    int code = SQLITE_OK;
    for (size_t i = 0; code == SQLITE_OK && i < sizeof entry_points / sizeof *entry_points; i++)
        code = sqlite3_auto_extension((void (*)(void))entry_points[i]);
    return code;
}
