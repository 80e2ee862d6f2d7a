/* The function table of the hexboard_import loadable. */
#ifndef HB_IMPORT_IMPORT_FUNCTIONS_H
#define HB_IMPORT_IMPORT_FUNCTIONS_H

#include "bind/call/function.h"

/* Ended by NULL. */
extern const HbSection *const hb_import_table[];

#endif
