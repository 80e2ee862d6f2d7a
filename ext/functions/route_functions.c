/* Routes to many goals, between many cells, and with facing. */
#include "functions/table.h"

const HbSection hb_route_section = {NULL, 0};
