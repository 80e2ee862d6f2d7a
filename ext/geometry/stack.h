/* The segments that cross a line of one q, in their order along it. It is a skip list, so finding
 * where a segment goes takes logarithmic time. */
#ifndef HB_GEOMETRY_STACK_H
#define HB_GEOMETRY_STACK_H

#include "geometry/segment.h"

enum {
    HB_STACK_LEVELS = 8,
    HB_STACK_END = 0 /* the node that lies below the lowest and above the highest */
};

/* Level 0 links every node, and each further level about one in eight of the level before. */
typedef struct HbStackNode {
    uint32_t above[HB_STACK_LEVELS], below[HB_STACK_LEVELS]; /* above is toward +r */
    uint32_t levels;
    uint32_t segment; /* its index; two nodes may trade theirs */
} HbStackNode;

typedef struct HbStack {
    const HbSegment *segments;
    HB_ARRAY(HbStackNode) nodes;
    uint32_t spare; /* the first of the removed nodes, which are chained by above[0] */
} HbStack;

HbStatus hb_start_stack(HbContext *context, HbStack *stack, const HbSegment *segments);

/* Adds a segment that starts on the line and does not run along it, and gives its node. */
HbStatus hb_stack_insert(HbContext *context, HbStack *stack, uint32_t segment, uint32_t *node);

void hb_stack_remove(HbStack *stack, uint32_t node);

static inline uint32_t hb_stack_above(const HbStack *stack, uint32_t node) {
    return stack->nodes.items[node].above[0];
}

static inline uint32_t hb_stack_below(const HbStack *stack, uint32_t node) {
    return stack->nodes.items[node].below[0];
}

#endif
