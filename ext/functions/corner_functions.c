/* Corners, and the cells and edges that meet there. */
#include "functions/table.h"

const HbSection hb_corner_section = {NULL, 0};
