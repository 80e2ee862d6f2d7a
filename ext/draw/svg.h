/* Layers as one SVG document: a title, the board under it, and a legend on the right. */
#ifndef HB_DRAW_SVG_H
#define HB_DRAW_SVG_H

#include "core/grid/plane.h"
#include "draw/layer.h"

/* The defaults when zeroed. */
typedef struct HbSvgOptions {
    HbText title;
    double size; /* a cell's side in pixels, or 0 to suit the board */
    HbOrientation orientation;
    bool y_up, logarithmic;
} HbSvgOptions;

/* There is at least one layer. */
HbStatus hb_draw_svg(HbContext *context, const HbLayer *layers, size_t count,
                     const HbSvgOptions *options, HbBuffer *svg);

#endif
