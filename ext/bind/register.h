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

/* `sections` ends with NULL and outlives the connection. Returns an SQLite result code. */
int hb_register(sqlite3 *db, char **error, const sqlite3_api_routines *api,
                const HbSection *const *sections);

/* Adds a row (name, arguments, result, description) for each function of the calling loadable. */
HbStatus hb_add_help_rows(HbCall *call);

/* The cell limit that the calling loadable applies on this connection. */
static inline void hb_set_cell_limit(HbCall *call, int64_t cells) {
    call->context.host->cell_limit = cells;
}

#endif
