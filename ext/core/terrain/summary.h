/* The count, sum, least and greatest of some values. Summaries are only ever joined, never
 * subtracted, so a value cannot touch a sum that it is not part of. */
#ifndef HB_CORE_SUMMARY_H
#define HB_CORE_SUMMARY_H

#include "core/base/context.h"

#include <math.h>

/* Four doubles, so that the compiler can join them in pairs. */
typedef struct HbSummary {
    double count, sum, min, max;
} HbSummary;

typedef HB_ARRAY(HbSummary) HbSummaries;

static inline HbSummary hb_empty_summary(void) {
    return (HbSummary){0, 0, HUGE_VAL, -HUGE_VAL};
}

static inline HbSummary hb_summary_of(double value) {
    return (HbSummary){1, value, value, value};
}

static inline HbSummary hb_join_summaries(HbSummary a, HbSummary b) {
    return (HbSummary){a.count + b.count, a.sum + b.sum, a.min < b.min ? a.min : b.min,
                       a.max > b.max ? a.max : b.max};
}

/* Rounding in the sum cannot take it outside the values: the mean of three 0.1s is 0.1. */
static inline double hb_summary_mean(HbSummary summary) {
    HB_ASSERT(summary.count > 0);
    const double mean = summary.sum / summary.count;
    return mean < summary.min ? summary.min : mean > summary.max ? summary.max : mean;
}

/* Makes the array hold `count` empty summaries. */
static inline HbStatus hb_reset_summaries(HbContext *context, HbSummaries *array, size_t count) {
    HB_TRY(HB_RESERVE(context, *array, count));
    array->count = count;
    for (size_t i = 0; i < count; i++) {
        array->items[i] = hb_empty_summary();
        if (i % 1024 == 0) HB_TRY(hb_tick(context, (int64_t)(count < 1024 ? count : 1024)));
    }
    return HB_OK;
}

#endif
