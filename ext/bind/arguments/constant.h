/* Large results of calls whose arguments are all constant.
 *
 * SQLite works such a call out once, except in the arguments of a function on the right of a LEFT
 * JOIN. There it would make `hex_board('costs', ?)` again for every row. Auxiliary data survives
 * only on constant arguments, so the first call marks each of them, and a second that finds all the
 * marks keeps its result for the rest. */
#ifndef HB_BIND_CONSTANT_H
#define HB_BIND_CONSTANT_H

#include "bind/call/connection.h"

/* Gives false, and does nothing, unless a result has been kept. */
bool hb_give_constant_result(sqlite3_context *sql);

/* After a call that succeeded. Gives true if it has kept the result, and given it to SQLite. */
bool hb_keep_constant_result(sqlite3_context *sql, HbCall *call);

#endif
