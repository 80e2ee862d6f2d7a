/* Boost Graph on a prebuilt compressed-sparse-row graph of the board's open cells. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Peer Peer;

/* costs[q * side + r] is the cost of entering a cell, or 0 where it is blocked. */
Peer *peer_build(int32_t side, const double *costs);
void peer_free(Peer *peer);

/* The least cost from the first cell to the last. Both stop at the goal. */
double peer_dijkstra(void *peer);
double peer_astar(void *peer);

double peer_count_components(void *peer);

#ifdef __cplusplus
}
#endif

#endif
