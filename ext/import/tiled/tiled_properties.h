/* Custom properties as one JSON object, the same from XML and from JSON. A class becomes an object
 * and a list an array. */
#ifndef HB_IMPORT_TILED_PROPERTIES_H
#define HB_IMPORT_TILED_PROPERTIES_H

#include "core/base/pool.h"
#include "import/tiled/tree.h"

/* Serves many tiles or objects while `run` lasts. Ready when zeroed but for `call`. */
typedef struct HbPropertyReader {
    HbCall *call;
    sqlite3_stmt *quote;
    HbBuffer json;
    HbPool results;
} HbPropertyReader;

/* The list is NULL where there is none, which gives {}. The text lives in the call's context. */
HbStatus hb_read_properties(HbPropertyReader *reader, const HbNode *list, HbField *object);

#endif
