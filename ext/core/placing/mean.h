/* The mean of finite doubles, summed exactly and rounded once, so that it cannot overflow, drift
 * or depend on their order. */
#ifndef HB_CORE_MEAN_H
#define HB_CORE_MEAN_H

#include <stdint.h>

enum {
    HB_MEAN_DIGIT_BITS = 16,
    HB_MEAN_DIGITS = 136 /* the 2098 bits that doubles span, and room for carries */
};

/* Empty when zeroed. Holds up to 2^46 values. */
typedef struct HbMean {
    int64_t count;
    int64_t digits[HB_MEAN_DIGITS]; /* the sum in units of 2^-1074, not yet carried */
} HbMean;

void hb_mean_add(HbMean *mean, double value);

/* The double nearest the mean of one or more values; a tie goes to the even one. */
double hb_mean_value(const HbMean *mean);

#endif
