#include "geometry/corner_writer.h"

#include "core/base/short_text.h"

#include <inttypes.h>
#include <math.h>

enum {
    SPELLING_SLOTS_MOST = 1 << 13,
    SPELLING_SIZE = 24, /* the longest text of a double */
    BYTES_PER_CORNER = 2 * SPELLING_SIZE + 8,
    MOST_CUTS_IN_A_SIDE = 200
};

/* In sides: far less than the 0.87 from a side to a centre, so that no centre changes sides. */
#define MOST_BOW 0.125

struct HbSpelling {
    double value;
    char text[SPELLING_SIZE];
    uint8_t size; /* 0 in an unused slot */
};

HbStatus hb_expect_corners(HbCornerWriter *writer, int64_t corners) {
    HbContext *context = writer->context;
    const int64_t most = (int64_t)(hb_memory_budget(context) / BYTES_PER_CORNER);
    if (corners > most)
        return HB_FAIL_LIMIT(context,
                             "the outline has %" PRId64 " corners, over the limit of %" PRId64,
                             corners, most);
    if (writer->is_wkb) return HB_OK;
    writer->spelling_slots =
        (size_t)hb_min((int64_t)hb_bit(hb_highest_bit((uint64_t)corners)), SPELLING_SLOTS_MOST);
    return HB_NEW(context, writer->spellings, writer->spelling_slots);
}

static HbStatus start_json_list(HbCornerWriter *writer) {
    const bool is_first = writer->json.items[writer->json.count - 1] == '[';
    return hb_append_text(writer->context, &writer->json, is_first ? "[" : ",[");
}

HbStatus hb_start_shape(HbCornerWriter *writer, HbGeometryType type) {
    if (writer->is_wkb) return hb_open_wkb(writer->context, &writer->wkb, type);
    if (type == HB_GEOMETRY_POLYGON) return start_json_list(writer);
    return hb_append_text(writer->context, &writer->json,
                          type == HB_GEOMETRY_MULTI_LINE
                              ? "{\"type\":\"MultiLineString\",\"coordinates\":["
                              : "{\"type\":\"MultiPolygon\",\"coordinates\":[");
}

static HbStatus end_written_part(HbCornerWriter *writer, const char *json) {
    if (!writer->is_wkb) return hb_append_text(writer->context, &writer->json, json);
    hb_close_wkb(&writer->wkb);
    return HB_OK;
}

HbStatus hb_end_shape(HbCornerWriter *writer, HbGeometryType type) {
    return end_written_part(writer, type == HB_GEOMETRY_POLYGON ? "]" : "]}");
}

HbStatus hb_start_path(HbCornerWriter *writer, HbGeometryType type, bool west) {
    writer->in_path = false;
    writer->west = west;
    if (!writer->is_wkb) return start_json_list(writer);
    return type == HB_GEOMETRY_POLYGON ? hb_open_wkb_ring(writer->context, &writer->wkb)
                                       : hb_open_wkb(writer->context, &writer->wkb, type);
}

HbStatus hb_end_path(HbCornerWriter *writer) {
    return end_written_part(writer, "]");
}

/* Writes SPELLING_SIZE bytes, and returns the end of the number among them. */
static char *spell_number(HbCornerWriter *writer, char *at, double value) {
    HbSpelling unkept = {0};
    HbSpelling *slot =
        writer->spellings
            ? &writer->spellings[hb_mix(hb_double_bits(value)) & (writer->spelling_slots - 1)]
            : &unkept;
    if (!slot->size || slot->value != value) {
        const HbShortText text = hb_real_text(value);
        slot->value = value;
        slot->size = (uint8_t)strlen(text.text);
        memcpy(slot->text, text.text, SPELLING_SIZE);
    }
    memcpy(at, slot->text, SPELLING_SIZE);
    return at + slot->size;
}

HbStatus hb_write_position(HbCornerWriter *writer, HbPoint position) {
    const bool is_first = !writer->in_path;
    writer->in_path = true;
    HB_TRY(hb_tick(writer->context, 8));
    if (writer->is_wkb) return hb_add_wkb_position(writer->context, &writer->wkb, position);
    HbBuffer *json = &writer->json;
    HB_TRY(HB_RESERVE(writer->context, *json, (uint64_t)json->count + BYTES_PER_CORNER));
    char *at = json->items + json->count;
    if (!is_first) *at++ = ',';
    *at++ = '[';
    at = spell_number(writer, at, position.x);
    *at++ = ',';
    at = spell_number(writer, at, position.y);
    *at++ = ']';
    json->count = (size_t)(at - json->items);
    return HB_OK;
}

static HbStatus check_outline_longitude(HbCornerWriter *writer, HbCell cell, HbPlacedPoint next) {
    /* A ring that starts on the opposite meridian crosses it by coming back from the other side. */
    const HbPlacedPoint start = writer->start;
    const bool is_back = next.point.x == start.point.x && next.point.y == start.point.y;
    if (fabs(next.position.x - writer->last.position.x) <= 180 &&
        (!is_back || next.position.x == start.position.x))
        return HB_OK;
    const double centre = writer->plane.projection->centre.x;
    return HB_FAIL(writer->context,
                   "the outline goes round a pole or crosses longitude %s, the meridian "
                   "opposite the geogrid's centre, at cell (%" PRId64 ", %" PRId64 ")",
                   hb_real_text(centre + (centre > 0 ? -180 : 180)).text, cell.q, cell.r);
}

/* Far from the rim, a step of under half a degree each way bows by less than a hundredth of its
 * length, so it need not be measured. */
static bool step_keeps_shape(HbPlane plane, HbPlacedPoint from, HbPlacedPoint to) {
    const bool is_short =
        fabs(to.position.x - from.position.x) < 0.5 && fabs(to.position.y - from.position.y) < 0.5;
    if (is_short && to.point.x * to.point.x + to.point.y * to.point.y < 9e6 * 9e6) return true;
    return hb_curve_is_near_chord(plane, from, to, MOST_BOW);
}

/* Takes the path to a point of the plane, halving the way there until each piece keeps its shape.
 * No number of cuts mends a piece that crosses the opposite meridian. */
static HbStatus write_way_on_globe(HbCornerWriter *writer, HbCell cell, HbPoint point,
                                   int32_t *cuts_left) {
    HbPlacedPoint next = {.point = point};
    if (!hb_position_of(writer->plane, point, &next.position))
        return HB_FAIL(writer->context,
                       "cell (%" PRId64 ", %" PRId64 ") reaches beyond the rim of the globe",
                       cell.q, cell.r);
    const double centre = writer->plane.projection->centre.x;
    if (point.x == 0 && writer->west && next.position.x > centre + 90)
        next.position.x = centre - 180;

    if (!writer->in_path) writer->start = writer->last = next;
    const bool keeps_shape =
        !writer->in_path || step_keeps_shape(writer->plane, writer->last, next);
    if (!keeps_shape && (*cuts_left)-- > 0) {
        HB_TRY(write_way_on_globe(writer, cell, hb_halfway(writer->last.point, point), cuts_left));
        return write_way_on_globe(writer, cell, point, cuts_left);
    }
    HB_TRY(check_outline_longitude(writer, cell, next));
    if (!keeps_shape)
        return HB_FAIL(writer->context,
                       "cell (%" PRId64 ", %" PRId64 ") is too near the rim of the globe to be "
                       "outlined in degrees",
                       cell.q, cell.r);
    if (point.x != 0) writer->west = point.x < 0;
    writer->last = next;
    return hb_write_position(writer, next.position);
}

HbStatus hb_write_corner(HbCornerWriter *writer, HbCell cell, int32_t corner) {
    const HbPoint point = hb_corner(writer->plane, cell, corner);
    if (!writer->plane.projection) return hb_write_position(writer, point);
    int32_t cuts_left = MOST_CUTS_IN_A_SIDE;
    return write_way_on_globe(writer, cell, point, &cuts_left);
}
