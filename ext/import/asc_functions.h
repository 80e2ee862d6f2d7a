/* Rasters as cells. */
#ifndef HB_IMPORT_ASC_FUNCTIONS_H
#define HB_IMPORT_ASC_FUNCTIONS_H

#include "bind/call/function.h"

extern const HbSection hb_asc_section;

#endif
