/* libtiff parses the directory and decodes the blocks. It knows nothing of GeoTIFF's tags (OGC
 * 19-008r4), and hands them over as plain arrays.
 *
 * Its handle lives outside the context, so it is open only while a batch of pixels is read. What a
 * file claims is checked against its size and the limits before any pixel is decoded. */
#include "import/raster/tiff.h"

#include "core/base/number.h"
#include "core/base/short_text.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <tiffio.h>

enum {
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINTS = 33922,
    TAG_TRANSFORMATION = 34264,
    TAG_GEO_KEYS = 34735,
    TAG_GEO_DOUBLES = 34736,
    TAG_NO_DATA = 42113
};

enum {
    GEO_KEY_MODEL = 1024,
    GEO_KEY_RASTER_TYPE = 1025,
    GEO_KEY_GEOGRAPHIC_CODE = 2048,
    GEO_KEY_ANGLE_UNIT = 2054,
    GEO_KEY_MERIDIAN_LONGITUDE = 2061,
    GEO_KEY_PROJECTED_CODE = 3072,
    GEO_MODEL_GEOGRAPHIC = 2,
    GEO_PIXEL_IS_POINT = 2,
    GEO_USER_DEFINED = 32767,
    GEO_UNIT_DEGREE = 9102,
    GEO_UNIT_DEGREE_AS_SUPPLIED = 9122
};

enum {
    TIFF_SAMPLES_PER_CELL = 100,   /* a call decodes this many times the cell limit, at most */
    TIFF_SAMPLES_PER_BYTE = 50000, /* more than a sparse file has in tiles of 512 by 512 */
    TIFF_WHOLE_STRIP = 4 << 20,    /* bytes; a larger strip is read a row at a time */
    TIFF_LARGEST_BLOCK = 64 << 20, /* bytes */
    TIFF_KEPT_BLOCKS = 4,          /* two by two, which hold the four pixels of any blend */
    TIFF_MOST_OVERVIEWS = 64, /* passed in search of a mask; each is half the size of the last */
    TIFF_MASK_RUN = 256       /* pixels */
};

typedef struct TiffBlock {
    uint8_t *bytes;
    int64_t number; /* from 1; 0 while it holds none */
    bool is_sparse;
} TiffBlock;

typedef struct TiffReader {
    HbContext *context;
    HbField file;
    uint64_t position;  /* in the file, for libtiff */
    uint64_t directory; /* where a mask's starts; 0 for the first image */
    TIFF *handle;       /* NULL while closed */
    char fault[200];    /* libtiff's first error since this was emptied */
    bool is_damaged;    /* by a warning, which is then in `fault` */

    uint16_t bits, format;
    uint16_t plane;        /* of the band, where bands are stored apart */
    int64_t first, stride; /* of the band's samples in a row of a block */
    bool is_tiled;
    int64_t strip_rows; /* where there are no tiles */
    int64_t next_row;   /* that libtiff would decode, in a strip that is read by rows */
    size_t row_size, block_size;
    double no_data, no_data_slack; /* `no_data` is NAN if no number is declared */
    double sparse_value;
    TiffBlock blocks[TIFF_KEPT_BLOCKS];
    HbRaster mask; /* if it has a reader, its pixels are 0 where there is no data */
} TiffReader;

/* The file, as libtiff sees it ----------------------------------------------------------------- */

static tmsize_t read_tiff_bytes(thandle_t client, void *bytes, tmsize_t wanted) {
    TiffReader *reader = client;
    if (reader->position >= reader->file.size) return 0;
    const int64_t count = hb_min(wanted, (int64_t)(reader->file.size - reader->position));
    memcpy(bytes, reader->file.bytes + reader->position, (size_t)count);
    reader->position += (uint64_t)count;
    return (tmsize_t)count;
}

static toff_t seek_tiff_bytes(thandle_t client, toff_t offset, int whence) {
    TiffReader *reader = client;
    reader->position = offset + (whence == SEEK_CUR   ? reader->position
                                 : whence == SEEK_END ? reader->file.size
                                                      : 0);
    return reader->position;
}

static toff_t count_tiff_bytes(thandle_t client) {
    return ((const TiffReader *)client)->file.size;
}

/* libtiff decodes a mapped file in place, where it would otherwise copy each strip. */
static int map_tiff_bytes(thandle_t client, void **bytes, toff_t *size) {
    const TiffReader *reader = client;
    *bytes = (void *)reader->file.bytes;
    *size = reader->file.size;
    return 1;
}

static int close_tiff_bytes(thandle_t client) {
    (void)client;
    return 0;
}

/* Returning 1 keeps a message off the host's stderr. */
static int note_tiff_fault(TIFF *handle, void *client, const char *module, const char *format,
                           va_list arguments) {
    (void)handle;
    (void)module;
    TiffReader *reader = client;
    if (!reader->fault[0]) (void)vsnprintf(reader->fault, sizeof reader->fault, format, arguments);
    return 1;
}

/* libtiff only warns when it drops a tag that is cut off, pads a short table of blocks with sparse
 * ones, or stretches a strip over the bytes after it. Each would give wrong pixels. */
static int note_tiff_warning(TIFF *handle, void *client, const char *module, const char *format,
                             va_list arguments) {
    static const char *const signs[] = {"IO error", "count for \"Strip", "count for \"Tile",
                                        "Bogus \"StripByteCounts"};
    (void)handle;
    (void)module;
    TiffReader *reader = client;
    char text[sizeof reader->fault];
    (void)vsnprintf(text, sizeof text, format, arguments);
    text[strcspn(text, ",;")] = '\0'; /* the rest is how libtiff would carry on */
    for (size_t i = 0; i < HB_COUNT_OF(signs) && !reader->is_damaged; i++) {
        reader->is_damaged = strstr(text, signs[i]) != NULL;
        if (reader->is_damaged) memcpy(reader->fault, text, strlen(text) + 1);
    }
    return 1;
}

static HbStatus fail_tiff_damage(const TiffReader *reader) {
    return HB_FAIL(reader->context, "tiff is damaged or cut short: %s",
                   reader->fault[0] ? reader->fault : "its pixels cannot be decoded");
}

static HbStatus open_tiff_handle(TiffReader *reader) {
    if (reader->handle) return HB_OK;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return HB_NOMEM;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, TIFF_LARGEST_BLOCK);
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_tiff_fault, reader);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_tiff_warning, reader);
    reader->position = 0;
    reader->next_row = 0;
    reader->fault[0] = '\0';
    /* "c" keeps strips as the file has them. The function for writing is never called. */
    reader->handle =
        TIFFClientOpenExt("tiff", "rc", reader, read_tiff_bytes, read_tiff_bytes, seek_tiff_bytes,
                          close_tiff_bytes, count_tiff_bytes, map_tiff_bytes, NULL, options);
    TIFFOpenOptionsFree(options);
    const bool is_open = reader->handle && (reader->directory == 0 ||
                                            TIFFSetSubDirectory(reader->handle, reader->directory));
    return is_open && !reader->is_damaged ? HB_OK : fail_tiff_damage(reader);
}

static void close_tiff_handle(const HbRaster *raster) {
    for (TiffReader *reader = raster->reader; reader; reader = reader->mask.reader) {
        if (reader->handle) TIFFClose(reader->handle);
        reader->handle = NULL;
    }
}

/* Tags ----------------------------------------------------------------------------------------- */

typedef struct TiffArray {
    const void *items;
    size_t count; /* 0 if the tag is absent or has another type */
} TiffArray;

/* How libtiff passes a count depends on whether GDAL, in the same process, has declared the tag. */
static TiffArray tiff_array(TIFF *handle, uint32_t tag, TIFFDataType type) {
    const TIFFField *field = TIFFFindField(handle, tag, type);
    void *items = NULL;
    uint16_t short_count = 0;
    uint32_t count = 0;
    if (!field) return (TiffArray){0};
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(handle, tag, &items) && items)
            count = (uint32_t)strlen(items);
    } else if (TIFFFieldSetGetCountSize(field) == 2) {
        (void)TIFFGetField(handle, tag, &short_count, &items);
    } else {
        (void)TIFFGetField(handle, tag, &count, &items);
    }
    return (TiffArray){items, items ? count + short_count : 0};
}

static uint16_t tiff_short(TIFF *handle, uint32_t tag) {
    uint16_t value = 0;
    (void)TIFFGetFieldDefaulted(handle, tag, &value);
    return value;
}

static int64_t tiff_long(TIFF *handle, uint32_t tag) {
    uint32_t value = 0;
    (void)TIFFGetFieldDefaulted(handle, tag, &value);
    return value;
}

/* 0 if it is absent. After a header of four numbers, each key has four: its id, the tag that holds
 * its value or else 0, a count, and the value or its index in that tag. */
static double geo_key(TIFF *handle, uint16_t id) {
    const TiffArray keys = tiff_array(handle, TAG_GEO_KEYS, TIFF_SHORT);
    const TiffArray doubles = tiff_array(handle, TAG_GEO_DOUBLES, TIFF_DOUBLE);
    for (size_t at = 4; at + 4 <= keys.count; at += 4) {
        const uint16_t *key = (const uint16_t *)keys.items + at;
        if (key[0] != id) continue;
        if (key[1] == 0) return key[3];
        if (key[1] == TAG_GEO_DOUBLES && key[3] < doubles.count)
            return ((const double *)doubles.items)[key[3]];
    }
    return 0;
}

/* Whether EPSG's geographic system counts from a meridian other than Greenwich's. */
static bool has_other_meridian(double code) {
    return (code >= 4801 && code <= 4821) || (code >= 4901 && code <= 4904);
}

static void read_tiff_system(TIFF *handle, HbGeoTiff *tiff) {
    const double model = geo_key(handle, GEO_KEY_MODEL);
    const double projected = geo_key(handle, GEO_KEY_PROJECTED_CODE);
    const double geographic = geo_key(handle, GEO_KEY_GEOGRAPHIC_CODE);
    const double unit = geo_key(handle, GEO_KEY_ANGLE_UNIT);
    if (model == 0 && projected == 0 && geographic == 0) return;
    const bool is_geographic = model == 0 ? projected == 0 : model == GEO_MODEL_GEOGRAPHIC;
    const double code = is_geographic ? geographic : projected;
    if (code > 0 && code < GEO_USER_DEFINED) tiff->epsg = (int64_t)code;
    const bool is_degrees =
        is_geographic && !has_other_meridian(code) &&
        geo_key(handle, GEO_KEY_MERIDIAN_LONGITUDE) == 0 &&
        (unit == 0 || unit == GEO_UNIT_DEGREE || unit == GEO_UNIT_DEGREE_AS_SUPPLIED);
    tiff->units = is_degrees ? HB_TIFF_DEGREES : HB_TIFF_OTHER_UNITS;
}

/* `origin` is the position of the first pixel, and `step` leads to the next column and row. */
static HbStatus read_tiff_transform(const TiffReader *reader, HbPoint *origin, HbPoint *step) {
    const TiffArray scale = tiff_array(reader->handle, TAG_PIXEL_SCALE, TIFF_DOUBLE);
    const TiffArray ties = tiff_array(reader->handle, TAG_TIE_POINTS, TIFF_DOUBLE);
    const TiffArray matrix = tiff_array(reader->handle, TAG_TRANSFORMATION, TIFF_DOUBLE);
    bool is_rotated = false;
    if (scale.count >= 2 && ties.count >= 6) {
        const double *size = scale.items;
        const double *tie = ties.items; /* a column, a row and a depth, and then their x, y and z */
        if (size[1] < 0)
            return HB_FAIL(reader->context,
                           "tiff gives its pixels a negative height, which programs read in "
                           "opposite ways; rewrite it with gdal_translate");
        *step = (HbPoint){size[0], -size[1]};
        *origin = (HbPoint){tie[3] - tie[0] * step->x, tie[4] - tie[1] * step->y};
    } else if (matrix.count == 16) {
        const double *cell = matrix.items;
        *step = (HbPoint){cell[0], cell[5]};
        *origin = (HbPoint){cell[3], cell[7]};
        is_rotated = fabs(cell[1]) + fabs(cell[4]) > 1e-12 * fabs(cell[0]);
    } else {
        return HB_FAIL(reader->context, "tiff is not placed on a map: %s",
                       ties.count ? "it has only control points; apply them with gdalwarp"
                                  : "give it its corners with gdal_translate -a_ullr, which also "
                                    "takes them from a world file");
    }
    if (!is_rotated && !(step->x < 0)) return HB_OK;
    return HB_FAIL(reader->context, "tiff is rotated or mirrored; set it upright with gdalwarp");
}

static HbStatus place_tiff(const TiffReader *reader, HbRaster *raster) {
    HbPoint origin, step;
    HB_TRY(read_tiff_transform(reader, &origin, &step));
    if (geo_key(reader->handle, GEO_KEY_RASTER_TYPE) == GEO_PIXEL_IS_POINT)
        origin = (HbPoint){origin.x - step.x / 2, origin.y - step.y / 2};
    raster->columns = tiff_long(reader->handle, TIFFTAG_IMAGEWIDTH);
    raster->rows = tiff_long(reader->handle, TIFFTAG_IMAGELENGTH);
    const HbPoint end = {origin.x + step.x * (double)raster->columns,
                         origin.y + step.y * (double)raster->rows};
    raster->is_south_up = step.y > 0;
    raster->pixel = (HbPoint){step.x, fabs(step.y)};
    raster->low = (HbPoint){origin.x, fmin(origin.y, end.y)};
    raster->high = (HbPoint){end.x, fmax(origin.y, end.y)};
    if (isfinite(end.x) && isfinite(end.y) && end.x > origin.x && end.y != origin.y) return HB_OK;
    return HB_FAIL(reader->context,
                   "tiff is damaged: it has no area, or its corners are not finite");
}

/* The number is text, and may have lost digits: -3.40282e+38 stands for the lowest float, and
 * -1.79769313486232e+308, which is too large to parse, for the lowest double. */
static void read_tiff_no_data(TiffReader *reader) {
    const TiffArray tag = tiff_array(reader->handle, TAG_NO_DATA, TIFF_ASCII);
    const char *text = tag.items;
    size_t size = tag.count;
    while (size > 0 && text[size - 1] == '\0')
        size--;
    reader->sparse_value = size > 0 ? NAN : 0;
    if (size == 0 || !hb_parse_number(text, size, &reader->no_data))
        reader->no_data = size < 4 || memcmp(text + size - 3, "308", 3) != 0 ? NAN
                          : text[0] == '-'                                   ? -DBL_MAX
                                                                             : DBL_MAX;
    if (reader->format == SAMPLEFORMAT_IEEEFP) {
        if (fabs(reader->no_data) > 1e30)
            reader->no_data_slack = fabs(reader->no_data) * 1e-4;
        else if (reader->bits == 32)
            reader->no_data = (float)reader->no_data;
    }
}

/* Pixels --------------------------------------------------------------------------------------- */

static HbStatus check_tiff_encoding(const TiffReader *reader) {
    const uint16_t codec = tiff_short(reader->handle, TIFFTAG_COMPRESSION);
    if (codec != COMPRESSION_NONE && codec != COMPRESSION_LZW && codec != COMPRESSION_DEFLATE &&
        codec != COMPRESSION_ADOBE_DEFLATE && codec != COMPRESSION_ZSTD &&
        codec != COMPRESSION_PACKBITS) {
        const TIFFCodec *known = TIFFFindCODEC(codec);
        return HB_FAIL(reader->context,
                       "tiff is compressed with %s (code %d), and only LZW, deflate, zstd and "
                       "PackBits are read; convert it with gdal_translate -co COMPRESS=DEFLATE",
                       known ? known->name : "an unknown method", codec);
    }
    const int32_t bits = reader->bits;
    const bool is_wide = bits == 16 || bits == 32 || bits == 64;
    const bool is_known =
        reader->format == SAMPLEFORMAT_IEEEFP ? is_wide
        : reader->format == SAMPLEFORMAT_INT
            ? is_wide || bits == 8
            : reader->format == SAMPLEFORMAT_UINT && (is_wide || (bits < 32 && bits != 24));
    if (is_known && tiff_short(reader->handle, TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_YCBCR)
        return HB_OK;
    return HB_FAIL(reader->context,
                   "tiff has samples that are complex, YCbCr or of an odd size (%d bits); convert "
                   "it with gdal_translate -ot Float32",
                   bits);
}

static HbStatus check_tiff_blocks(const TiffReader *reader) {
    TIFF *handle = reader->handle;
    const uint32_t count =
        reader->is_tiled ? TIFFNumberOfTiles(handle) : TIFFNumberOfStrips(handle);
    const char *noun = reader->is_tiled ? "tile" : "strip";
    const uint32_t size = reader->file.size;
    for (uint32_t block = 0; block < count; block++) {
        HB_TRY(hb_tick(reader->context, 1));
        const uint64_t start = TIFFGetStrileOffset(handle, block);
        const uint64_t length = TIFFGetStrileByteCount(handle, block);
        if (start == 0 && length > 0)
            return HB_FAIL(reader->context,
                           "tiff is damaged: %s %" PRIu32 " has a length, but no place in the file",
                           noun, block + 1);
        if (start > size || length > size - start)
            return HB_FAIL(reader->context,
                           "tiff is cut short: it has %" PRIu32 " bytes, and %s %" PRIu32
                           " of %" PRIu32 " ends after them",
                           size, noun, block + 1, count);
    }
    return HB_OK;
}

static HbStatus lay_out_tiff_blocks(TiffReader *reader, HbRaster *raster) {
    TIFF *handle = reader->handle;
    reader->is_tiled = TIFFIsTiled(handle);
    raster->block_columns =
        reader->is_tiled ? tiff_long(handle, TIFFTAG_TILEWIDTH) : raster->columns;
    raster->block_rows = reader->is_tiled
                             ? tiff_long(handle, TIFFTAG_TILELENGTH)
                             : hb_min(tiff_long(handle, TIFFTAG_ROWSPERSTRIP), raster->rows);
    if (raster->block_columns == 0 || raster->block_rows == 0) return fail_tiff_damage(reader);
    reader->strip_rows = raster->block_rows;
    const double row_size =
        ceil((double)raster->block_columns * (double)reader->stride * reader->bits / 8);
    if (!reader->is_tiled && row_size * (double)raster->block_rows > TIFF_WHOLE_STRIP)
        raster->block_rows = 1;

    const double across = ceil((double)raster->columns / (double)raster->block_columns) *
                          (double)raster->block_columns;
    const double down =
        ceil((double)raster->rows / (double)raster->block_rows) * (double)raster->block_rows;
    const double cells = (double)reader->context->host->cell_limit;
    const double most = fmin(TIFF_SAMPLES_PER_CELL * cells,
                             fmax(cells, TIFF_SAMPLES_PER_BYTE * (double)reader->file.size));
    if (across * down * (double)reader->stride > most)
        return HB_FAIL_LIMIT(reader->context,
                             "tiff claims %" PRId64 " by %" PRId64
                             " pixels, which is over the limit of %s"
                             " samples for a file of its size; cut it or shrink it with "
                             "gdal_translate (see also hex_limit)",
                             raster->columns, raster->rows, hb_real_text(most).text);
    if (row_size * (double)raster->block_rows > TIFF_LARGEST_BLOCK)
        return HB_FAIL_LIMIT(reader->context,
                             "tiff claims a %s that is over the limit of %d MB; convert it with "
                             "gdal_translate -co TILED=YES",
                             reader->is_tiled ? "tile" : "row", TIFF_LARGEST_BLOCK >> 20);
    reader->row_size = (size_t)row_size;
    reader->block_size = reader->row_size * (size_t)raster->block_rows;
    return check_tiff_blocks(reader);
}

/* A codec cannot skip, so the rows of the strip before this one are decoded too. */
static HbStatus decode_tiff_row(TiffReader *reader, int64_t row, uint8_t *bytes) {
    const int64_t top = row - row % reader->strip_rows;
    if (reader->next_row < top || reader->next_row > row) reader->next_row = top;
    for (; reader->next_row <= row; reader->next_row++) {
        if (TIFFReadScanline(reader->handle, bytes, (uint32_t)reader->next_row, reader->plane) < 0)
            return fail_tiff_damage(reader);
        HB_TRY(hb_tick(reader->context, 1 + (int64_t)reader->row_size / 8));
    }
    return HB_OK;
}

static HbStatus decode_tiff_block(TiffReader *reader, const HbRaster *raster, HbPixelRun run,
                                  TiffBlock *block) {
    HB_TRY(open_tiff_handle(reader));
    TIFF *handle = reader->handle;
    const uint32_t index =
        reader->is_tiled
            ? TIFFComputeTile(handle, (uint32_t)run.column, (uint32_t)run.row, 0, reader->plane)
            : TIFFComputeStrip(handle, (uint32_t)run.row, reader->plane);
    block->is_sparse = TIFFGetStrileByteCount(handle, index) == 0;
    if (block->is_sparse) return HB_OK;
    if (!block->bytes) HB_TRY(HB_NEW(reader->context, block->bytes, reader->block_size));
    reader->fault[0] = '\0';
    if (raster->block_rows < reader->strip_rows)
        return decode_tiff_row(reader, run.row, block->bytes);
    const tmsize_t size = (tmsize_t)reader->block_size;
    const tmsize_t decoded = reader->is_tiled
                                 ? TIFFReadEncodedTile(handle, index, block->bytes, size)
                                 : TIFFReadEncodedStrip(handle, index, block->bytes, size);
    if (decoded < 0) return fail_tiff_damage(reader);
    return hb_tick(reader->context, decoded / 8);
}

static double half_float(uint16_t bits) {
    const int32_t exponent = bits >> 10 & 31;
    const int32_t fraction = bits & 1023;
    const double size = exponent == 31 ? NAN
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

/* Samples of an odd size are packed from the highest bit of each byte. */
static double packed_sample(const uint8_t *row, int64_t index, int32_t bits) {
    uint32_t value = 0;
    for (int64_t bit = index * bits; bit < (index + 1) * bits; bit++)
        value = value << 1 | (uint32_t)(row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

/* libtiff has put the bytes in this machine's order. */
static void widen_tiff_samples(const TiffReader *reader, const uint8_t *row, int64_t first,
                               int64_t count, double *values) {
#define WIDEN_SAMPLES(Type, convert)                                                               \
    for (int64_t i = 0; i < count; i++) {                                                          \
        Type sample;                                                                               \
        memcpy(&sample, row + (size_t)(first + i * reader->stride) * sizeof sample,                \
               sizeof sample);                                                                     \
        values[i] = convert(sample);                                                               \
    }                                                                                              \
    return
#define SAMPLE_TYPE(format, bits) ((format)*256 + (bits))
    /* clang-format off */
    switch (SAMPLE_TYPE(reader->format, reader->bits)) {
    case SAMPLE_TYPE(SAMPLEFORMAT_UINT, 8): WIDEN_SAMPLES(uint8_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_UINT, 16): WIDEN_SAMPLES(uint16_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_UINT, 32): WIDEN_SAMPLES(uint32_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_UINT, 64): WIDEN_SAMPLES(uint64_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_INT, 8): WIDEN_SAMPLES(int8_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_INT, 16): WIDEN_SAMPLES(int16_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_INT, 32): WIDEN_SAMPLES(int32_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_INT, 64): WIDEN_SAMPLES(int64_t, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_IEEEFP, 16): WIDEN_SAMPLES(uint16_t, half_float);
    case SAMPLE_TYPE(SAMPLEFORMAT_IEEEFP, 32): WIDEN_SAMPLES(float, (double));
    case SAMPLE_TYPE(SAMPLEFORMAT_IEEEFP, 64): WIDEN_SAMPLES(double, (double));
    default: break;
    }
    /* clang-format on */
#undef SAMPLE_TYPE
#undef WIDEN_SAMPLES
    for (int64_t i = 0; i < count; i++)
        values[i] = packed_sample(row, first + i * reader->stride, reader->bits);
}

static HbStatus read_tiff_run(const HbRaster *raster, HbPixelRun run, double *values) {
    TiffReader *reader = raster->reader;
    const int64_t across = run.column / raster->block_columns;
    const int64_t down = run.row / raster->block_rows;
    const int64_t number = 1 + down * raster->columns + across;
    TiffBlock *block = &reader->blocks[raster->is_blended ? across % 2 + down % 2 * 2 : 0];
    if (block->number != number) {
        block->number = 0;
        HB_TRY(decode_tiff_block(reader, raster, run, block));
        block->number = number;
    }
    if (block->is_sparse) {
        for (int64_t i = 0; i < run.count; i++)
            values[i] = reader->sparse_value;
        return HB_OK;
    }
    widen_tiff_samples(
        reader, block->bytes + (size_t)(run.row % raster->block_rows) * reader->row_size,
        reader->first + run.column % raster->block_columns * reader->stride, run.count, values);
    if (reader->format != SAMPLEFORMAT_IEEEFP && isnan(reader->no_data)) return HB_OK;
    for (int64_t i = 0; i < run.count; i++)
        if (isinf(values[i]) || fabs(values[i] - reader->no_data) <= reader->no_data_slack)
            values[i] = NAN;
    return HB_OK;
}

static HbStatus choose_tiff_band(TiffReader *reader, int64_t band, HbRaster *raster) {
    TIFF *handle = reader->handle;
    const bool is_apart = tiff_short(handle, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    reader->plane = (uint16_t)(is_apart ? band - 1 : 0);
    reader->first = is_apart ? 0 : band - 1;
    reader->stride = is_apart ? 1 : tiff_short(handle, TIFFTAG_SAMPLESPERPIXEL);
    reader->bits = tiff_short(handle, TIFFTAG_BITSPERSAMPLE);
    reader->format = tiff_short(handle, TIFFTAG_SAMPLEFORMAT);
    if (reader->format == SAMPLEFORMAT_VOID) reader->format = SAMPLEFORMAT_UINT;
    HB_TRY(check_tiff_encoding(reader));
    read_tiff_no_data(reader);
    return lay_out_tiff_blocks(reader, raster);
}

/* Masks ---------------------------------------------------------------------------------------- */

static HbStatus read_masked_tiff_run(const HbRaster *raster, HbPixelRun run, double *values) {
    HbRaster *mask = &((TiffReader *)raster->reader)->mask;
    mask->is_blended = raster->is_blended;
    HB_TRY(read_tiff_run(raster, run, values));
    for (int64_t first = 0; first < run.count; first += TIFF_MASK_RUN) {
        double shown[TIFF_MASK_RUN];
        const int64_t count = hb_min(run.count - first, TIFF_MASK_RUN);
        HB_TRY(read_tiff_run(mask, (HbPixelRun){run.row, run.column + first, count}, shown));
        for (int64_t i = 0; i < count; i++)
            if (shown[i] == 0) values[first + i] = NAN;
    }
    return HB_OK;
}

static bool last_band_is_alpha(TIFF *handle) {
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    return TIFFGetField(handle, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 &&
           kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED;
}

/* Moves the handle on through the overviews. `directory` stays 0 if no mask is among them. */
static HbStatus find_tiff_mask(TiffReader *reader, uint64_t *directory) {
    TIFF *handle = reader->handle;
    for (int32_t i = 0; i < TIFF_MOST_OVERVIEWS && !TIFFLastDirectory(handle); i++) {
        reader->fault[0] = '\0';
        if (!TIFFReadDirectory(handle) || reader->is_damaged) return fail_tiff_damage(reader);
        const int64_t kind = tiff_long(handle, TIFFTAG_SUBFILETYPE);
        if (kind == FILETYPE_MASK) *directory = TIFFCurrentDirOffset(handle);
        if (!(kind & FILETYPE_REDUCEDIMAGE)) break;
    }
    return HB_OK;
}

/* As in GDAL, the mask is an image of its own, or else the alpha band if no value means no data. */
static HbStatus open_tiff_mask(TiffReader *reader, int64_t band, HbGeoTiff *tiff) {
    const bool has_alpha =
        band < tiff->bands && isnan(reader->no_data) && last_band_is_alpha(reader->handle);
    uint64_t directory = 0;
    HB_TRY(find_tiff_mask(reader, &directory));
    if (directory == 0 && !has_alpha) return HB_OK;
    TiffReader *mask = NULL;
    HB_TRY(HB_NEW(reader->context, mask, 1));
    *mask = (TiffReader){.context = reader->context, .file = reader->file, .directory = directory};
    reader->mask = tiff->raster;
    reader->mask.reader = mask;
    tiff->raster.read = read_masked_tiff_run;
    HB_TRY(open_tiff_handle(mask));
    HB_TRY(choose_tiff_band(mask, directory ? 1 : tiff->bands, &reader->mask));
    if (tiff_long(mask->handle, TIFFTAG_IMAGEWIDTH) == tiff->raster.columns &&
        tiff_long(mask->handle, TIFFTAG_IMAGELENGTH) == tiff->raster.rows &&
        reader->mask.block_columns == tiff->raster.block_columns &&
        mask->strip_rows == reader->strip_rows)
        return HB_OK;
    return HB_FAIL(
        reader->context,
        "tiff has a mask that is not laid out as its image is; rewrite it with gdal_translate");
}

/* Opening -------------------------------------------------------------------------------------- */

static HbStatus read_tiff_directory(TiffReader *reader, int64_t band, HbGeoTiff *tiff) {
    HB_TRY(place_tiff(reader, &tiff->raster));
    read_tiff_system(reader->handle, tiff);
    tiff->bands = tiff_short(reader->handle, TIFFTAG_SAMPLESPERPIXEL);
    if (band == 0) return HB_OK;
    if (band > tiff->bands)
        return HB_FAIL(reader->context, "band must be 1 to %" PRId64 " for this tiff, got %" PRId64,
                       tiff->bands, band);
    HB_TRY(choose_tiff_band(reader, band, &tiff->raster));
    return open_tiff_mask(reader, band, tiff);
}

HbStatus hb_open_geotiff(HbContext *context, HbField contents, int64_t band, HbGeoTiff *tiff) {
    if (contents.type != HB_FIELD_BLOB)
        return HB_FAIL(
            context,
            "tiff must be a file's contents, as a BLOB; in the shell, pass its name to readfile()");
    if (contents.size < 2 ||
        (memcmp(contents.bytes, "II", 2) != 0 && memcmp(contents.bytes, "MM", 2) != 0))
        return HB_FAIL(context, "tiff must be a GeoTIFF, but %s",
                       contents.size
                           ? "does not start as one; gdal_translate converts other rasters"
                           : "is empty");
    TiffReader *reader = NULL;
    HB_TRY(HB_NEW(context, reader, 1));
    reader->context = context;
    reader->file = contents;
    *tiff = (HbGeoTiff){
        .raster = {
            .name = "tiff", .reader = reader, .read = read_tiff_run, .close = close_tiff_handle}};
    HbStatus status = open_tiff_handle(reader);
    if (status == HB_OK) status = read_tiff_directory(reader, band, tiff);
    close_tiff_handle(&tiff->raster);
    return status;
}
