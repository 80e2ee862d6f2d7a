/* The bytes. Every geometry, even one inside another, gives the byte order of its own numbers.
 *
 *   GeoPackage  "GP", version 0, flags, i32 system, an envelope of 0 to 8 f64, geometry
 *   geometry    u8 order (1 for little-endian), u32 type, perhaps a u32 system, body
 *   body        a position for a point, positions for a line, u32 count and that many positions
 *               for a polygon's rings, and u32 count and that many geometries for the rest
 *   positions   u32 count, then for each x, y, and perhaps z and m, as f64 */
#include "geometry/wkb.h"

#include "core/base/number.h"
#include "core/base/short_text.h"
#include "core/base/utf8.h"

#include <inttypes.h>
#include <math.h>

/* PostGIS's flags in a type. ISO adds 1000 for Z, 2000 for M or 3000 for both instead. */
#define WKB_HAS_Z 0x80000000U
#define WKB_HAS_M 0x40000000U
#define WKB_HAS_SYSTEM 0x20000000U

enum {
    WKB_SMALLEST_GEOMETRY = 9,
    GEOPACKAGE_HEADER_SIZE = 8,
    GEOPACKAGE_IS_EXTENDED = 0x20
};

typedef struct WkbReader {
    HbGeometrySink *sink;
    HbContext *context;
    const uint8_t *at, *end;
    const uint8_t *fault; /* the start of what is being read */
    bool little_endian;
    size_t position_size;
    HbPositions positions;
} WkbReader;

/* Moves past some bytes, which start at `fault`. */
static HbStatus take_wkb_bytes(WkbReader *reader, size_t size) {
    reader->fault = reader->at;
    if (size > (size_t)(reader->end - reader->at))
        return HB_FAIL(reader->context, "the WKB is cut short");
    reader->at += size;
    return HB_OK;
}

static uint64_t load_wkb_number(const WkbReader *reader, const uint8_t *bytes, size_t size) {
    if (reader->little_endian) return size == 8 ? hb_load_u64(bytes) : hb_load_u32(bytes);
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static HbPoint load_wkb_position(const WkbReader *reader, const uint8_t *bytes) {
    return (HbPoint){hb_bits_double(load_wkb_number(reader, bytes, 8)),
                     hb_bits_double(load_wkb_number(reader, bytes + 8, 8))};
}

static HbStatus read_wkb_u32(WkbReader *reader, uint32_t *number) {
    HB_TRY(take_wkb_bytes(reader, 4));
    *number = (uint32_t)load_wkb_number(reader, reader->fault, 4);
    return hb_tick(reader->context, 1);
}

/* A count of things that take at least `size` bytes each. */
static HbStatus read_wkb_count(WkbReader *reader, const char *things, size_t size,
                               uint32_t *count) {
    HB_TRY(read_wkb_u32(reader, count));
    const int64_t left = reader->end - reader->at;
    if (*count <= (uint64_t)left / size) return HB_OK;
    return HB_FAIL(reader->context,
                   "the WKB is cut short, or a count is wrong: %" PRIu32
                   " %s do not fit in the %" PRId64 " bytes left",
                   *count, things, left);
}

static HbStatus read_wkb_positions(WkbReader *reader, HbGeometryType type) {
    uint32_t count = 0;
    HB_TRY(read_wkb_count(reader, "positions", reader->position_size, &count));
    HB_TRY(HB_RESERVE(reader->context, reader->positions, count));
    for (uint32_t i = 0; i < count; i++, reader->at += reader->position_size) {
        HB_TRY(hb_tick(reader->context, 1));
        reader->positions.items[i] = load_wkb_position(reader, reader->at);
    }
    return reader->sink->path(reader->sink, type, reader->positions.items, count);
}

/* An empty point is written as NaNs. */
static HbStatus read_wkb_point(WkbReader *reader) {
    HB_TRY(take_wkb_bytes(reader, reader->position_size));
    const HbPoint position = load_wkb_position(reader, reader->fault);
    const bool is_empty = isnan(position.x) && isnan(position.y);
    return reader->sink->path(reader->sink, HB_GEOMETRY_POINT, &position, is_empty ? 0 : 1);
}

static HbStatus read_wkb_polygon(WkbReader *reader) {
    const uint8_t *start = reader->at;
    uint32_t rings = 0;
    HB_TRY(read_wkb_count(reader, "rings", 4, &rings));
    for (uint32_t i = 0; i < rings; i++)
        HB_TRY(read_wkb_positions(reader, HB_GEOMETRY_POLYGON));
    reader->fault = start;
    return hb_sink_close(reader->sink, HB_GEOMETRY_POLYGON);
}

/* Reads up to a geometry's body. `parent` is the type of what holds it. */
static HbStatus read_wkb_header(WkbReader *reader, HbGeometryType parent, HbGeometryType *type) {
    HB_TRY(take_wkb_bytes(reader, 1));
    if (*reader->fault > 1)
        return HB_FAIL(reader->context, "a byte order must be 0 or 1, got %d", *reader->fault);
    reader->little_endian = *reader->fault == 1;

    uint32_t word = 0;
    HB_TRY(read_wkb_u32(reader, &word));
    const uint32_t code = word & ~(WKB_HAS_Z | WKB_HAS_M | WKB_HAS_SYSTEM);
    if (code >= 4000 || code % 1000 < HB_GEOMETRY_POINT || code % 1000 > HB_GEOMETRY_COLLECTION)
        return HB_FAIL(reader->context,
                       "WKB type %" PRIu32 " is no point, line, polygon or collection of them; "
                       "make curves linear first, and give SpatiaLite's BLOBs to its AsBinary",
                       code);
    *type = (HbGeometryType)(code % 1000);
    if (parent != HB_GEOMETRY_COLLECTION && *type != hb_single_type(parent))
        return HB_FAIL(reader->context, "WKB type %d cannot hold type %d", (int)parent, (int)*type);

    const bool has_z = (word & WKB_HAS_Z) || code / 1000 % 2 == 1;
    const bool has_m = (word & WKB_HAS_M) || code >= 2000;
    reader->position_size = 8 * (2 + (size_t)has_z + (size_t)has_m);
    return word & WKB_HAS_SYSTEM ? take_wkb_bytes(reader, 4) : HB_OK;
}

/* `depth` collections hold it. */
static HbStatus read_wkb_geometry(WkbReader *reader, HbGeometryType parent, int32_t depth) {
    HbGeometryType type = HB_GEOMETRY_COLLECTION;
    HB_TRY(read_wkb_header(reader, parent, &type));
    if (type == HB_GEOMETRY_POINT) return read_wkb_point(reader);
    if (type == HB_GEOMETRY_LINE) return read_wkb_positions(reader, type);
    if (type == HB_GEOMETRY_COLLECTION) HB_TRY(hb_check_nesting(reader->context, depth + 1));
    HB_TRY(hb_sink_open(reader->sink, type));
    if (type == HB_GEOMETRY_POLYGON) return read_wkb_polygon(reader);

    uint32_t count = 0;
    HB_TRY(read_wkb_count(reader, "geometries", WKB_SMALLEST_GEOMETRY, &count));
    for (uint32_t i = 0; i < count; i++)
        HB_TRY(read_wkb_geometry(reader, type, depth + 1));
    return hb_sink_close(reader->sink, type);
}

static HbStatus skip_geopackage_header(WkbReader *reader) {
    static const uint8_t envelope_sizes[] = {0, 32, 48, 48, 64};
    HB_TRY(take_wkb_bytes(reader, GEOPACKAGE_HEADER_SIZE));
    const uint8_t version = reader->fault[2];
    const uint8_t flags = reader->fault[3];
    const size_t envelope = flags >> 1 & 7;
    if (version != 0 || (flags & GEOPACKAGE_IS_EXTENDED) || envelope >= HB_COUNT_OF(envelope_sizes))
        return HB_FAIL(
            reader->context,
            "not a standard GeoPackage geometry: its version is %d, and its flags 0x%02x", version,
            flags);
    return take_wkb_bytes(reader, envelope_sizes[envelope]);
}

static bool starts_as_geopackage(const uint8_t *bytes, size_t size) {
    return size >= 2 && bytes[0] == 'G' && bytes[1] == 'P';
}

static HbStatus read_wkb_document(WkbReader *reader) {
    if (starts_as_geopackage(reader->at, (size_t)(reader->end - reader->at)))
        HB_TRY(skip_geopackage_header(reader));
    HB_TRY(read_wkb_geometry(reader, HB_GEOMETRY_COLLECTION, 0));
    reader->fault = reader->at;
    if (reader->at == reader->end) return HB_OK;
    return HB_FAIL(reader->context, "the WKB has ended, but %" PRId64 " more bytes follow",
                   (int64_t)(reader->end - reader->at));
}

bool hb_looks_like_wkb(const uint8_t *bytes, size_t size) {
    return (size > 0 && bytes[0] <= 1) || starts_as_geopackage(bytes, size);
}

HbStatus hb_read_wkb(HbGeometrySink *sink, const uint8_t *bytes, size_t size, size_t *fault) {
    WkbReader reader = {.sink = sink, .context = sink->context, .at = bytes, .end = bytes + size};
    const HbStatus status = read_wkb_document(&reader);
    *fault = (size_t)(reader.fault - bytes);
    hb_free(sink->context, reader.positions.items);
    return status;
}

/* Hex digits ----------------------------------------------------------------------------------- */

static size_t skip_wkb_spaces(const char *text, size_t at, size_t size) {
    while (at < size && (text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r')))
        at++;
    return at;
}

static size_t first_wkb_digit(const char *text, size_t size) {
    const size_t at = skip_wkb_spaces(text, hb_bom_size(text, size), size);
    const bool has_prefix =
        size - at >= 2 && (text[at] == '\\' || text[at] == '0') && text[at + 1] == 'x';
    return has_prefix ? at + 2 : at;
}

/* -1 for any other byte. */
bool hb_looks_like_hex_wkb(const char *text, size_t size) {
    const size_t first = first_wkb_digit(text, size);
    const char *digits = text + first;
    return size - first >= 4 && (memcmp(digits, "00", 2) == 0 || memcmp(digits, "01", 2) == 0 ||
                                 memcmp(digits, "4750", 4) == 0);
}

HbStatus hb_read_hex_wkb(HbGeometrySink *sink, const char *text, size_t size, size_t *fault) {
    HbContext *context = sink->context;
    const size_t first = first_wkb_digit(text, size);
    uint8_t *bytes = NULL;
    HB_TRY(HB_NEW(context, bytes, size / 2 + 1));
    size_t count = 0;
    for (; first + count < size && hb_hex_digit(text[first + count]) >= 0; count++) {
        HB_TRY(hb_tick(context, 1));
        bytes[count / 2] = (uint8_t)(bytes[count / 2] << 4 | hb_hex_digit(text[first + count]));
    }
    *fault = first + count;
    if (skip_wkb_spaces(text, *fault, size) < size)
        return HB_FAIL(context, "expected a hex digit of WKB, got %s",
                       hb_quoted(text + *fault, (size_t)hb_min((int64_t)(size - *fault), 32)).text);
    if (count % 2) return HB_FAIL(context, "the WKB is cut short: its last byte has one hex digit");
    const HbStatus status = hb_read_wkb(sink, bytes, count / 2, fault);
    *fault = first + 2 * *fault;
    hb_free(context, bytes);
    return status;
}
