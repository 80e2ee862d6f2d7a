/* The colours of a picture. Ramps and the first categories suit colour-blind readers. */
#ifndef HB_DRAW_COLOUR_H
#define HB_DRAW_COLOUR_H

#include "draw/unicode.h"

/* 0xRRGGBB, or HB_NO_COLOUR. */
typedef uint32_t HbColour;

enum {
    HB_WHITE = 0xFFFFFF,
    HB_INK = 0x1A1A1A,
    HB_OFF_SCALE_GREY = 0xC8C8C8,
    HB_NO_COLOUR = 0x1000000,
    HB_SAFE_CATEGORIES = 12
};

/* False unless the text is #rrggbb. */
bool hb_parse_colour(HbText text, HbColour *colour);

/* Two or more colours, evenly spaced from low to high, with blends between them. */
typedef struct HbRamp {
    const HbColour *stops;
    size_t count;
    bool diverges; /* its middle stands for zero */
} HbRamp;

typedef enum HbRampName {
    HB_VIRIDIS,
    HB_INFERNO,
    HB_CIVIDIS,
    HB_GREYS,
    HB_TERRAIN_RAMP,
    HB_DIVERGING
} HbRampName;

/* Indexed by HbRampName, and ended by NULL. */
extern const char *const hb_ramp_names[];

HbRamp hb_named_ramp(HbRampName name);

/* For the layers that choose none, counted from 0. */
HbRamp hb_default_ramp(size_t turn);

/* The colour a `fraction` of the way along, from 0 to 1, out of a few hundred shades. */
HbColour hb_ramp_colour(HbRamp ramp, double fraction);

/* The colour `step / steps` of the way along. */
HbColour hb_ramp_step(HbRamp ramp, size_t step, size_t steps);

/* One of `count` colours spread from end to end, from rank 0. A lone one is the middle. */
HbColour hb_ramp_rank(HbRamp ramp, size_t rank, size_t count);

HbColour hb_category_colour(size_t rank);
HbColour hb_route_colour(size_t route);

/* Ink or white, whichever reads better on this ground. */
HbColour hb_contrasting_colour(HbColour ground);

#endif
