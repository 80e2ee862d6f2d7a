/* HexJSON: {"layout": "odd-r", "hexes": {"ID": {"q": 0, "r": 0, ...}, ...}}. */
#ifndef HB_IMPORT_HEXJSON_H
#define HB_IMPORT_HEXJSON_H

#include "import/file/map_file.h"

/* Checks the whole map, then gives its rows. */
HbStatus hb_return_hexjson_cells(HbCall *call, const HbMapFile *file);

#endif
