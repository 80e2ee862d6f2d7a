/* Making boards. */
#include "functions/table.h"

const HbSection hb_board_section = {NULL, 0};
