/* Worlds that wrap. */
#include "functions/table.h"

const HbSection hb_world_section = {NULL, 0};
