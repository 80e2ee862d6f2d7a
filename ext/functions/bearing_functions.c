/* Sight lines, headings and cones. */
#include "functions/table.h"

const HbSection hb_bearing_section = {NULL, 0};
