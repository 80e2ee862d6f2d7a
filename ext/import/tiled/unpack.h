/* base64, zlib, gzip and zstd. `subject` starts each message: "layer 'Ground' at line 7". */
#ifndef HB_IMPORT_UNPACK_H
#define HB_IMPORT_UNPACK_H

#include "bind/call/call.h"

/* White space is skipped, and padding may be left out. `bytes` is emptied first. */
HbStatus hb_decode_base64(HbContext *context, const char *subject, HbField text, HbBuffer *bytes);

typedef enum HbCompression {
    HB_ZLIB,
    HB_GZIP,
    HB_ZSTD
} HbCompression;

/* Indexed by HbCompression, and ended by NULL. */
extern const char *const hb_compression_names[];

/* Keeps zlib's state from one chunk to the next. All of that state is in the context, so
 * it needs no closing. Ready when zeroed but for `context`. */
typedef struct HbUnpacker {
    HbContext *context;
    HbStatus refusal; /* why the context last refused zlib memory */
    struct z_stream_s *zlib;
} HbUnpacker;

/* `out` starts empty. Unpacking stops at its capacity, so a bomb costs no more than honest data.
 * Its bytes mean nothing if it comes back full. */
HbStatus hb_unpack(HbUnpacker *unpacker, const char *subject, HbCompression compression,
                   const HbBuffer *packed, HbBuffer *out);

#endif
