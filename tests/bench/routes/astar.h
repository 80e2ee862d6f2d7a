/* The rival: A* as one would write it by hand for one board, on flat arrays that are already in
 * memory and are never cleared. Its guess is the distance times the least cost. Whole costs use a
 * ring of buckets, newest first, and others a binary heap. */
#ifndef BENCH_ASTAR_H
#define BENCH_ASTAR_H

#include <stdint.h>

typedef struct Trip {
    int32_t q1, r1, q2, r2;
} Trip;

typedef struct Astar Astar;

/* The costs are as make_ground gives them, and at most 4. */
Astar *astar_open(const double *costs);
void astar_close(Astar *astar);

/* Finds and traces a cheapest route. Gives its cost, or -1 if there is none. */
double astar_route(Astar *astar, Trip trip);

/* Searches the whole board from a cell, with no guess. Gives the number of cells reached. */
double astar_flood(Astar *astar, int32_t q, int32_t r);

#endif
