/* A hextable that is passed to a function by name. Sets and maps come straight from its chunks;
 * edges, exits and links are left to be read as from any table. */
#ifndef HB_HEXTABLE_NAMED_H
#define HB_HEXTABLE_NAMED_H

#include "bind/call/connection.h"

extern const HbStorage hb_hextable_storage;

#endif
