/* Union, intersection and difference of two packed values of one kind, in one pass. */
#ifndef HB_CORE_ALGEBRA_H
#define HB_CORE_ALGEBRA_H

#include "core/packed/builder.h"

/* The rule of each kind: a map fails, edges keep the lowest material, exits the highest cost. */
HbRepeat hb_kind_repeat(HbKind kind);

/* Settles `*kept` when the item at `cell` comes again as `other`. */
HbStatus hb_settle_repeat(HbContext *context, HbRepeat repeat, HbCell cell, double *kept,
                          double other);

HbStatus hb_union(HbContext *context, const HbPacked *a, const HbPacked *b, HbRepeat repeat,
                  HbPacked *result);

/* These two keep the values of `a`. */
HbStatus hb_intersect(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result);
HbStatus hb_except(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result);

#endif
