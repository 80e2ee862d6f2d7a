#include "draw/scale.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void hb_scale_include(HbScale *scale, double value) {
    if (!hb_on_scale(scale, value)) {
        scale->has_off_scale = true;
        return;
    }
    if (!scale->has_values || value < scale->least) scale->least = value;
    if (!scale->has_values || value > scale->most) scale->most = value;
    scale->has_values = true;
    scale->has_fractions |= value != floor(value);
}

HbStatus hb_scale_set_ends(HbContext *context, HbScale *scale, const HbStyle *style) {
    scale->low = style->has_domain ? style->low : scale->least;
    scale->high = style->has_domain ? style->high : scale->most;
    if (style->has_domain && !hb_on_scale(scale, style->low))
        return HB_FAIL(context, "a domain must start above 0 on a log scale, got %s",
                       hb_real_text(style->low).text);
    if (style->has_domain || !style->ramp.diverges || !scale->has_values) return HB_OK;
    /* The middle is no change: a difference of 0, or on a logarithmic scale a ratio of 1. */
    const double mirrored = scale->logarithmic ? fmin(1 / scale->least, DBL_MAX) : -scale->least;
    scale->high = fmax(scale->most, mirrored);
    scale->low = fmin(scale->least, scale->logarithmic ? 1 / scale->most : -scale->most);
    return HB_OK;
}

double hb_scale_value(const HbScale *scale, double fraction) {
    return scale->logarithmic ? pow(scale->low, 1 - fraction) * pow(scale->high, fraction)
                              : scale->low * (1 - fraction) + scale->high * fraction;
}

/* Halved, so that no difference of two overflows. */
static double scale_position(const HbScale *scale, double value) {
    return scale->logarithmic ? log10(value) : value / 2;
}

double hb_scale_fraction(const HbScale *scale, double value) {
    const double low = scale_position(scale, scale->low);
    const double span = scale_position(scale, scale->high) - low;
    return span > 0 ? fmin(fmax((scale_position(scale, value) - low) / span, 0), 1) : 0.5;
}

double hb_rounded(double value, int32_t digits) {
    HbShortText printed;
    (void)snprintf(printed.text, sizeof printed.text, "%.*g", (int)digits, value + 0.0);
    const double rounded = strtod(printed.text, NULL);
    return isfinite(rounded) ? rounded : value;
}

HbShortText hb_rounded_text(double value, int32_t digits) {
    return hb_real_text(hb_rounded(value, digits));
}

/* Enough digits to tell the ticks apart, and to spell out whole numbers below 10^12. */
static int32_t tick_digits(const HbScale *scale, double value) {
    const double half_span = scale->high / 2 - scale->low / 2;
    const double half_size = fmax(fabs(scale->low), fabs(scale->high)) / 2;
    const double apart = half_span > 0 ? 4 + floor(log10(fmax(half_size / half_span, 1))) : 6;
    const double whole = fabs(value) >= 1 && fabs(value) < 1e12 ? log10(fabs(value)) + 1.001 : 0;
    return (int32_t)fmin(fmax(apart, whole), 17);
}

HbShortText hb_scale_label(const HbScale *scale, double value) {
    return hb_rounded_text(value, tick_digits(scale, value));
}

static void add_tick(const HbScale *scale, HbTicks *ticks, double value) {
    ticks->fractions[ticks->count] = hb_scale_fraction(scale, value);
    ticks->labels[ticks->count++] = hb_scale_label(scale, value);
}

/* Ticks come in ascending order. One that would crowd the last, or the top, is left out. */
static void offer_tick(const HbScale *scale, HbTicks *ticks, double value) {
    const double room = 0.08;
    if (!(value > scale->low && value < scale->high)) return;
    const double fraction = hb_scale_fraction(scale, value);
    if (fraction >= ticks->fractions[ticks->count - 1] + room && fraction <= 1 - room)
        add_tick(scale, ticks, value);
}

static void offer_even_ticks(const HbScale *scale, HbTicks *ticks) {
    const double least = fmax(scale->high / 7 - scale->low / 7, scale->has_fractions ? 1e-300 : 1);
    const double power = pow(10, floor(log10(least)));
    const double ratio = least / power;
    const double step = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    for (int32_t i = 0; i < 8; i++)
        offer_tick(scale, ticks, (ceil(scale->low / step) + i) * step);
}

static void offer_decade_ticks(const HbScale *scale, HbTicks *ticks) {
    const double decades = log10(scale->high) - log10(scale->low);
    const double stride = ceil(decades / 7);
    for (int32_t i = 0; i < 9; i++) {
        const double power = pow(10, (floor(log10(scale->low) / stride) + i) * stride);
        offer_tick(scale, ticks, power);
        if (decades > 3) continue;
        offer_tick(scale, ticks, 2 * power);
        offer_tick(scale, ticks, 5 * power);
    }
}

void hb_scale_ticks(const HbScale *scale, HbTicks *ticks) {
    ticks->count = 0;
    add_tick(scale, ticks, scale->low);
    if (hb_scale_fraction(scale, scale->high) < 1) return;
    if (scale->logarithmic && scale->high / 10 >= scale->low)
        offer_decade_ticks(scale, ticks);
    else
        offer_even_ticks(scale, ticks);
    add_tick(scale, ticks, scale->high);
}
