#include "draw/svg_text.h"

#include "core/base/short_text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define ELLIPSIS_TEXT "\xE2\x80\xA6"
#define ELLIPSIS_EMS 1.0

static double cluster_ems(HbCluster cluster) {
    /* Not 0, so that a line of invisible characters ends too. */
    if (cluster.columns == 0) return 0.05;
    if (cluster.columns == 2) return 1.1;
    if (cluster.base >= 0x80) return cluster.base < 0x2000 ? 0.7 : 1.0;
    const int ascii = (int)cluster.base;
    if (strchr(" !'(),-./:;I[]fijlrt|", ascii)) return 0.37;
    if (strchr("#%+<=>@MW^mw~", ascii)) return 0.95;
    return ascii >= 'A' && ascii <= 'Z' ? 0.73 : 0.63;
}

typedef struct TextBreak {
    size_t size;  /* of the line */
    size_t taken; /* the line, and any space that it ends at */
    double width;
} TextBreak;

/* After at least one cluster and as many more as fit, or with `at_space` at the last space there.
 */
static TextBreak find_text_break(HbText text, double limit, bool at_space) {
    TextBreak fits = {0};
    TextBreak space = {0};
    for (HbText rest = text; rest.size;) {
        const HbCluster cluster = hb_take_cluster(&rest);
        const size_t size = text.size - rest.size;
        if (at_space && cluster.base == ' ') space = (TextBreak){fits.size, size, fits.width};
        const double width = fits.width + cluster_ems(cluster);
        if (width > limit && fits.size) return space.size ? space : fits;
        fits = (TextBreak){size, size, width};
    }
    return fits;
}

HbLines hb_wrap_text(HbText text, double width, int32_t max_lines) {
    HbLines result = {.whole = text};
    while (text.size && result.count < max_lines) {
        TextBreak end = find_text_break(text, width, true);
        if (end.taken < text.size && result.count + 1 == max_lines) {
            end = find_text_break(text, width - ELLIPSIS_EMS, false);
            end.width += ELLIPSIS_EMS;
            result.cut = true;
        }
        result.splits_word |= end.taken < text.size && end.taken == end.size;
        result.lines[result.count++] = (HbText){text.bytes, end.size};
        result.width = fmax(result.width, end.width);
        text = hb_text_after(text, end.taken);
    }
    return result;
}

static const char *xml_entity(uint32_t character) {
    switch (character) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

HbStatus hb_append_xml_text(HbContext *context, HbBuffer *svg, HbText text) {
    while (text.size) {
        HB_TRY(hb_tick(context, 1));
        const uint32_t character = hb_take_character(&text);
        const char *entity = xml_entity(character);
        HB_TRY(entity ? hb_append_text(context, svg, entity)
                      : hb_append_character(context, svg, character));
    }
    return HB_OK;
}

HbStatus hb_finish_text_element(HbContext *context, HbBuffer *svg, const HbLines *lines, int64_t x,
                                int64_t y, int32_t font_size) {
    /* Renderers disagree on dominant-baseline, so the baseline is placed here. */
    const int64_t step = hb_line_height(font_size);
    y += (font_size * 7 + 10) / 20 - step * (lines->count - 1) / 2;
    HB_TRY(hb_append_format(context, svg, " x=\"%" PRId64 "\" y=\"%" PRId64 "\">", x, y));
    if (lines->count > 1 || lines->cut) {
        HB_TRY(hb_append_text(context, svg, "<title>"));
        HB_TRY(hb_append_xml_text(context, svg, lines->whole));
        HB_TRY(hb_append_text(context, svg, "</title>"));
    }
    for (int32_t i = 0; i < lines->count; i++) {
        if (i > 0)
            HB_TRY(hb_append_format(context, svg, "<tspan x=\"%" PRId64 "\" y=\"%" PRId64 "\">", x,
                                    y + i * step));
        HB_TRY(hb_append_xml_text(context, svg, lines->lines[i]));
        if (lines->cut && i + 1 == lines->count)
            HB_TRY(hb_append_text(context, svg, ELLIPSIS_TEXT));
        if (i > 0) HB_TRY(hb_append_text(context, svg, "</tspan>"));
    }
    return hb_append_text(context, svg, "</text>\n");
}

HbStatus hb_open_opacity(HbContext *context, HbBuffer *svg, double opacity) {
    if (opacity >= 1) return HB_OK;
    return hb_append_format(context, svg, "<g opacity=\"%s\">\n", hb_real_text(opacity).text);
}

HbStatus hb_close_opacity(HbContext *context, HbBuffer *svg, double opacity) {
    return opacity >= 1 ? HB_OK : hb_append_text(context, svg, "</g>\n");
}
