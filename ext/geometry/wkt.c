/* A descent through this grammar, in which any list in brackets may be the word EMPTY instead:
 *
 *   geometry   = type [Z | M | ZM] body
 *   body       = positions for a POINT, LINESTRING or LINEARRING, rings for a POLYGON,
 *                (body, ...) for a MULTI type, and (geometry, ...) for a GEOMETRYCOLLECTION
 *   rings      = (positions, ...)
 *   positions  = (x y [z [m]], ...)
 *
 * The points of a MULTIPOINT may also come without brackets of their own. */
#include "geometry/wkt.h"

#include "core/base/number.h"
#include "core/base/short_text.h"
#include "core/base/utf8.h"

typedef struct WktReader {
    HbGeometrySink *sink;
    const char *at, *end; /* `at` is never on white space, and stops on a fault */
    HbPositions positions;
    int32_t depth;
} WktReader;

static bool is_wkt_letter(char byte) {
    return (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z');
}

static bool is_wkt_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void move_wkt_to(WktReader *reader, const char *at) {
    while (at < reader->end && is_wkt_space(*at))
        at++;
    reader->at = at;
}

/* Moves past a sign, or a word given in capitals, if that comes next. */
static bool take_wkt(WktReader *reader, const char *wanted) {
    const char *at = reader->at;
    for (; *wanted; wanted++, at++)
        if (at == reader->end || (is_wkt_letter(*at) ? *at & ~0x20 : *at) != *wanted) return false;
    move_wkt_to(reader, at);
    return true;
}

static HbStatus fail_wkt(const WktReader *reader, const char *expected) {
    HbContext *context = reader->sink->context;
    if (reader->at == reader->end)
        return HB_FAIL(context, "the WKT is cut short: expected %s", expected);
    return HB_FAIL(context, "expected %s, got %s", expected,
                   hb_quoted(reader->at, (size_t)hb_min(reader->end - reader->at, 32)).text);
}

/* Moves to the end of a number, if it is not NULL. Something must part it from the next, or "1.5.5"
 * would be two. */
static bool end_wkt_number(WktReader *reader, const char *after) {
    if (!after) return false;
    if (after < reader->end && !is_wkt_space(*after) && *after != ',' && *after != ')')
        return false;
    move_wkt_to(reader, after);
    return true;
}

static bool take_wkt_number(WktReader *reader, double *number) {
    return end_wkt_number(reader, hb_scan_number(reader->at, reader->end, number));
}

static const char *skip_wkt_sign(const char *at, const char *end) {
    return at + (at < end && (*at == '-' || *at == '+'));
}

static const char *skip_wkt_digits(const char *at, const char *end) {
    while (at < end && *at >= '0' && *at <= '9')
        at++;
    return at;
}

/* Moves past a Z or an M. Writers mark a missing one with NaN, an infinity, or the largest double
 * rounded up, so only its spelling is checked. */
static bool skip_wkt_measure(WktReader *reader) {
    const char *start = skip_wkt_sign(reader->at, reader->end);
    WktReader word = {.at = start, .end = reader->end};
    if (take_wkt(&word, "NAN") || take_wkt(&word, "INFINITY") || take_wkt(&word, "INF")) {
        reader->at = word.at;
        return true;
    }
    const char *at = skip_wkt_digits(start, reader->end);
    const bool has_point = at < reader->end && *at == '.';
    if (has_point) at = skip_wkt_digits(at + 1, reader->end);
    if (at - start == has_point) return false;
    if (at < reader->end && (*at == 'e' || *at == 'E')) {
        const char *exponent = skip_wkt_sign(at + 1, reader->end);
        at = skip_wkt_digits(exponent, reader->end);
        if (at == exponent) return false;
    }
    return end_wkt_number(reader, at);
}

static HbStatus read_wkt_position(WktReader *reader) {
    HB_TRY(hb_tick(reader->sink->context, 4));
    HbPoint position;
    if (!take_wkt_number(reader, &position.x)) return fail_wkt(reader, "a number");
    if (!take_wkt_number(reader, &position.y)) return fail_wkt(reader, "a second number");
    if (skip_wkt_measure(reader)) (void)skip_wkt_measure(reader);
    HB_PUSH(reader->sink->context, reader->positions, position);
    return HB_OK;
}

typedef HbStatus (*WktItemReader)(WktReader *reader, HbGeometryType type);

static HbStatus read_wkt_list(WktReader *reader, WktItemReader read_item, HbGeometryType type) {
    HB_TRY(hb_tick(reader->sink->context, 1));
    if (take_wkt(reader, "EMPTY")) return HB_OK;
    if (!take_wkt(reader, "(")) return fail_wkt(reader, "'(' or EMPTY");
    do
        HB_TRY(read_item(reader, type));
    while (take_wkt(reader, ","));
    return take_wkt(reader, ")") ? HB_OK : fail_wkt(reader, "',' or ')'");
}

static HbStatus read_wkt_listed_position(WktReader *reader, HbGeometryType type) {
    if (type == HB_GEOMETRY_POINT && reader->positions.count > 0)
        return fail_wkt(reader, "only one position in a POINT");
    return read_wkt_position(reader);
}

/* A fault in the positions as a whole is reported at their start. */
static HbStatus add_wkt_positions(WktReader *reader, HbGeometryType type, const char *start) {
    const HbStatus status =
        reader->sink->path(reader->sink, type, reader->positions.items, reader->positions.count);
    reader->positions.count = 0;
    if (status != HB_OK) reader->at = start;
    return status;
}

static HbStatus read_wkt_positions(WktReader *reader, HbGeometryType type) {
    const char *start = reader->at;
    HB_TRY(read_wkt_list(reader, read_wkt_listed_position, type));
    return add_wkt_positions(reader, type, start);
}

static HbStatus read_wkt_single(WktReader *reader, HbGeometryType type) {
    if (type != HB_GEOMETRY_POLYGON) return read_wkt_positions(reader, type);
    const char *start = reader->at;
    HB_TRY(hb_sink_open(reader->sink, type));
    HB_TRY(read_wkt_list(reader, read_wkt_positions, type));
    const HbStatus status = hb_sink_close(reader->sink, type);
    if (status != HB_OK) reader->at = start;
    return status;
}

static HbStatus read_wkt_member(WktReader *reader, HbGeometryType type) {
    const char *start = reader->at;
    if (type != HB_GEOMETRY_POINT || start == reader->end || *start == '(' || is_wkt_letter(*start))
        return read_wkt_single(reader, type);
    HB_TRY(read_wkt_position(reader));
    return add_wkt_positions(reader, type, start);
}

static HbStatus read_wkt_type(WktReader *reader, HbGeometryType *type) {
    static const char *const names[] = {[HB_GEOMETRY_POINT] = "POINT",
                                        [HB_GEOMETRY_LINE] = "LINESTRING",
                                        [HB_GEOMETRY_POLYGON] = "POLYGON",
                                        [HB_GEOMETRY_MULTI_POINT] = "MULTIPOINT",
                                        [HB_GEOMETRY_MULTI_LINE] = "MULTILINESTRING",
                                        [HB_GEOMETRY_MULTI_POLYGON] = "MULTIPOLYGON",
                                        [HB_GEOMETRY_COLLECTION] = "GEOMETRYCOLLECTION"};
    for (size_t i = HB_GEOMETRY_POINT; i < HB_COUNT_OF(names); i++) {
        if (!take_wkt(reader, names[i]) &&
            !(i == HB_GEOMETRY_LINE && take_wkt(reader, "LINEARRING")))
            continue;
        *type = (HbGeometryType)i;
        (void)take_wkt(reader, "Z");
        (void)take_wkt(reader, "M");
        return HB_OK;
    }
    return fail_wkt(reader, "GeoJSON, WKB, or WKT's POINT, LINESTRING, POLYGON, their MULTI forms "
                            "or GEOMETRYCOLLECTION");
}

static HbStatus read_wkt_geometry(WktReader *reader, HbGeometryType type) {
    HB_TRY(read_wkt_type(reader, &type));
    const HbGeometryType single = hb_single_type(type);
    if (type <= HB_GEOMETRY_POLYGON) return read_wkt_single(reader, type);
    const bool is_collection = single == type;
    reader->depth += is_collection;
    HB_TRY(hb_check_nesting(reader->sink->context, reader->depth));
    HB_TRY(hb_sink_open(reader->sink, type));
    HB_TRY(read_wkt_list(reader, is_collection ? read_wkt_geometry : read_wkt_member, single));
    reader->depth -= is_collection;
    return hb_sink_close(reader->sink, type);
}

static HbStatus read_wkt_document(WktReader *reader) {
    if (take_wkt(reader, "SRID")) {
        const char *after = NULL;
        double srid = 0;
        if (take_wkt(reader, "=")) after = hb_scan_number(reader->at, reader->end, &srid);
        if (after) move_wkt_to(reader, after);
        if (!after || !take_wkt(reader, ";")) return fail_wkt(reader, "the form SRID=4326;");
    }
    HB_TRY(read_wkt_geometry(reader, HB_GEOMETRY_COLLECTION));
    (void)take_wkt(reader, ";");
    return reader->at == reader->end ? HB_OK : fail_wkt(reader, "the end after one geometry");
}

static WktReader start_wkt(HbGeometrySink *sink, const char *text, size_t size) {
    WktReader reader = {.sink = sink, .end = text + size};
    move_wkt_to(&reader, text + hb_bom_size(text, size));
    return reader;
}

bool hb_looks_like_wkt(const char *text, size_t size) {
    const WktReader reader = start_wkt(NULL, text, size);
    return reader.at < reader.end && is_wkt_letter(*reader.at);
}

HbStatus hb_read_wkt(HbGeometrySink *sink, const char *text, size_t size, size_t *fault) {
    WktReader reader = start_wkt(sink, text, size);
    const HbStatus status = read_wkt_document(&reader);
    *fault = (size_t)(reader.at - text);
    hb_free(sink->context, reader.positions.items);
    return status;
}
