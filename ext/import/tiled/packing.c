#include "import/tiled/packing.h"

#include "import/file/scalar.h"

#include <inttypes.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* base64 --------------------------------------------------------------------------------------- */

static int32_t base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

HbStatus hb_decode_base64(HbContext *context, const char *subject, HbField text, HbBuffer *bytes) {
    bytes->count = 0;
    HB_TRY(HB_RESERVE(context, *bytes, (size_t)text.size / 4 * 3 + 3));
    uint32_t bits = 0, bit_count = 0;
    bool padded = false;
    for (uint32_t i = 0; i < text.size; i++) {
        HB_TRY(hb_tick(context, 1));
        if (hb_is_white(text.bytes[i])) continue;
        if (text.bytes[i] == '=') {
            padded = true;
            continue;
        }
        const int32_t digit = base64_digit(text.bytes[i]);
        if (digit < 0 || padded)
            return HB_FAIL(context, "%s is not base64 from character %" PRIu32 " on: %s", subject,
                           i + 1, hb_quoted(text.bytes + i, text.size - i).text);
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes->items[bytes->count++] = (char)(bits >> bit_count & 0xFF);
    }
    if (bit_count == 6) return HB_FAIL(context, "%s has base64 that is cut short", subject);
    return HB_OK;
}

HbStatus hb_append_base64(HbContext *context, HbBuffer *text, const char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    HB_TRY(HB_RESERVE(context, *text, text->count + ((uint64_t)size + 2) / 3 * 4));
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? (uint8_t)bytes[at + i] : 0u);
        for (size_t i = 0; i < 4; i++)
            text->items[text->count++] =
                (char)(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

/* zlib and gzip -------------------------------------------------------------------------------- */

static void *packer_allocate(void *state, size_t size) {
    HbPacker *packer = state;
    void *memory = NULL;
    const HbStatus status = hb_resize(packer->context, &memory, size, 1);
    if (status != HB_OK) packer->refusal = status;
    return memory;
}

static void *packer_allocate_items(void *state, uInt count, uInt size) {
    return packer_allocate(state, (size_t)count * size);
}

static void packer_release(void *state, void *memory) {
    const HbPacker *packer = state;
    hb_free(packer->context, memory);
}

/* What a library made of the data. */
typedef struct UnpackOutcome {
    size_t read;
    bool ended;         /* it came to the end of the data's own stream */
    const char *damage; /* the library's words for it */
} UnpackOutcome;

static HbStatus new_zlib_stream(HbPacker *packer) {
    HB_TRY(HB_NEW(packer->context, packer->zlib, 1));
    packer->zlib->zalloc = packer_allocate_items;
    packer->zlib->zfree = packer_release;
    packer->zlib->opaque = packer;
    return HB_OK;
}

static HbStatus start_inflating(HbPacker *packer) {
    enum {
        EITHER_HEADER = 32 /* zlib or gzip, as Tiled takes either under both names */
    };
    if (packer->zlib) return inflateReset(packer->zlib) == Z_OK ? HB_OK : HB_NOMEM;
    HB_TRY(new_zlib_stream(packer));
    return inflateInit2(packer->zlib, MAX_WBITS + EITHER_HEADER) == Z_OK ? HB_OK : HB_NOMEM;
}

static HbStatus start_deflating(HbPacker *packer, HbCompression compression) {
    enum {
        GZIP_HEADER = 16,
        USUAL_MEMORY_LEVEL = 8
    };
    if (packer->zlib) return deflateReset(packer->zlib) == Z_OK ? HB_OK : HB_NOMEM;
    HB_TRY(new_zlib_stream(packer));
    const int code = deflateInit2(packer->zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                  MAX_WBITS + (compression == HB_GZIP ? GZIP_HEADER : 0),
                                  USUAL_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    return code == Z_OK ? HB_OK : HB_NOMEM;
}

/* So little that an interrupt is soon seen. */
static uInt zlib_slice(size_t left) {
    enum {
        SLICE_SIZE = 1 << 16
    };
    return left < SLICE_SIZE ? (uInt)left : SLICE_SIZE;
}

static HbStatus unpack_zlib(HbPacker *packer, const HbBuffer *packed, HbBuffer *out,
                            UnpackOutcome *outcome) {
    const HbStatus started = start_inflating(packer);
    HB_TRY(packer->refusal);
    HB_TRY(started);
    z_stream *zlib = packer->zlib;
    int code = Z_OK;
    while (code == Z_OK && out->count < out->capacity) {
        zlib->next_in = (const Bytef *)packed->items + outcome->read;
        zlib->next_out = (Bytef *)out->items + out->count;
        const uInt in = zlib->avail_in = zlib_slice(packed->count - outcome->read);
        const uInt room = zlib->avail_out = zlib_slice(out->capacity - out->count);
        code = inflate(zlib, Z_NO_FLUSH);
        HB_TRY(packer->refusal);
        outcome->read += in - zlib->avail_in;
        out->count += room - zlib->avail_out;
        HB_TRY(hb_tick(packer->context, in - zlib->avail_in + room - zlib->avail_out));
    }
    outcome->ended = code == Z_STREAM_END;
    if (code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR)
        outcome->damage = zlib->msg ? zlib->msg : zError(code);
    return HB_OK;
}

HbStatus hb_deflate(HbPacker *packer, HbCompression compression, const char *bytes, size_t size,
                    HbBuffer *packed) {
    enum {
        GZIP_SYSTEM_AT = 9,
        GZIP_UNIX = 3
    };
    HB_ASSERT(compression == HB_ZLIB || compression == HB_GZIP);
    const HbStatus started = start_deflating(packer, compression);
    HB_TRY(packer->refusal);
    HB_TRY(started);
    z_stream *zlib = packer->zlib;
    packed->count = 0;
    size_t read = 0;
    for (int code = Z_OK; code != Z_STREAM_END;) {
        HB_TRY(HB_RESERVE(packer->context, *packed, packed->count + 1024));
        zlib->next_in = (const Bytef *)bytes + read;
        zlib->next_out = (Bytef *)packed->items + packed->count;
        const uInt in = zlib->avail_in = zlib_slice(size - read);
        const uInt room = zlib->avail_out = zlib_slice(packed->capacity - packed->count);
        code = deflate(zlib, read + in == size ? Z_FINISH : Z_NO_FLUSH);
        HB_ASSERT(code != Z_STREAM_ERROR);
        read += in - zlib->avail_in;
        packed->count += room - zlib->avail_out;
        HB_TRY(hb_tick(packer->context, 256 + in - zlib->avail_in));
    }
    /* zlib names the system that it was built for, and every platform must give the same bytes. */
    if (compression == HB_GZIP) packed->items[GZIP_SYSTEM_AT] = GZIP_UNIX;
    return HB_OK;
}

/* zstd ----------------------------------------------------------------------------------------- */

/* zstd's stable interface takes no allocator. So a frame is unpacked in one step, straight into
 * `out`, for which the library needs only a small fixed state and no window of the data's choosing.
 */
static HbStatus unpack_zstd(HbContext *context, const HbBuffer *packed, HbBuffer *out,
                            UnpackOutcome *outcome) {
    /* This keeps out the pre-release formats, which have decoders of their own. */
    if (packed->count < 4 || hb_load_u32((const uint8_t *)packed->items) != ZSTD_MAGICNUMBER) {
        outcome->damage = "no zstd header";
        return HB_OK;
    }
    size_t result = ZSTD_findFrameCompressedSize(packed->items, packed->count);
    if (ZSTD_getErrorCode(result) == ZSTD_error_srcSize_wrong) return HB_OK;
    if (!ZSTD_isError(result)) {
        outcome->read = result;
        result = ZSTD_decompress(out->items, out->capacity, packed->items, outcome->read);
    }
    const ZSTD_ErrorCode error = ZSTD_getErrorCode(result);
    if (error == ZSTD_error_memory_allocation) return HB_NOMEM;
    outcome->ended = error == ZSTD_error_no_error;
    if (outcome->ended || error == ZSTD_error_dstSize_tooSmall)
        out->count = outcome->ended ? result : out->capacity;
    else
        outcome->damage = ZSTD_getErrorName(result);
    return hb_tick(context, (int64_t)(outcome->read + out->count));
}

/* Any of them ---------------------------------------------------------------------------------- */

const char *const hb_compression_names[] = {
    [HB_ZLIB] = "zlib", [HB_GZIP] = "gzip", [HB_ZSTD] = "zstd"};

HbStatus hb_unpack(HbPacker *packer, const char *subject, HbCompression compression,
                   const HbBuffer *packed, HbBuffer *out) {
    HB_ASSERT(out->count == 0);
    HbContext *context = packer->context;
    const char *name = hb_compression_names[compression];
    UnpackOutcome outcome = {0};
    HB_TRY(compression == HB_ZSTD ? unpack_zstd(context, packed, out, &outcome)
                                  : unpack_zlib(packer, packed, out, &outcome));
    if (outcome.damage)
        return HB_FAIL(context, "%s has damaged %s data: %s", subject, name, outcome.damage);
    if (outcome.ended && outcome.read < packed->count)
        return HB_FAIL(context, "%s has more bytes after the end of its %s data", subject, name);
    if (outcome.ended || out->count == out->capacity) return HB_OK;
    return HB_FAIL(context, "%s has %s data that is cut short", subject, name);
}
