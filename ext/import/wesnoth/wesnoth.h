/* Maps of The Battle for Wesnoth: lines of comma-separated `[location ]Base[^Overlay]`. */
#ifndef HB_IMPORT_WESNOTH_H
#define HB_IMPORT_WESNOTH_H

#include "import/file/map_file.h"

/* Checks the whole map, then gives its rows. */
HbStatus hb_return_wesnoth_cells(HbCall *call, const HbMapFile *file);

#endif
