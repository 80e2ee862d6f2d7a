/* Kernel densities and interpolation: a map's values, weighed by their straight distance. */
#ifndef HB_CORE_SMOOTH_H
#define HB_CORE_SMOOTH_H

#include "core/grid/wrap.h"
#include "core/packed/packed.h"

typedef enum HbKernelShape {
    HB_KERNEL_QUARTIC,
    HB_KERNEL_GAUSSIAN,
    HB_KERNEL_LINEAR,
    HB_KERNEL_INVERSE
} HbKernelShape;

/* Indexed by HbKernelShape, and ended by NULL. */
extern const char *const hb_kernel_names[];

typedef struct HbKernel {
    HbKernelShape shape;
    double radius; /* in steps, above 0. A value that far away has no weight */
} HbKernel;

/* NAN where there is no such number. */
typedef struct HbSmoothed {
    HbCell cell;
    double sum, density, mean;
} HbSmoothed;

typedef struct HbSmooth HbSmooth;

/* `cells` is a set in the world, or NULL for all that have a value within the radius. */
HbStatus hb_smooth_start(HbSmooth **smooth, HbContext *context, const HbWrap *wrap,
                         const HbPacked *map, HbKernel kernel, const HbPacked *cells);

/* The cells come sorted, and then HB_DONE. A sum that no double holds is an error. */
HbStatus hb_smooth_next(HbSmooth *smooth, HbSmoothed *smoothed);

#endif
