/* Where numbers fall on a colour ramp, and the ticks of its legend. */
#ifndef HB_DRAW_SCALE_H
#define HB_DRAW_SCALE_H

#include "core/base/short_text.h"
#include "draw/style.h"

/* Empty when zeroed, but for `logarithmic`. */
typedef struct HbScale {
    bool logarithmic;
    bool has_values, has_fractions;
    bool has_off_scale; /* values of 0 or less, on a logarithmic scale */
    double least, most; /* of the values */
    double low, high;   /* the ends of the ramp */
} HbScale;

static inline bool hb_on_scale(const HbScale *scale, double value) {
    return !scale->logarithmic || value > 0;
}

void hb_scale_include(HbScale *scale, double value);

/* Sets the ends, once all values are in: to the style's domain, or else to hold them all. */
HbStatus hb_scale_set_ends(HbContext *context, HbScale *scale, const HbStyle *style);

/* The value a fraction of the way from the low end to the high. */
double hb_scale_value(const HbScale *scale, double fraction);

/* From 0 to 1, for a value on the scale; a half if the scale holds only one value. */
double hb_scale_fraction(const HbScale *scale, double value);

enum {
    HB_MAX_TICKS = 16
};

typedef struct HbTicks {
    size_t count;
    double fractions[HB_MAX_TICKS];
    HbShortText labels[HB_MAX_TICKS];
} HbTicks;

/* Both ends of a scale that has values, and round numbers between them. */
void hb_scale_ticks(const HbScale *scale, HbTicks *ticks);

/* A number on the scale, with the digits that its span calls for. */
HbShortText hb_scale_label(const HbScale *scale, double value);

/* A finite number to at most this many significant digits; as text, with a point in every locale.
 */
double hb_rounded(double value, int32_t digits);
HbShortText hb_rounded_text(double value, int32_t digits);

#endif
