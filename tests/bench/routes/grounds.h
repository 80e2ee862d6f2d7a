/* The seeded boards on which routes are timed. */
#ifndef BENCH_GROUNDS_H
#define BENCH_GROUNDS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    GROUND_SIDE = 1000,
    GROUND_CELLS = GROUND_SIDE * GROUND_SIDE
};

typedef enum GroundKind {
    TERRAIN, /* smooth noise: 15% lakes, and whole costs from 1 to 4 in equal shares */
    REAL,    /* the same land, with costs from 1 to 4 to three decimals */
    OPEN,    /* cost 1, with 5% of the cells left out at random */
    MAZE,    /* cost 1, in passages three cells wide, with some loops */
    GROUND_KINDS
} GroundKind;

const char *ground_name(GroundKind kind);

/* Costs by q * GROUND_SIDE + r, and 0 for a cell that is not on the board. The caller frees them.
 */
double *make_ground(GroundKind kind);

/* A number from 0 to below `limit`, the next that `*state` gives. */
int32_t draw(uint64_t *state, int32_t limit);

/* Zeroed, or the program ends. */
void *allocate(int64_t count, int64_t size);

#endif
