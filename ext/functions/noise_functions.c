/* Seeded draws and noise. */
#include "functions/table.h"

const HbSection hb_noise_section = {NULL, 0};
