/* A point is inside a polygon if an odd number of its rings go round it. So along any line of one
 * q, the borders take turns: floor, ceiling, floor, ceiling. That line is swept toward +q, with a
 * stack of the borders that it crosses (the method of Bentley and Ottmann):
 *
 *      r     |\ ceiling     ceiling /|      The stack changes where a border starts or ends, and
 *      ^     |##\_               _/##|      where two neighbours cross. Those two trade places,
 *      |     |####\_____   _____/####|      and so roles. A border along r is never in the stack,
 *      |     |##########>X<##########|      but all that it crosses change roles too.
 *      |     |####_/             \_##|
 *      +--> q   floor            floor
 *
 * Whether two neighbours cross is decided exactly, so they trade at most once and the sweep ends.
 * Where they cross is rounded, which misplaces far less than a sliver. */
#include "geometry/even_odd.h"

#include "core/base/heap.h"

#include <inttypes.h>
#include <math.h>

/* The stack ------------------------------------------------------------------------------------ */

/* The segments that cross a line of one q, in their order along it. It is a skip list, so finding
 * where a segment goes takes logarithmic time. */

enum {
    STACK_LEVELS = 8,
    STACK_END = 0 /* the node that lies below the lowest and above the highest */
};

/* Level 0 links every node, and each further level about one in eight of the level before. */
typedef struct StackNode {
    uint32_t above[STACK_LEVELS], below[STACK_LEVELS]; /* above is toward +r */
    uint32_t levels;
    uint32_t segment; /* its index; two nodes may trade theirs */
} StackNode;

typedef struct SegmentStack {
    const HbSegment *segments;
    HB_ARRAY(StackNode) nodes;
    uint32_t spare; /* the first of the removed nodes, which are chained by above[0] */
} SegmentStack;

static inline uint32_t stack_above(const SegmentStack *stack, uint32_t node) {
    return stack->nodes.items[node].above[0];
}

static inline uint32_t stack_below(const SegmentStack *stack, uint32_t node) {
    return stack->nodes.items[node].below[0];
}

static HbStatus start_stack(HbContext *context, SegmentStack *stack, const HbSegment *segments) {
    *stack = (SegmentStack){.segments = segments, .spare = STACK_END};
    HB_PUSH(context, stack->nodes, (StackNode){.levels = STACK_LEVELS});
    return HB_OK;
}

/* Of two that meet at the new one's start, the one that leaves it more steeply is above. */
static bool starts_above(const HbSegment *starting, const HbSegment *present) {
    const int32_t side = hb_side_of_segment(present, starting->from);
    return (side ? side : hb_side_of_segment(present, starting->to)) > 0;
}

static HbStatus take_stack_node(HbContext *context, SegmentStack *stack, uint32_t *node) {
    if (stack->spare == STACK_END) {
        *node = (uint32_t)stack->nodes.count;
        HB_PUSH(context, stack->nodes, (StackNode){0});
    } else {
        *node = stack->spare;
        stack->spare = stack_above(stack, *node);
    }
    return HB_OK;
}

/* Adds a segment that starts on the line and does not run along it, and gives its node. */
static HbStatus stack_insert(HbContext *context, SegmentStack *stack, uint32_t segment,
                             uint32_t *node) {
    HB_TRY(take_stack_node(context, stack, node));
    StackNode *nodes = stack->nodes.items;
    const uint64_t dice = hb_mix((uint64_t)segment + 1) | hb_bit(3 * (STACK_LEVELS - 1));
    nodes[*node].levels = 1 + (uint32_t)hb_lowest_bit(dice) / 3;
    nodes[*node].segment = segment;

    int64_t steps = 1;
    uint32_t below = STACK_END;
    for (uint32_t level = STACK_LEVELS; level-- > 0;) {
        uint32_t above = nodes[below].above[level];
        for (; above != STACK_END &&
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

static void stack_remove(SegmentStack *stack, uint32_t node) {
    HB_ASSERT(node != STACK_END);
    StackNode *nodes = stack->nodes.items;
    for (uint32_t level = 0; level < nodes[node].levels; level++) {
        nodes[nodes[node].below[level]].above[level] = nodes[node].above[level];
        nodes[nodes[node].above[level]].below[level] = nodes[node].below[level];
    }
    nodes[node].above[0] = stack->spare;
    stack->spare = node;
}

/* The sweep's state ---------------------------------------------------------------------------- */

typedef struct SweptBorder {
    int64_t since;      /* the q at which it took its role */
    uint32_t node;      /* STACK_END unless it is in the stack */
    HbSegmentRole role; /* HB_SEGMENT_BORDER until it is known */
    bool unsettled;     /* it has a new neighbour below, so its role may be wrong */
} SweptBorder;

typedef struct BorderSweep {
    HbContext *context;
    const HbSegment *borders;
    SweptBorder *swept; /* beside each border */
    HbSegments *oriented;
    SegmentStack stack;
    int64_t q;
    HbPairs ends;                 /* by q: twice a border's index, and 1 more for its `to` */
    HbHeap crossings;             /* by q: the index of the lower border << 32, and of the upper */
    HB_ARRAY(uint32_t) unsettled; /* from low to high */
    int64_t cuts;
} BorderSweep;

/* Roles ---------------------------------------------------------------------------------------- */

static uint32_t border_of_node(const BorderSweep *sweep, uint32_t node) {
    return sweep->stack.nodes.items[node].segment;
}

static SweptBorder *swept_of_node(const BorderSweep *sweep, uint32_t node) {
    return &sweep->swept[border_of_node(sweep, node)];
}

/* Puts out the part of a border that has had its present role. */
static HbStatus close_border_part(BorderSweep *sweep, uint32_t border) {
    SweptBorder *swept = &sweep->swept[border];
    if (swept->since == sweep->q) return HB_OK;
    HbSegment part = hb_cut_segment(&sweep->borders[border], swept->since, sweep->q);
    part.role = swept->role;
    swept->since = sweep->q;
    HB_PUSH(sweep->context, *sweep->oriented, part);
    return HB_OK;
}

static HbStatus change_border_role(BorderSweep *sweep, uint32_t border, HbSegmentRole role) {
    const int64_t most = hb_border_allowance(sweep->context) / 10;
    if (sweep->swept[border].role != HB_SEGMENT_BORDER && ++sweep->cuts > 2 * most)
        return HB_FAIL_LIMIT(sweep->context,
                             "a polygon crosses itself more than the limit of %" PRId64 " times",
                             most);
    HB_TRY(close_border_part(sweep, border));
    sweep->swept[border].role = role;
    return HB_OK;
}

/* If the border at `node` is to cross the one above it, notes where. */
static HbStatus expect_crossing(BorderSweep *sweep, uint32_t node) {
    const uint32_t above = stack_above(&sweep->stack, node);
    if (node == STACK_END || above == STACK_END) return HB_OK;
    const HbSegment *lower = &sweep->borders[border_of_node(sweep, node)];
    const HbSegment *upper = &sweep->borders[border_of_node(sweep, above)];
    if (lower->to.q <= upper->to.q ? hb_side_of_segment(upper, lower->to) <= 0
                                   : hb_side_of_segment(lower, upper->to) >= 0)
        return HB_OK;

    const int64_t end = hb_min(lower->to.q, upper->to.q);
    const int64_t gap = hb_segment_at(upper, sweep->q).r - hb_segment_at(lower, sweep->q).r;
    const int64_t overshoot = hb_segment_at(lower, end).r - hb_segment_at(upper, end).r;
    const double part = gap <= 0 ? 0 : (double)gap / (double)(gap + hb_max(overshoot, 0));
    const int64_t q = hb_min(sweep->q + (int64_t)ceil(part * (double)(end - sweep->q)), end);
    const uint64_t both =
        (uint64_t)border_of_node(sweep, node) << 32 | border_of_node(sweep, above);
    return hb_heap_push(sweep->context, &sweep->crossings,
                        (HbHeapItem){.key = hb_sort_key(q), .number = both});
}

static HbStatus pass_next_crossing(BorderSweep *sweep) {
    HB_TRY(hb_tick(sweep->context, 8));
    const HbHeapItem crossing = hb_heap_pop(&sweep->crossings);
    const uint32_t rising = (uint32_t)(crossing.number >> 32);
    const uint32_t falling = (uint32_t)crossing.number;
    const SweptBorder lower = sweep->swept[rising];
    const SweptBorder upper = sweep->swept[falling];
    if (lower.node == STACK_END || upper.node == STACK_END ||
        stack_above(&sweep->stack, lower.node) != upper.node)
        return HB_OK; /* they are neighbours no more */

    sweep->q = hb_key_number(crossing.key);
    sweep->stack.nodes.items[lower.node].segment = falling;
    sweep->stack.nodes.items[upper.node].segment = rising;
    sweep->swept[falling].node = lower.node;
    sweep->swept[rising].node = upper.node;
    HB_TRY(change_border_role(sweep, falling, lower.role));
    HB_TRY(change_border_role(sweep, rising, upper.role));
    HB_TRY(expect_crossing(sweep, stack_below(&sweep->stack, lower.node)));
    return expect_crossing(sweep, upper.node);
}

static HbStatus unsettle_node(BorderSweep *sweep, uint32_t node) {
    if (node == STACK_END) return HB_OK;
    swept_of_node(sweep, node)->unsettled = true;
    HB_PUSH(sweep->context, sweep->unsettled, border_of_node(sweep, node));
    return HB_OK;
}

/* Makes roles take turns again, from the settled border under this one until they already do. */
static HbStatus settle_border(BorderSweep *sweep, uint32_t border) {
    const SegmentStack *stack = &sweep->stack;
    uint32_t below = sweep->swept[border].node;
    if (below == STACK_END || !sweep->swept[border].unsettled) return HB_OK;
    while (below != STACK_END && swept_of_node(sweep, below)->unsettled)
        below = stack_below(stack, below);

    for (uint32_t node = stack_above(stack, below); node != STACK_END;
         below = node, node = stack_above(stack, node)) {
        HB_TRY(hb_tick(sweep->context, 2));
        const bool inside =
            below != STACK_END && swept_of_node(sweep, below)->role == HB_SEGMENT_FLOOR;
        const HbSegmentRole role = inside ? HB_SEGMENT_CEILING : HB_SEGMENT_FLOOR;
        SweptBorder *swept = swept_of_node(sweep, node);
        if (!swept->unsettled && swept->role == role) break;
        if (swept->role != role)
            HB_TRY(change_border_role(sweep, border_of_node(sweep, node), role));
        if (swept->unsettled) HB_TRY(expect_crossing(sweep, below));
        swept->unsettled = false;
    }
    return HB_OK;
}

/* The sweep ------------------------------------------------------------------------------------ */

static HbStatus pass_border_end(BorderSweep *sweep, uint64_t end) {
    const uint32_t border = (uint32_t)(end / 2);
    SweptBorder *swept = &sweep->swept[border];
    if (end % 2 == 0) {
        *swept = (SweptBorder){.since = sweep->q, .role = HB_SEGMENT_BORDER};
        HB_TRY(stack_insert(sweep->context, &sweep->stack, border, &swept->node));
        HB_TRY(unsettle_node(sweep, swept->node));
        return unsettle_node(sweep, stack_above(&sweep->stack, swept->node));
    }
    HB_TRY(unsettle_node(sweep, stack_above(&sweep->stack, swept->node)));
    stack_remove(&sweep->stack, swept->node);
    swept->node = STACK_END;
    return close_border_part(sweep, border);
}

/* Passes the ends that lie on the line, from low to high. Their keys are used up. */
static HbStatus pass_border_ends(BorderSweep *sweep, HbPair *ends, size_t count) {
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(sweep->context, 2));
        const HbSegment *border = &sweep->borders[ends[i].value / 2];
        ends[i].key = hb_sort_key(ends[i].value % 2 ? border->to.r : border->from.r);
    }
    HB_TRY(hb_sort_pairs(sweep->context, ends, count));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(sweep->context, 2));
        HB_TRY(pass_border_end(sweep, ends[i].value));
    }
    for (size_t i = 0; i < sweep->unsettled.count; i++)
        HB_TRY(settle_border(sweep, sweep->unsettled.items[i]));
    sweep->unsettled.count = 0;
    return HB_OK;
}

static HbStatus sort_border_ends(BorderSweep *sweep, size_t count) {
    HB_TRY(HB_NEW(sweep->context, sweep->ends.items, 2 * (uint64_t)count));
    HbPair *ends = sweep->ends.items;
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(sweep->context, 1));
        const HbSegment *border = &sweep->borders[i];
        if (border->from.q == border->to.q) continue;
        ends[sweep->ends.count++] = (HbPair){hb_sort_key(border->from.q), 2 * i};
        ends[sweep->ends.count++] = (HbPair){hb_sort_key(border->to.q), 2 * i + 1};
    }
    return hb_sort_pairs(sweep->context, ends, sweep->ends.count);
}

static HbStatus sweep_borders(BorderSweep *sweep) {
    const HbPairs ends = sweep->ends;
    for (size_t first = 0, next = 0; first < ends.count; first = next) {
        const uint64_t key = ends.items[first].key;
        while (next < ends.count && ends.items[next].key == key)
            next++;
        while (sweep->crossings.count && sweep->crossings.items[0].key <= key)
            HB_TRY(pass_next_crossing(sweep));
        sweep->q = hb_key_number(key);
        HB_TRY(pass_border_ends(sweep, ends.items + first, next - first));
    }
    return HB_OK;
}

HbStatus hb_orient_borders(HbContext *context, const HbSegment *borders, size_t count,
                           HbSegments *oriented) {
    if (count > INT32_MAX)
        return HB_FAIL_LIMIT(context, "a polygon has more than the limit of %d sides", INT32_MAX);
    BorderSweep sweep = {.context = context, .borders = borders, .oriented = oriented};
    HB_TRY(sort_border_ends(&sweep, count));
    HB_TRY(HB_NEW(context, sweep.swept, count));
    HB_TRY(start_stack(context, &sweep.stack, borders));
    HB_TRY(sweep_borders(&sweep));
    const void *const blocks[] = {sweep.swept, sweep.stack.nodes.items, sweep.ends.items,
                                  sweep.crossings.items, sweep.unsettled.items};
    for (size_t i = 0; i < HB_COUNT_OF(blocks); i++)
        hb_free(context, blocks[i]);
    return HB_OK;
}
