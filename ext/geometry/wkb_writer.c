#include "geometry/wkb_writer.h"

#include <math.h>

enum {
    WKB_LITTLE_ENDIAN = 1,
    WKB_FIRST_ROOM = 192, /* enough for a hexagon in a GeoPackage */
    GEOPACKAGE_HAS_ENVELOPE = 0x02,
    GEOPACKAGE_IS_EMPTY = 0x10
};

/* An empty point's x and y. NAN's own bits differ between platforms. */
#define WKB_NAN_BITS UINT64_C(0x7ff8000000000000)

static inline HbStatus append_wkb_number(HbContext *context, HbWkbWriter *writer, uint64_t number,
                                         size_t size) {
    const uint64_t room = (uint64_t)writer->bytes.count + size;
    HB_TRY(HB_RESERVE(context, writer->bytes, room < WKB_FIRST_ROOM ? WKB_FIRST_ROOM : room));
    (void)hb_store((uint8_t *)writer->bytes.items + writer->bytes.count, number, size);
    writer->bytes.count += size;
    return HB_OK;
}

/* No argument holds 2^32 parts, and no result that many positions. */
static void count_wkb_item(HbWkbWriter *writer) {
    if (writer->depth == 0) return;
    uint8_t *count = (uint8_t *)writer->bytes.items + writer->counts[writer->depth - 1];
    (void)hb_store(count, hb_load_u32(count) + 1, 4);
}

static HbStatus start_wkb_count(HbContext *context, HbWkbWriter *writer) {
    HB_ASSERT((size_t)writer->depth < HB_COUNT_OF(writer->counts));
    writer->counts[writer->depth++] = writer->bytes.count;
    return append_wkb_number(context, writer, 0, 4);
}

static HbStatus start_wkb_geometry(HbContext *context, HbWkbWriter *writer, HbGeometryType type) {
    count_wkb_item(writer);
    return append_wkb_number(context, writer, (uint64_t)type << 8 | WKB_LITTLE_ENDIAN, 5);
}

static HbStatus append_wkb_pair(HbContext *context, HbWkbWriter *writer, uint64_t x, uint64_t y) {
    HB_TRY(hb_tick(context, 1));
    HB_TRY(append_wkb_number(context, writer, x, 8));
    return append_wkb_number(context, writer, y, 8);
}

HbStatus hb_open_wkb(HbContext *context, HbWkbWriter *writer, HbGeometryType type) {
    HB_TRY(start_wkb_geometry(context, writer, type));
    return start_wkb_count(context, writer);
}

HbStatus hb_open_wkb_ring(HbContext *context, HbWkbWriter *writer) {
    count_wkb_item(writer);
    return start_wkb_count(context, writer);
}

HbStatus hb_add_wkb_position(HbContext *context, HbWkbWriter *writer, HbPoint position) {
    count_wkb_item(writer);
    return append_wkb_pair(context, writer, hb_double_bits(position.x), hb_double_bits(position.y));
}

/* GeoPackage ----------------------------------------------------------------------------------- */

static HbStatus check_finite_positions(HbContext *context, const HbPoint *positions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(context, 1));
        if (!isfinite(positions[i].x) || !isfinite(positions[i].y))
            return HB_FAIL(context, "a position must be finite, got [%s, %s]",
                           hb_real_text(positions[i].x).text, hb_real_text(positions[i].y).text);
    }
    return HB_OK;
}

static void widen_envelope(HbGeoPackageWriter *writer, HbPoint position) {
    if (position.x < writer->low.x) writer->low.x = position.x;
    if (position.y < writer->low.y) writer->low.y = position.y;
    if (position.x > writer->high.x) writer->high.x = position.x;
    if (position.y > writer->high.y) writer->high.y = position.y;
}

static HbStatus copy_points(HbGeoPackageWriter *writer, const HbPoint *positions, size_t count) {
    HbContext *context = writer->sink.context;
    if (count == 0) {
        HB_TRY(start_wkb_geometry(context, &writer->wkb, HB_GEOMETRY_POINT));
        return append_wkb_pair(context, &writer->wkb, WKB_NAN_BITS, WKB_NAN_BITS);
    }
    for (size_t i = 0; i < count; i++) {
        widen_envelope(writer, positions[i]);
        HB_TRY(start_wkb_geometry(context, &writer->wkb, HB_GEOMETRY_POINT));
        HB_TRY(append_wkb_pair(context, &writer->wkb, hb_double_bits(positions[i].x),
                               hb_double_bits(positions[i].y)));
    }
    return HB_OK;
}

/* As near as hex_cover asks of a ring's ends, with cells of side 1. */
static bool nearly_meet(double first, double last) {
    return fabs(first - last) <= 1e-9 + 2e-14 * fabs(first);
}

/* A ring ends on its very first position, since GEOS takes no other. */
static HbStatus copy_path(HbGeometrySink *sink, HbGeometryType type, const HbPoint *positions,
                          size_t count) {
    HbGeoPackageWriter *writer = (HbGeoPackageWriter *)sink;
    HbContext *context = sink->context;
    HB_TRY(check_finite_positions(context, positions, count));
    if (type == HB_GEOMETRY_POINT) return copy_points(writer, positions, count);

    const bool is_ring = type == HB_GEOMETRY_POLYGON;
    if (is_ring && count > 0 &&
        !(nearly_meet(positions[0].x, positions[count - 1].x) &&
          nearly_meet(positions[0].y, positions[count - 1].y)))
        return hb_refuse_open_ring(context, positions[0], positions[count - 1]);
    if (is_ring && count < 4) return HB_OK;
    HB_TRY(hb_check_line(context, count));
    HB_TRY(is_ring ? hb_open_wkb_ring(context, &writer->wkb)
                   : hb_open_wkb(context, &writer->wkb, type));
    for (size_t i = 0; i < count; i++) {
        const HbPoint position = positions[is_ring && i == count - 1 ? 0 : i];
        widen_envelope(writer, position);
        HB_TRY(hb_add_wkb_position(context, &writer->wkb, position));
    }
    hb_close_wkb(&writer->wkb);
    return HB_OK;
}

static HbStatus open_copied_part(HbGeometrySink *sink, HbGeometryType type) {
    return hb_open_wkb(sink->context, &((HbGeoPackageWriter *)sink)->wkb, type);
}

static HbStatus close_copied_part(HbGeometrySink *sink, HbGeometryType type) {
    (void)type;
    hb_close_wkb(&((HbGeoPackageWriter *)sink)->wkb);
    return HB_OK;
}

static void restart_copy(HbGeometrySink *sink) {
    HbGeoPackageWriter *writer = (HbGeoPackageWriter *)sink;
    hb_free(sink->context, writer->wkb.bytes.items);
    *writer = hb_geopackage_writer(sink->context);
}

HbGeoPackageWriter hb_geopackage_writer(HbContext *context) {
    return (HbGeoPackageWriter){
        .sink = {context, copy_path, open_copied_part, close_copied_part, restart_copy},
        .low = {HUGE_VAL, HUGE_VAL},
        .high = {-HUGE_VAL, -HUGE_VAL}};
}

HbStatus hb_finish_geopackage(HbGeoPackageWriter *writer, int32_t system) {
    const bool is_empty = writer->low.x > writer->high.x;
    uint8_t header[40] = {'G', 'P', 0, WKB_LITTLE_ENDIAN};
    header[3] |= is_empty ? GEOPACKAGE_IS_EMPTY : GEOPACKAGE_HAS_ENVELOPE;
    uint8_t *end = hb_store(header + 4, (uint32_t)system, 4);
    const double envelope[] = {writer->low.x, writer->high.x, writer->low.y, writer->high.y};
    for (size_t i = 0; !is_empty && i < HB_COUNT_OF(envelope); i++)
        end = hb_store(end, hb_double_bits(envelope[i]), 8);

    const size_t size = (size_t)(end - header);
    HbBuffer *bytes = &writer->wkb.bytes;
    HB_TRY(HB_RESERVE(writer->sink.context, *bytes, (uint64_t)bytes->count + size));
    memmove(bytes->items + size, bytes->items, bytes->count);
    memcpy(bytes->items, header, size);
    bytes->count += size;
    return HB_OK;
}
