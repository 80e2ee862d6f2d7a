/* The one reader of options, for boards, pictures and styles: a JSON object whose keys are each
 * described as a parameter is. */
#ifndef HB_BIND_OPTIONS_H
#define HB_BIND_OPTIONS_H

#include "bind/call/call.h"

typedef struct HbOptionKeys {
    const char *subject; /* names the object in messages: "style" */
    const char *noun;    /* and one of its keys: "option" */
    const HbParam *keys;
    int32_t count;
} HbOptionKeys;

/* Fills values[i] for keys[i], with the default where the key is absent or null. Keys ignore letter
 * case, the last of a repeated one holds, and an unknown one is an error that lists the known ones.
 *
 * A key that takes a number, a keyword, a boolean or text is checked as an argument would be. Any
 * other gets `.field` as it is, where true and false are 1 and 0, and an array or an object is its
 * JSON text, with `is_json` set. Bytes are blocks of the call's context. */
HbStatus hb_read_options(HbCall *call, const HbOptionKeys *keys, HbField json, HbArg *values);

#endif
