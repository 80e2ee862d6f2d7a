/* Numbers in a few classes of one colour each, in place of a smooth ramp. */
#ifndef HB_DRAW_CLASSES_H
#define HB_DRAW_CLASSES_H

#include "core/base/sort.h"
#include "draw/scale.h"

typedef struct HbClasses {
    HbBreaks breaks;
    HbColour colours[HB_MOST_CLASSES];
} HbClasses;

/* Whether the style's breaks depend on every value, and not just on the ends of the scale. */
static inline bool hb_breaks_need_values(const HbStyle *style) {
    return style->breaks_kind == HB_BREAKS_QUANTILE || style->breaks_kind == HB_BREAKS_JENKS;
}

/* Keeps a value for hb_find_classes. */
HbStatus hb_add_class_value(HbContext *context, HbPairs *values, double value);

/* For a style with breaks, and a scale with values. There may be fewer classes than were asked for,
 * since equal values are never parted. It sorts `values`. */
HbStatus hb_find_classes(HbContext *context, const HbStyle *style, const HbScale *scale,
                         HbRamp ramp, HbPairs *values, HbClasses *classes);

/* From 0 for the lowest. */
size_t hb_class_of(const HbBreaks *breaks, double value);

#endif
