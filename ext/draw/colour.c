#include "draw/colour.h"

#include "core/base/number.h"

#include <math.h>

enum {
    RAMP_STOPS = 9,
    RAMP_SHADES = 256
};

bool hb_parse_colour(HbText text, HbColour *colour) {
    if (text.size != 7 || text.bytes[0] != '#') return false;
    HbColour parsed = 0;
    for (size_t i = 1; i < text.size; i++) {
        const int32_t digit = hb_hex_digit(text.bytes[i]);
        if (digit < 0) return false;
        parsed = parsed << 4 | (HbColour)digit;
    }
    *colour = parsed;
    return true;
}

/* `weight` is how much of `to` is in it, out of RAMP_SHADES. */
static HbColour blend_colours(HbColour from, HbColour to, uint32_t weight) {
    HbColour blend = 0;
    for (int32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t sum =
            (from >> shift & 0xFF) * (RAMP_SHADES - weight) + (to >> shift & 0xFF) * weight;
        blend |= (sum + RAMP_SHADES / 2) / RAMP_SHADES << shift;
    }
    return blend;
}

const char *const hb_ramp_names[] = {[HB_VIRIDIS] = "viridis",
                                     [HB_INFERNO] = "inferno",
                                     [HB_CIVIDIS] = "cividis",
                                     [HB_GREYS] = "greys",
                                     [HB_TERRAIN_RAMP] = "terrain",
                                     [HB_DIVERGING] = "diverging",
                                     NULL};

HbRamp hb_named_ramp(HbRampName name) {
    /* Inferno and greys stop short of their palest ends, which would be lost on a white page. For
     * that reason too, ColorBrewer's RdBu has a darker middle here. */
    static const HbColour stops[][RAMP_STOPS] = {
        [HB_VIRIDIS] = {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962,
                        0xADDC30, 0xFDE725},
        [HB_INFERNO] = {0x000004, 0x160B39, 0x420A68, 0x6A176E, 0x932667, 0xBC3754, 0xDD513A,
                        0xF37819, 0xFCA50A},
        [HB_CIVIDIS] = {0x00224E, 0x1A386F, 0x434E6C, 0x61656F, 0x7D7C78, 0x9B9476, 0xBCAE6C,
                        0xDEC958, 0xFEE838},
        [HB_GREYS] = {0x101010, 0x2C2C2C, 0x484848, 0x646464, 0x808080, 0x9C9C9C, 0xB8B8B8,
                      0xD4D4D4, 0xF0F0F0},
        [HB_TERRAIN_RAMP] = {0x3F7F5A, 0x6BA368, 0xA3C47F, 0xDCDDA0, 0xDDC283, 0xC49A64, 0xA3785A,
                             0xB5A298, 0xEDEAE6},
        [HB_DIVERGING] = {0x2166AC, 0x4393C3, 0x92C5DE, 0xD1E5F0, 0xEEEEEE, 0xFDDBC7, 0xF4A582,
                          0xD6604D, 0xB2182B}};
    return (HbRamp){stops[name], RAMP_STOPS, .diverges = name == HB_DIVERGING};
}

HbRamp hb_default_ramp(size_t turn) {
    static const HbRampName names[] = {HB_VIRIDIS, HB_INFERNO, HB_CIVIDIS};
    return hb_named_ramp(names[turn % HB_COUNT_OF(names)]);
}

HbColour hb_ramp_step(HbRamp ramp, size_t step, size_t steps) {
    HB_ASSERT(steps > 0 && step <= steps);
    const size_t position = (step * (ramp.count - 1) * RAMP_SHADES + steps / 2) / steps;
    const size_t stop = position / RAMP_SHADES;
    if (stop == ramp.count - 1) return ramp.stops[stop];
    return blend_colours(ramp.stops[stop], ramp.stops[stop + 1],
                         (uint32_t)(position % RAMP_SHADES));
}

HbColour hb_ramp_rank(HbRamp ramp, size_t rank, size_t count) {
    return count > 1 ? hb_ramp_step(ramp, rank, count - 1) : hb_ramp_step(ramp, 1, 2);
}

HbColour hb_ramp_colour(HbRamp ramp, double fraction) {
    HB_ASSERT(fraction >= 0 && fraction <= 1);
    /* A whole number of shades between stops, so that each stop is one of the shades. */
    const size_t spans = ramp.count - 1;
    const size_t shades = (RAMP_SHADES + spans - 1) / spans * spans;
    return hb_ramp_step(ramp, (size_t)lround(fraction * (double)shades), shades);
}

HbColour hb_category_colour(size_t rank) {
    /* Okabe and Ito's seven, then five of Paul Tol's muted set. */
    static const HbColour safe[HB_SAFE_CATEGORIES] = {0x56B4E9, 0xE69F00, 0x009E73, 0xF0E442,
                                                      0x0072B2, 0xD55E00, 0xCC79A7, 0x332288,
                                                      0x999933, 0x882255, 0x117733, 0xDDCC77};
    if (rank < HB_SAFE_CATEGORIES) return safe[rank];
    /* Beyond those, each channel strides round a range of its own. The lengths share no factor,
     * so colours spread out and do not repeat for millions of ranks. */
    const uint64_t step = rank;
    return (HbColour)((48 + step * 158 % 193) << 16 | (48 + step * 128 % 191) << 8 |
                      (48 + step * 108 % 197));
}

HbColour hb_route_colour(size_t route) {
    static const HbColour colours[] = {0xD1261C, 0x1A1A1A, 0x0072B2, 0xAA4499};
    return colours[route % HB_COUNT_OF(colours)];
}

HbColour hb_contrasting_colour(HbColour ground) {
    const uint32_t red = ground >> 16 & 0xFF;
    const uint32_t green = ground >> 8 & 0xFF;
    const uint32_t blue = ground & 0xFF;
    /* Relative luminance, with a gamma of 2. */
    const uint32_t luminance = (21 * red * red + 72 * green * green + 7 * blue * blue) / 100;
    return luminance > 255 * 255 * 3 / 10 ? HB_INK : HB_WHITE;
}
