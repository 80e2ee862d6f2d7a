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

/* The steps of that, for a caller that checks only the keys that it uses. The first leaves each
 * value unchecked, with true and false as JSON text too, and null as `is_json` but not `given`;
 * the second checks one in place. */
HbStatus hb_split_options(HbCall *call, const HbOptionKeys *keys, HbField json, HbArg *values);
HbStatus hb_check_option(HbContext *context, const HbParam *key, HbArg *value);

/* The index of the key with this name, or the error that lists them. */
HbStatus hb_find_option(HbContext *context, const HbOptionKeys *keys, HbField name, int32_t *index);

/* "KEY must be WANTED, got VALUE", for a value that is unchecked or was left as it is. */
HbStatus hb_refuse_option(HbContext *context, const HbParam *key, const char *wanted, HbArg value);

#endif
