/* The one virtual table module that serves every function in FROM. Its client data is an
 * HbBinding. */
#ifndef HB_BIND_ADAPTER_H
#define HB_BIND_ADAPTER_H

#include "bind/call/connection.h"

extern const sqlite3_module hb_adapter;

#endif
