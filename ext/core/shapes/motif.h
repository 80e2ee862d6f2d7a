/* A few cells or edges that repeat along a straight line. */
#ifndef HB_CORE_MOTIF_H
#define HB_CORE_MOTIF_H

#include "core/packed/packed.h"

enum {
    HB_MOTIF_MAX = 8
};

/* Each repeat of the items lies `shift` further on. */
typedef struct HbMotif {
    HbCell shift;
    int32_t size;               /* a power of two */
    HbEdge items[HB_MOTIF_MAX]; /* in order along the line; cells have dir 0, edges 0 to 2 */
} HbMotif;

/* Packs the first `count` items (1 to 2^40) as a set, or as edges that all have `value`. */
HbStatus hb_repeat_motif(HbContext *context, const HbMotif *motif, int64_t count, HbKind kind,
                         double value, HbPacked *packed);

#endif
