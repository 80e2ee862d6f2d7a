/* The legend: a part for each layer with a scale or a style, then the other layers' categories. */
#ifndef HB_DRAW_SVG_LEGEND_H
#define HB_DRAW_SVG_LEGEND_H

#include "draw/paint.h"

/* Elements drawn from (0, 0) down, in page units. The size is 0 if nothing needs a legend. */
typedef struct HbLegend {
    HbBuffer svg;
    int64_t width, height;
} HbLegend;

enum {
    HB_LEGEND_FONT_SIZE = 13
};

HbStatus hb_draw_legend(HbContext *context, const HbPainting *painting, HbLegend *legend);

#endif
