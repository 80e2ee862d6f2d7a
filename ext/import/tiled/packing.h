/* base64, zlib, gzip and zstd. `subject` starts each message: "layer 'Ground' at line 7". */
#ifndef HB_IMPORT_PACKING_H
#define HB_IMPORT_PACKING_H

#include "bind/call/call.h"

/* White space is skipped, and padding may be left out. `bytes` is emptied first. */
HbStatus hb_decode_base64(HbContext *context, const char *subject, HbField text, HbBuffer *bytes);

HbStatus hb_append_base64(HbContext *context, HbBuffer *text, const char *bytes, size_t size);

typedef enum HbCompression {
    HB_ZLIB,
    HB_GZIP,
    HB_ZSTD,
    HB_UNCOMPRESSED
} HbCompression;

/* Indexed by HbCompression, up to HB_ZSTD. */
extern const char *const hb_compression_names[];

/* Keeps zlib's state from one chunk to the next, for packing or for unpacking. All of that state is
 * in the context, so it needs no closing. Ready when zeroed but for `context`. */
typedef struct HbPacker {
    HbContext *context;
    HbStatus refusal; /* why the context last refused zlib memory */
    struct z_stream_s *zlib;
} HbPacker;

/* `out` starts empty. Unpacking stops at its capacity, so a bomb costs no more than honest data.
 * Its bytes mean nothing if it comes back full. */
HbStatus hb_unpack(HbPacker *packer, const char *subject, HbCompression compression,
                   const HbBuffer *packed, HbBuffer *out);

/* As zlib or gzip, the same at each call of one packer. `packed` is emptied first. */
HbStatus hb_deflate(HbPacker *packer, HbCompression compression, const char *bytes, size_t size,
                    HbBuffer *packed);

#endif
