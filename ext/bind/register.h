/* Puts a function table on a connection. Each loadable's entry point is one call of this. */
#ifndef HB_BIND_REGISTER_H
#define HB_BIND_REGISTER_H

#include "bind/call/sql.h"

#if defined(_WIN32) && !defined(SQLITE_CORE)
#define HB_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define HB_EXPORT __attribute__((visibility("default")))
#else
#define HB_EXPORT
#endif

/* Registers everything or nothing, and changes nothing on a connection that has the loadable
 * already. `loadable` outlives the connection. Returns an SQLite result code. */
int hb_register(sqlite3 *db, char **error, const sqlite3_api_routines *api,
                const HbLoadable *loadable);

/* Adds a row (name, arguments, result, description) for each function of the calling loadable. */
HbStatus hb_add_help_rows(HbCall *call);

/* Makes the calling loadable keep to the limits that hex_limit has set in the other one. Without
 * that one, the defaults hold. */
HbStatus hb_adopt_limits(HbCall *call);

#endif
