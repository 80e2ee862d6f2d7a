/* Decides what colour each mark of a picture gets. */
#ifndef HB_DRAW_PAINT_H
#define HB_DRAW_PAINT_H

#include "draw/categories.h"
#include "draw/classes.h"
#include "draw/layer.h"

typedef struct HbPaintedLayer {
    HbLayer layer;
    bool numeric;  /* each value is a number, unless it is a colour or has a chosen one */
    HbScale scale; /* empty unless it is numeric */
    HbRamp ramp;
    HbClasses classes;        /* if the style has breaks and the scale has values */
    HbCategories *categories; /* its own, or the painting's common ones */
    HbColour route_colour;
} HbPaintedLayer;

/* Each numeric layer has a scale of its own. The other layers list their categories together, but
 * for those whose styles set them apart. Wherever it is listed, a name has one colour. */
typedef struct HbPainting {
    HbPaintedLayer *layers;
    size_t count;
    HbCategories *common;
} HbPainting;

HbStatus hb_paint(HbContext *context, const HbLayer *layers, size_t count, bool logarithmic,
                  HbPainting *painting);

/* HB_NO_COLOUR for a mark with no value. */
HbStatus hb_mark_colour(HbContext *context, const HbPaintedLayer *layer, const HbMark *mark,
                        HbColour *colour);

#endif
