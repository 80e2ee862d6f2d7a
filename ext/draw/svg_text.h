/* Markup that the board and the legend share: users' text, measured, wrapped and escaped. */
#ifndef HB_DRAW_SVG_TEXT_H
#define HB_DRAW_SVG_TEXT_H

#include "draw/unicode.h"

enum {
    HB_MAX_LINES = 3
};

/* Widths are in ems. They are estimates for a broad sans-serif face, as the reader's is unknown. */
typedef struct HbLines {
    HbText whole;
    HbText lines[HB_MAX_LINES];
    int32_t count;
    bool cut; /* the last line ends in an ellipsis */
    bool splits_word;
    double width;
} HbLines;

/* Breaks at spaces where it can. The work does not grow with the text that is cut. */
HbLines hb_wrap_text(HbText text, double width, int32_t max_lines);

/* Any bytes, as XML character data. */
HbStatus hb_append_xml_text(HbContext *context, HbBuffer *svg, HbText text);

/* Follows "<text" and any attributes of the caller's, and ends the element. The lines are centred
 * on `y`. Text that was wrapped or cut is also given whole, as a tooltip. */
HbStatus hb_finish_text_element(HbContext *context, HbBuffer *svg, const HbLines *lines, int64_t x,
                                int64_t y, int32_t font_size);

/* What is drawn between these two is seen through, as one sheet, if `opacity` is below 1. */
HbStatus hb_open_opacity(HbContext *context, HbBuffer *svg, double opacity);
HbStatus hb_close_opacity(HbContext *context, HbBuffer *svg, double opacity);

/* The distance from one line to the next. */
static inline int64_t hb_line_height(int32_t font_size) {
    return (font_size * 6 + 2) / 5;
}

#endif
