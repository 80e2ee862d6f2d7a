/* What a hextable holds. */
#include "functions/table.h"

const HbSection hb_hextable_section = {NULL, 0};
