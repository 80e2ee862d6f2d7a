/* Turns codes, such as the kinds of terrain in a column, into a map's values or a set's members. */
#ifndef HB_CORE_LOOKUP_H
#define HB_CORE_LOOKUP_H

#include "core/base/buffer.h"
#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/packed/view.h"

enum {
    HB_SMALL_CODES = 256
};

/* A code is its text, and a whole number's is its decimal digits. */
typedef struct HbCode {
    uint64_t hash;
    size_t start, size; /* in the lookup's texts */
    double value;
} HbCode;

/* Empty when zeroed. Add its codes, and then finish it. */
typedef struct HbLookup {
    HB_ARRAY(HbCode) codes; /* once finished, by hash, and the latest of a repeated code first */
    HbBuffer texts;
    double small[HB_SMALL_CODES]; /* the values of the codes 0 and up */
    double least;                 /* 0 if there is no value */
    bool gives_bytes;             /* every value is whole, 0 to 255 */
} HbLookup;

/* The value is finite, or NaN for a code that is to count as not listed. */
HbStatus hb_add_code(HbContext *context, HbLookup *lookup, const char *text, size_t size,
                     double value);
HbStatus hb_finish_lookup(HbContext *context, HbLookup *lookup);
HbStatus hb_copy_lookup(HbContext *context, const HbLookup *lookup, HbLookup **copy);

/* The text that a number has as a code. */
typedef struct HbCodeText {
    char text[32];
} HbCodeText;

HbCodeText hb_integer_code(int64_t code);
HbCodeText hb_real_code(double code);

/* These give NaN for a code that is not listed. */
double hb_look_up_text(const HbLookup *lookup, const char *text, size_t size);
double hb_look_up_integer(const HbLookup *lookup, int64_t code);
double hb_look_up_real(const HbLookup *lookup, double code);

/* The set or map that a lookup makes of a map of codes. */
typedef struct HbLookedUp {
    HbSource source; /* first, so that its callbacks have the rest */
    HbSource *codes;
    const HbLookup *lookup; /* NULL for the set of all the cells that have a code */
    HbContext *owner;       /* of what has been looked up so far */
    HbContext *caller;      /* of the call that is reading it */
    HbHash strips, chunks;
    HbPool pool;
} HbLookedUp;

/* Fills `source`, given `codes`, `lookup` and `owner`. It reads as locally as the codes do. */
HbStatus hb_start_looking_up(HbLookedUp *looked_up, HbKind kind);

#endif
