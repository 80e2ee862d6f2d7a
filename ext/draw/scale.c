#include "draw/scale.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void hb_scale_include(HbScale *scale, double value) {
    if (!hb_on_scale(scale, value)) {
        scale->has_off_scale = true;
        return;
    }
    if (!scale->has_values || value < scale->low) scale->low = value;
    if (!scale->has_values || value > scale->high) scale->high = value;
    scale->has_values = true;
    scale->has_fractions |= value != floor(value);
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

HbShortText hb_rounded_text(double value, int32_t digits) {
    HbShortText printed;
    (void)snprintf(printed.text, sizeof printed.text, "%.*g", (int)digits, value + 0.0);
    const double rounded = strtod(printed.text, NULL);
    return hb_real_text(isfinite(rounded) ? rounded : value);
}

/* Enough digits to tell the ticks apart, and to spell out whole numbers below 10^12. */
static int32_t tick_digits(const HbScale *scale, double value) {
    const double half_span = scale->high / 2 - scale->low / 2;
    const double half_size = fmax(fabs(scale->low), fabs(scale->high)) / 2;
    const double apart = half_span > 0 ? 4 + floor(log10(fmax(half_size / half_span, 1))) : 6;
    const double whole = fabs(value) >= 1 && fabs(value) < 1e12 ? log10(fabs(value)) + 1.001 : 0;
    return (int32_t)fmin(fmax(apart, whole), 17);
}

static void add_tick(const HbScale *scale, HbTicks *ticks, double value) {
    ticks->fractions[ticks->count] = hb_scale_fraction(scale, value);
    ticks->labels[ticks->count++] = hb_rounded_text(value, tick_digits(scale, value));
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
