#include "astar.h"

#include "core/base/context.h"
#include "grounds.h"

#include <math.h>
#include <stdlib.h>

/* A border of absent cells spares the search any test of coordinates. */
enum {
    STRIDE = GROUND_SIDE + 2,
    NODES = STRIDE * STRIDE,
    RING = 8 /* a move raises a key by at most 4 + 1 */
};

static const int32_t step_q[6] = {1, 1, 0, -1, -1, 0};
static const int32_t step_r[6] = {0, -1, -1, 0, 1, 1};

/* A total counts only while `search` is the current one. */
typedef struct WholeNode {
    int32_t total;
    uint16_t search;
    uint8_t cost, dir;
} WholeNode;

typedef struct RealNode {
    double total, cost;
    uint16_t search;
    uint8_t dir;
    bool is_closed;
} RealNode;

typedef struct WholeEntry {
    int16_t q, r;
    int32_t total;
} WholeEntry;

typedef struct RealEntry {
    double key;
    int32_t q, r;
} RealEntry;

struct Astar {
    WholeNode *wholes; /* NULL for real costs */
    RealNode *reals;
    double least;
    uint16_t search;
    WholeEntry *buckets[RING];
    RealEntry *heap;
    int32_t *route, reached;
};

Astar *astar_open(const double *costs) {
    Astar *astar = allocate(1, sizeof *astar);
    bool is_whole = true;
    astar->least = HUGE_VAL;
    for (int32_t cell = 0; cell < GROUND_CELLS; cell++) {
        is_whole &= costs[cell] == floor(costs[cell]);
        if (costs[cell] > 0) astar->least = fmin(astar->least, costs[cell]);
    }
    astar->route = allocate(NODES, sizeof *astar->route);
    if (is_whole) {
        astar->wholes = allocate(NODES, sizeof *astar->wholes);
        for (int32_t i = 0; i < RING; i++)
            astar->buckets[i] = allocate(NODES, sizeof(WholeEntry));
    } else {
        astar->reals = allocate(NODES, sizeof *astar->reals);
        astar->heap = allocate(NODES, sizeof *astar->heap);
    }
    for (int32_t cell = 0; cell < GROUND_CELLS; cell++) {
        const int32_t node = (cell / GROUND_SIDE + 1) * STRIDE + cell % GROUND_SIDE + 1;
        if (is_whole)
            astar->wholes[node].cost = (uint8_t)costs[cell];
        else
            astar->reals[node].cost = costs[cell];
    }
    return astar;
}

void astar_close(Astar *astar) {
    for (int32_t i = 0; i < RING; i++)
        free(astar->buckets[i]);
    free(astar->wholes);
    free(astar->reals);
    free(astar->heap);
    free(astar->route);
    free(astar);
}

static uint16_t next_search(Astar *astar) {
    if (++astar->search != 0) return astar->search;
    for (int32_t node = 0; node < NODES; node++)
        *(astar->wholes ? &astar->wholes[node].search : &astar->reals[node].search) = 0;
    return ++astar->search;
}

static inline int32_t steps_left(int32_t q, int32_t r, Trip trip) {
    return (abs(q - trip.q2) + abs(r - trip.r2) + abs(q - trip.q2 + r - trip.r2)) / 2;
}

static HB_ALWAYS_INLINE double search_wholes(Astar *astar, Trip trip, int32_t least) {
    WholeNode *nodes = astar->wholes;
    const uint16_t search = next_search(astar);
    WholeEntry *tops[RING];
    for (int32_t i = 0; i < RING; i++)
        tops[i] = astar->buckets[i];
    uint32_t key = (uint32_t)(least * steps_left(trip.q1, trip.r1, trip));
    nodes[trip.q1 * STRIDE + trip.r1].total = 0;
    nodes[trip.q1 * STRIDE + trip.r1].search = search;
    *tops[key % RING]++ = (WholeEntry){(int16_t)trip.q1, (int16_t)trip.r1, 0};
    int32_t reached = 0;
    for (int32_t waiting = 1; waiting > 0; waiting--) {
        while (tops[key % RING] == astar->buckets[key % RING])
            key++;
        const WholeEntry at = *--tops[key % RING];
        WholeNode *node = &nodes[at.q * STRIDE + at.r];
        if (at.total != node->total) continue;
        if (at.q == trip.q2 && at.r == trip.r2) return at.total;
        reached++;
#pragma GCC unroll 6
        for (int32_t dir = 0; dir < 6; dir++) {
            WholeNode *next = node + (step_q[dir] * STRIDE + step_r[dir]);
            const int32_t total = at.total + next->cost;
            if ((next->search == search && next->total <= total) || !next->cost) continue;
            *next = (WholeNode){total, search, next->cost, (uint8_t)dir};
            const int32_t q = at.q + step_q[dir];
            const int32_t r = at.r + step_r[dir];
            *tops[(uint32_t)(total + least * steps_left(q, r, trip)) % RING]++ =
                (WholeEntry){(int16_t)q, (int16_t)r, total};
            waiting++;
        }
    }
    astar->reached = reached;
    return -1;
}

static inline void sift_up(RealEntry *heap, int32_t at, RealEntry entry) {
    for (; at > 1 && heap[at / 2].key > entry.key; at /= 2)
        heap[at] = heap[at / 2];
    heap[at] = entry;
}

/* The heap starts at item 1. The hole goes down to a leaf first, which takes no branch on keys. */
static inline RealEntry pop_heap(RealEntry *heap, int32_t count) {
    const RealEntry first = heap[1];
    int32_t at = 1;
    for (int32_t child = 2; child < count; at = child, child *= 2) {
        child += heap[child + 1].key < heap[child].key;
        heap[at] = heap[child];
    }
    sift_up(heap, at, heap[count]);
    return first;
}

static double search_reals(Astar *astar, Trip trip, double least) {
    RealNode *nodes = astar->reals;
    const uint16_t search = next_search(astar);
    RealNode *start = &nodes[trip.q1 * STRIDE + trip.r1];
    *start = (RealNode){.cost = start->cost, .search = search};
    astar->heap[1] = (RealEntry){0, trip.q1, trip.r1};
    astar->reached = 0;
    for (int32_t count = 1; count > 0;) {
        const RealEntry at = pop_heap(astar->heap, count--);
        RealNode *node = &nodes[at.q * STRIDE + at.r];
        if (node->is_closed) continue;
        if (at.q == trip.q2 && at.r == trip.r2) return node->total;
        node->is_closed = true;
        astar->reached++;
#pragma GCC unroll 6
        for (int32_t dir = 0; dir < 6; dir++) {
            RealNode *next = node + (step_q[dir] * STRIDE + step_r[dir]);
            const double total = node->total + next->cost;
            if ((next->search == search && (next->total <= total || next->is_closed)) ||
                next->cost == 0)
                continue;
            *next = (RealNode){total, next->cost, search, (uint8_t)dir, false};
            const int32_t q = at.q + step_q[dir];
            const int32_t r = at.r + step_r[dir];
            sift_up(astar->heap, ++count,
                    (RealEntry){total + least * steps_left(q, r, trip), q, r});
        }
    }
    return -1;
}

double astar_route(Astar *astar, Trip trip) {
    trip = (Trip){trip.q1 + 1, trip.r1 + 1, trip.q2 + 1, trip.r2 + 1};
    const double cost = astar->wholes ? search_wholes(astar, trip, (int32_t)astar->least)
                                      : search_reals(astar, trip, astar->least);
    int32_t *route = astar->route;
    for (int32_t node = trip.q2 * STRIDE + trip.r2;
         cost >= 0 && node != trip.q1 * STRIDE + trip.r1;) {
        const uint8_t dir = astar->wholes ? astar->wholes[node].dir : astar->reals[node].dir;
        *route++ = node;
        node -= step_q[dir] * STRIDE + step_r[dir];
    }
    return cost;
}

double astar_flood(Astar *astar, int32_t q, int32_t r) {
    const Trip nowhere = {q + 1, r + 1, 0, 0};
    (void)(astar->wholes ? search_wholes(astar, nowhere, 0) : search_reals(astar, nowhere, 0));
    return astar->reached;
}
