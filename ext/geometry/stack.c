#include "geometry/stack.h"

HbStatus hb_start_stack(HbContext *context, HbStack *stack, const HbSegment *segments) {
    *stack = (HbStack){.segments = segments, .spare = HB_STACK_END};
    HB_PUSH(context, stack->nodes, (HbStackNode){.levels = HB_STACK_LEVELS});
    return HB_OK;
}

/* Of two that meet at the new one's start, the one that leaves it more steeply is above. */
static bool starts_above(const HbSegment *starting, const HbSegment *present) {
    const int32_t side = hb_side_of_segment(present, starting->from);
    return (side ? side : hb_side_of_segment(present, starting->to)) > 0;
}

static HbStatus take_stack_node(HbContext *context, HbStack *stack, uint32_t *node) {
    if (stack->spare == HB_STACK_END) {
        *node = (uint32_t)stack->nodes.count;
        HB_PUSH(context, stack->nodes, (HbStackNode){0});
    } else {
        *node = stack->spare;
        stack->spare = hb_stack_above(stack, *node);
    }
    return HB_OK;
}

HbStatus hb_stack_insert(HbContext *context, HbStack *stack, uint32_t segment, uint32_t *node) {
    HB_TRY(take_stack_node(context, stack, node));
    HbStackNode *nodes = stack->nodes.items;
    const uint64_t dice = hb_mix((uint64_t)segment + 1) | hb_bit(3 * (HB_STACK_LEVELS - 1));
    nodes[*node].levels = 1 + (uint32_t)hb_lowest_bit(dice) / 3;
    nodes[*node].segment = segment;

    int64_t steps = 1;
    uint32_t below = HB_STACK_END;
    for (uint32_t level = HB_STACK_LEVELS; level-- > 0;) {
        uint32_t above = nodes[below].above[level];
        for (; above != HB_STACK_END &&
               starts_above(&stack->segments[segment], &stack->segments[nodes[above].segment]);
             steps++) {
            below = above;
            above = nodes[below].above[level];
        }
        if (level >= nodes[*node].levels) continue;
        nodes[*node].below[level] = below;
        nodes[*node].above[level] = above;
        nodes[below].above[level] = nodes[above].below[level] = *node;
    }
    return hb_tick(context, steps);
}

void hb_stack_remove(HbStack *stack, uint32_t node) {
    HB_ASSERT(node != HB_STACK_END);
    HbStackNode *nodes = stack->nodes.items;
    for (uint32_t level = 0; level < nodes[node].levels; level++) {
        nodes[nodes[node].below[level]].above[level] = nodes[node].above[level];
        nodes[nodes[node].above[level]].below[level] = nodes[node].below[level];
    }
    nodes[node].above[0] = stack->spare;
    stack->spare = node;
}
