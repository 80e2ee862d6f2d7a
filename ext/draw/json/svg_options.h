/* The JSON objects of pictures: hex_svg's options, and a layer's style. What they give lives in the
 * call's context. */
#ifndef HB_DRAW_SVG_OPTIONS_H
#define HB_DRAW_SVG_OPTIONS_H

#include "bind/call/call.h"
#include "draw/svg.h"

HbStatus hb_read_svg_options(HbCall *call, HbField json, HbSvgOptions *options);
HbStatus hb_read_svg_style(HbCall *call, HbLayerKind kind, HbText json, HbStyle *style);

static inline HbText hb_field_text(HbField field) {
    return (HbText){field.bytes, field.size};
}

#endif
