/* Where numbers fall on a colour ramp, and the ticks of its legend. */
#ifndef HB_DRAW_SCALE_H
#define HB_DRAW_SCALE_H

#include "core/base/short_text.h"
#include "draw/unicode.h"

/* Empty when zeroed, but for `logarithmic`. */
typedef struct HbScale {
    bool logarithmic;
    bool has_values, has_fractions;
    bool has_off_scale; /* values of 0 or less, on a logarithmic scale */
    double low, high;
} HbScale;

static inline bool hb_on_scale(const HbScale *scale, double value) {
    return !scale->logarithmic || value > 0;
}

void hb_scale_include(HbScale *scale, double value);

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

/* A finite number to at most this many significant digits, with a point in every locale. */
HbShortText hb_rounded_text(double value, int32_t digits);

#endif
