/* Whole maps: neighbourhoods, slopes, water and proximity. */
#include "functions/table.h"

const HbSection hb_terrain_section = {NULL, 0};
