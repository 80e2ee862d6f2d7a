/* SQLite parses all JSON, but before version 3.42 it cannot say where text is malformed. So once it
 * has refused some, this scan finds the place. */
#ifndef HB_CORE_JSON_FAULT_H
#define HB_CORE_JSON_FAULT_H

#include "core/base/context.h"

enum {
    HB_JSON_MAX_DEPTH = 256
};

typedef struct HbJsonFault {
    const char *at; /* NULL if there is none, and the end if the text is cut short */
    bool too_deep;
} HbJsonFault;

/* The text holds no NUL. */
HbStatus hb_find_json_fault(HbContext *context, const char *start, const char *end,
                            HbJsonFault *fault);

#endif
