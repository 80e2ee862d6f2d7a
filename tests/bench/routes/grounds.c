#include "grounds.h"

#include "../kit/board.h"
#include "core/base/bits.h"

#include <math.h>
#include <stdlib.h>

const char *ground_name(GroundKind kind) {
    static const char *const names[GROUND_KINDS] = {"terrain", "real", "open", "maze"};
    return names[kind];
}

int32_t draw(uint64_t *state, int32_t limit) {
    return (int32_t)(hb_mix(++*state) % (uint64_t)limit);
}

void *allocate(int64_t count, int64_t size) {
    void *memory = calloc((size_t)count, (size_t)size);
    if (!memory) give_up("routes", "out of memory");
    return memory;
}

static double lattice_value(double x, double y, uint64_t seed) {
    return (double)(hb_mix(seed << 40 | (uint64_t)x << 20 | (uint64_t)y) >> 11) * 0x1p-53;
}

static double blend(double low, double high, double part) {
    return low + (high - low) * part * part * (3 - 2 * part);
}

/* Three octaves of value noise on the world plane, with features of 64, 32 and 16 steps. */
static double smooth_noise(int32_t cell, uint64_t seed) {
    const int32_t q = cell / GROUND_SIDE;
    const int32_t r = cell % GROUND_SIDE;
    double sum = 0;
    for (int32_t size = 64; size >= 16; size /= 2, seed++) {
        const double x = (q + r / 2.0) / size;
        const double y = r * 0.866 / size;
        double rows[2];
        for (int32_t row = 0; row < 2; row++)
            rows[row] = blend(lattice_value(floor(x), floor(y) + row, seed),
                              lattice_value(floor(x) + 1, floor(y) + row, seed), x - floor(x));
        sum += size * blend(rows[0], rows[1], y - floor(y));
    }
    return sum / (64 + 32 + 16);
}

/* For each cell, the share of all cells whose noise is lower. */
static double *ranked_noise(uint64_t seed) {
    enum {
        LEVELS = 1 << 16
    };
    double *ranks = allocate(GROUND_CELLS, sizeof *ranks);
    int32_t *below = allocate(LEVELS + 1, sizeof *below);
    for (int32_t cell = 0; cell < GROUND_CELLS; cell++) {
        ranks[cell] = floor(smooth_noise(cell, seed) * LEVELS);
        below[(int32_t)ranks[cell] + 1]++;
    }
    for (int32_t level = 1; level <= LEVELS; level++)
        below[level] += below[level - 1];
    for (int32_t cell = 0; cell < GROUND_CELLS; cell++)
        ranks[cell] = (double)below[(int32_t)ranks[cell]] / GROUND_CELLS;
    free(below);
    return ranks;
}

static double *make_land(bool is_whole) {
    double *costs = ranked_noise(10);
    double *heights = ranked_noise(20);
    for (int32_t cell = 0; cell < GROUND_CELLS; cell++)
        costs[cell] = heights[cell] < 0.15 ? 0
                      : is_whole           ? 1 + floor(4 * costs[cell])
                                           : (1000 + round(3000 * costs[cell])) / 1000;
    free(heights);
    return costs;
}

static double *make_plain(void) {
    double *costs = allocate(GROUND_CELLS, sizeof *costs);
    uint64_t random = 30;
    for (int32_t cell = 0; cell < GROUND_CELLS; cell++)
        costs[cell] = draw(&random, 20) != 0;
    return costs;
}

enum {
    ROOM_PITCH = 4,
    ROOMS = GROUND_SIDE / ROOM_PITCH
};

/* Clears two neighbouring rooms and the wall between them. */
static void join_rooms(double *costs, int32_t a, int32_t b) {
    const int32_t low = a < b ? a : b;
    const int32_t high = a < b ? b : a;
    for (int32_t q = low / ROOMS * ROOM_PITCH; q < (high / ROOMS + 1) * ROOM_PITCH - 1; q++)
        for (int32_t r = low % ROOMS * ROOM_PITCH; r < (high % ROOMS + 1) * ROOM_PITCH - 1; r++)
            costs[q * GROUND_SIDE + r] = 1;
}

/* A depth-first walk of the rooms, which breaks into a visited room at one dead end in two. */
static double *make_maze(void) {
    double *costs = allocate(GROUND_CELLS, sizeof *costs);
    bool *is_visited = allocate((int64_t)ROOMS * ROOMS, sizeof *is_visited);
    int32_t *trail = allocate((int64_t)ROOMS * ROOMS, sizeof *trail);
    uint64_t random = 40;
    bool is_new = is_visited[0] = true;
    for (int32_t depth = 0; depth >= 0;) {
        const int32_t room = trail[depth];
        const int32_t sides[4] = {
            room >= ROOMS ? room - ROOMS : room, room < ROOMS * (ROOMS - 1) ? room + ROOMS : room,
            room % ROOMS > 0 ? room - 1 : room, room % ROOMS < ROOMS - 1 ? room + 1 : room};
        int32_t fresh[4];
        int32_t count = 0;
        for (int32_t i = 0; i < 4; i++)
            if (!is_visited[sides[i]]) fresh[count++] = sides[i];
        if (count == 0 && is_new && draw(&random, 2))
            join_rooms(costs, room, sides[draw(&random, 4)]);
        is_new = count > 0;
        depth += is_new ? 1 : -1;
        if (!is_new) continue;
        trail[depth] = fresh[draw(&random, count)];
        is_visited[trail[depth]] = true;
        join_rooms(costs, room, trail[depth]);
    }
    free(is_visited);
    free(trail);
    return costs;
}

double *make_ground(GroundKind kind) {
    return kind == OPEN ? make_plain() : kind == MAZE ? make_maze() : make_land(kind == TERRAIN);
}
