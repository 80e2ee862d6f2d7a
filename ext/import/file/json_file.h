/* Walks a map file that holds JSON. */
#ifndef HB_IMPORT_JSON_FILE_H
#define HB_IMPORT_JSON_FILE_H

#include "bind/json/json.h"
#include "import/file/map_file.h"

typedef HbStatus (*HbJsonVisit)(void *state, const HbJsonNode *node);

/* Whether it opens a JSON object, perhaps after comments. */
static inline bool hb_is_json_file(const HbMapFile *file) {
    return hb_json_first_char(hb_file_text(file)) == '{';
}

/* Visits each node in document order. The error for malformed text gives its line and column. */
HbStatus hb_walk_json_file(HbCall *call, const HbMapFile *file, HbJsonVisit visit, void *state);

#endif
