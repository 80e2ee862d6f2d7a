/* Grids on the globe. */
#include "functions/table.h"

const HbSection hb_globe_section = {NULL, 0};
