/* Layers as one SVG document: a title, the board, a scale bar and a caption; a legend beside. */
#ifndef HB_DRAW_SVG_H
#define HB_DRAW_SVG_H

#include "core/grid/plane.h"
#include "draw/layer.h"

/* The defaults when zeroed. */
typedef struct HbSvgOptions {
    HbText title, caption;
    double metres; /* a cell's side, or 0 for no scale bar */
    HbWrap wrap;
    double size; /* a cell's side in pixels, or 0 to suit the board */
    HbOrientation orientation;
    bool y_up, logarithmic;
} HbSvgOptions;

/* There is at least one layer. */
HbStatus hb_draw_svg(HbContext *context, const HbLayer *layers, size_t count,
                     const HbSvgOptions *options, HbBuffer *svg);

#endif
