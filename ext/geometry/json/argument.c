#include "geometry/json/argument.h"

#include "bind/json/json.h"
#include "geometry/json/geojson.h"
#include "geometry/wkb.h"
#include "geometry/wkt.h"

#include <inttypes.h>

HbStatus hb_read_geometry(HbCall *call, int32_t argument, HbGeometrySink *sink) {
    const char *subject = call->function->params[argument].name;
    HbField field = call->args[argument].field;
    if (field.size == 0) return HB_FAIL(&call->context, "%s is empty", subject);
    const uint8_t *bytes = (const uint8_t *)field.bytes;
    size_t fault = 0;
    HbStatus status = HB_OK;
    if (hb_looks_like_wkb(bytes, field.size)) {
        status = hb_read_wkb(sink, bytes, field.size, &fault);
    } else if (hb_looks_like_hex_wkb(field.bytes, field.size)) {
        status = hb_read_hex_wkb(sink, field.bytes, field.size, &fault);
    } else if (hb_looks_like_wkt(field.bytes, field.size)) {
        status = hb_read_wkt(sink, field.bytes, field.size, &fault);
    } else {
        HB_TRY(hb_decode_jsonb(call, &field));
        return hb_read_geojson(call, subject, field, sink);
    }
    if (status == HB_OK) return HB_OK;
    return hb_explain(call, status, "%s, at byte %" PRIu64, subject, (uint64_t)fault + 1);
}
