/* How the user wants a layer to look. */
#ifndef HB_DRAW_STYLE_H
#define HB_DRAW_STYLE_H

#include "draw/colour.h"

enum {
    HB_MOST_CLASSES = 64,
    HB_MOST_STYLE_COLOURS = 256,
    HB_MOST_PIXELS = 400 /* across a marker or a line */
};

typedef enum HbBreaksKind {
    HB_BREAKS_EQUAL,
    HB_BREAKS_QUANTILE,
    HB_BREAKS_JENKS,
    HB_BREAKS_GIVEN,
    HB_BREAKS_NONE
} HbBreaksKind;

/* Ascending numbers that part one more classes. A value at a break is in the class above it. */
typedef struct HbBreaks {
    size_t count;
    double at[HB_MOST_CLASSES - 1];
} HbBreaks;

typedef struct HbNamedColour {
    HbText name; /* not empty */
    HbColour colour;
} HbNamedColour;

typedef enum HbSymbol {
    HB_SYMBOL_CIRCLE,
    HB_SYMBOL_SQUARE,
    HB_SYMBOL_TRIANGLE,
    HB_SYMBOL_STAR
} HbSymbol;

/* What it points to lives in the call's context. */
typedef struct HbStyle {
    HbRamp ramp; /* with no stops, unless one was chosen */
    bool has_domain;
    double low, high;
    HbBreaksKind breaks_kind;
    HbBreaks breaks; /* those given, or else just how many to find */
    HB_ARRAY(HbNamedColour) colours;
    HbText legend_title;
    bool hides_legend, hover;
    double opacity;
    HbSymbol symbol;
    bool has_pixels, arrows, fills;
    double pixels; /* across a marker, or a shape's outline */
    HbColour fill; /* HB_NO_COLOUR for that of a shape's value */
} HbStyle;

static inline HbStyle hb_plain_style(void) {
    return (HbStyle){.breaks_kind = HB_BREAKS_NONE, .opacity = 1};
}

#endif
