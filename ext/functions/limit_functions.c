/* Limits and locks for a shared connection. */
#include "functions/table.h"

const HbSection hb_limit_section = {NULL, 0};
