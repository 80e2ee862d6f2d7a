/* Routes from each form of a board, against a tuned A* in C. astar.c is the rival, and
 * grounds.c makes the boards. A row's time is the mean over its routes. */
#include "../kit/report.h"
#include "core/grid/cell.h"
#include "world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIPS = 200,
    UNITS = 10000,
    NAME_SIZE = 100,
    SQL_SIZE = 200
};

typedef struct Length {
    const char *name;
    int32_t fewest_steps, most_steps, trips;
} Length;

enum {
    SHORT,
    MIDDLE,
    LONG,
    LENGTHS
};

static const Length lengths[LENGTHS] = {
    {"short", 10, 20, MOST_TRIPS}, {"middle", 80, 120, 100}, {"long", 500, 1000, 20}};

static const char *const form_names[FORMS] = {"packed", "table", "hextable", "indexed",
                                              "indexed in a file"};
static const char *const form_boards[FORMS] = {
    ":packed", "'{\"costs\": \"cells\", \"least_cost\": 1}'", "'{\"costs\": \"plain\"}'",
    "'{\"costs\": \"routed\"}'", "'{\"costs\": \"filed\"}'"};

typedef struct Trips {
    Trip trips[MOST_TRIPS];
    double costs[MOST_TRIPS];
    int32_t count;
    Astar *astar;
    sqlite3_stmt *statement; /* which gives a trip's cost */
} Trips;

static int32_t draw_cell(const double *costs, uint64_t *random) {
    for (;;) {
        const int32_t cell = draw(random, GROUND_CELLS);
        if (costs[cell] > 0) return cell;
    }
}

/* Both ends are anywhere on the board, so long as a route joins them. */
static Trips draw_trips(const double *costs, Astar *astar, Length length) {
    Trips trips = {.astar = astar};
    uint64_t random = (uint64_t)length.fewest_steps << 32;
    while (trips.count < length.trips) {
        const int32_t from = draw_cell(costs, &random);
        const int32_t to = draw_cell(costs, &random);
        const Trip trip = {from / GROUND_SIDE, from % GROUND_SIDE, to / GROUND_SIDE,
                           to % GROUND_SIDE};
        const int64_t steps = hb_distance((HbCell){trip.q1, trip.r1}, (HbCell){trip.q2, trip.r2});
        if (steps < length.fewest_steps || steps > length.most_steps) continue;
        trips.trips[trips.count] = trip;
        trips.costs[trips.count] = astar_route(astar, trip);
        trips.count += trips.costs[trips.count] >= 0;
    }
    return trips;
}

static double travel_by_astar(void *peer) {
    const Trips *trips = peer;
    double sum = 0;
    for (int32_t i = 0; i < trips->count; i++)
        sum += astar_route(trips->astar, trips->trips[i]);
    return sum;
}

static double ask_about_trip(const Trips *trips, int32_t i) {
    const Trip trip = trips->trips[i];
    const int32_t ends[4] = {trip.q1, trip.r1, trip.q2, trip.r2};
    for (int32_t end = 0; end < 4; end++)
        sqlite3_bind_int(trips->statement, 1 + end, ends[end]);
    return statement_answer(trips->statement);
}

static double travel_by_sql(void *peer) {
    const Trips *trips = peer;
    double sum = 0;
    for (int32_t i = 0; i < trips->count; i++) {
        const double cost = ask_about_trip(trips, i);
        check_answer(sqlite3_sql(trips->statement), cost, trips->costs[i]);
        sum += cost;
    }
    return sum;
}

/* Each runner has done `counts[i]` jobs a run, and is given the time of one. */
static void report_jobs(Report *report, const char *name, const char *rival, Runner runners[2],
                        const double counts[2], double target) {
    for (int32_t i = 0; i < 2; i++)
        runners[i].seconds /= counts[i];
    report_within(report, name, rival, runners, target);
}

static void race_routes(Report *report, const char *name, const World *world, Trips *trips,
                        const char *board, double target) {
    char sql[SQL_SIZE];
    (void)snprintf(sql, sizeof sql, "SELECT max(cost) FROM hex_path(?1, ?2, ?3, ?4, %s)", board);
    trips->statement = board_prepare(&world->board, sql);
    Runner runners[2] = {{.function = travel_by_sql, .peer = trips},
                         {.function = travel_by_astar, .peer = trips}};
    race_cold(world->board.db, runners, 2);
    report_jobs(report, name, "A*", runners, (double[2]){trips->count, trips->count}, target);
    sqlite3_finalize(trips->statement);
}

static void time_routes(Report *report, World *world) {
    static const double targets[GROUND_KINDS][LENGTHS][FORMS] = {
        [TERRAIN] = {[MIDDLE] = {[HEXTABLE] = 2.5}, [LONG] = {1.5, 8, 2, 0.4}},
        [OPEN] = {[LONG] = {[HEXTABLE] = 5}}};
    for (int32_t length = 0; length < LENGTHS; length++) {
        Trips trips = {0};
        for (Form form = PACKED; form < FORMS; form++) {
            char name[NAME_SIZE];
            (void)snprintf(name, sizeof name, "%s, %s route, %s", ground_name(world->kind),
                           lengths[length].name, form_names[form]);
            if (!is_picked(report, name) || (form == INDEXED_FILE && length != LONG)) continue;
            if (!trips.count) trips = draw_trips(world->costs, world->astar, lengths[length]);
            world_need(world, form);
            race_routes(report, name, world, &trips, form_boards[form],
                        targets[world->kind][length][form]);
        }
    }
}

/* The arguments that stand in place of a board. */
static void time_routes_without_board(Report *report, World *world) {
    static const struct {
        const char *name, *arguments;
        Form form;
        double target;
    } rows[] = {
        {"terrain, long route, packed, without a board", "NULL, NULL, :map", PACKED, 1.5},
        {"terrain, long route, indexed, without a board", "NULL, NULL, 'routed'", INDEXED, 0.4}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        if (!is_picked(report, rows[i].name)) continue;
        world_need(world, rows[i].form);
        Trips trips = draw_trips(world->costs, world->astar, lengths[LONG]);
        race_routes(report, rows[i].name, world, &trips, rows[i].arguments, rows[i].target);
    }
}

static bool is_end_of_trip(const Trips *trips, int32_t cell) {
    for (const Trip *trip = trips->trips; trip < trips->trips + trips->count; trip++)
        if (cell == trip->q1 * GROUND_SIDE + trip->r1 || cell == trip->q2 * GROUND_SIDE + trip->r2)
            return true;
    return false;
}

static void time_routes_among_units(Report *report, World *world) {
    const char *name = "terrain, long route, indexed, 10,000 cells blocked by name";
    if (!is_picked(report, name)) return;
    world_need(world, INDEXED);
    board_run(&world->board, "CREATE TABLE units(q INT, r INT, PRIMARY KEY (q, r)) WITHOUT ROWID");
    sqlite3_stmt *insert =
        board_prepare(&world->board, "INSERT INTO units VALUES (?, ?) RETURNING 0");
    double *costs =
        memcpy(allocate(GROUND_CELLS, sizeof *costs), world->costs, GROUND_CELLS * sizeof *costs);
    /* The routes are those of the other rows, so no unit stands on their ends. */
    Trips trips = draw_trips(world->costs, world->astar, lengths[LONG]);
    uint64_t random = 50;
    for (int32_t unit = 0; unit < UNITS; unit++) {
        int32_t cell = draw_cell(costs, &random);
        while (is_end_of_trip(&trips, cell))
            cell = draw_cell(costs, &random);
        costs[cell] = 0;
        sqlite3_bind_int(insert, 1, cell / GROUND_SIDE);
        sqlite3_bind_int(insert, 2, cell % GROUND_SIDE);
        (void)statement_answer(insert);
    }
    sqlite3_finalize(insert);
    trips.astar = astar_open(costs);
    for (int32_t i = 0; i < trips.count; i++)
        trips.costs[i] = astar_route(trips.astar, trips.trips[i]);
    race_routes(report, name, world, &trips, "'{\"costs\": \"routed\", \"blocked\": \"units\"}'",
                0.6);
    astar_close(trips.astar);
    free(costs);
}

static double ask_about_starts(void *peer) {
    const Trips *trips = peer;
    double sum = 0;
    for (int32_t i = 0; i < trips->count; i++)
        sum += ask_about_trip(trips, i);
    return sum;
}

/* A board that is JSON text is parsed for each statement, and one that is bound is not. */
static void time_reach(Report *report, World *world, Form form, bool is_bound) {
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, "terrain, reach of 3, %s, %s board", form_names[form],
                   is_bound ? "bound" : "JSON");
    if (!is_picked(report, name)) return;
    world_need(world, form);
    Trips reaches = draw_trips(world->costs, world->astar, lengths[SHORT]);
    Trips reads = reaches;
    char sql[SQL_SIZE];
    (void)snprintf(sql, sizeof sql, is_bound ? "SELECT hex_board(%s)" : "SELECT %s",
                   form_boards[form]);
    sqlite3_stmt *board = board_prepare(&world->board, sql);
    if (sqlite3_step(board) != SQLITE_ROW) give_up(sql, sqlite3_errmsg(world->board.db));
    reaches.statement =
        board_prepare(&world->board, "SELECT sum(cost) FROM hex_reach(?1, ?2, 3, ?5)");
    sqlite3_bind_value(reaches.statement, 5, sqlite3_column_value(board, 0));
    sqlite3_finalize(board);
    reads.statement = board_prepare(
        &world->board, "SELECT sum(cost) FROM cells WHERE r BETWEEN ?2 - 3 AND ?2 + 3"
                       " AND q IN (?1 - 3, ?1 - 2, ?1 - 1, ?1, ?1 + 1, ?1 + 2, ?1 + 3)");
    Runner runners[2] = {{.function = ask_about_starts, .peer = &reaches},
                         {.function = ask_about_starts, .peer = &reads}};
    race_cold(world->board.db, runners, 2);
    report_jobs(report, name, "reading 7 × 7 rows", runners, (double[2]){reads.count, reads.count},
                form == TABLE ? 3 : 1.5);
    sqlite3_finalize(reaches.statement);
    sqlite3_finalize(reads.statement);
}

static double build_index(void *world) {
    board_run(&((World *)world)->board, "INSERT INTO routed(routed) VALUES ('index')");
    return 0;
}

static double flood_from_first_start(void *peer) {
    const Trips *trips = peer;
    return astar_flood(trips->astar, trips->trips[0].q1, trips->trips[0].r1);
}

static void time_building(Report *report, World *world) {
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s, building the index", ground_name(world->kind));
    if (!is_picked(report, name)) return;
    world_need(world, INDEXED);
    Trips trips = draw_trips(world->costs, world->astar, lengths[LONG]);
    Runner runners[2] = {{.function = build_index, .peer = world},
                         {.function = flood_from_first_start, .peer = &trips}};
    race(runners, 2);
    report_jobs(report, name, "the A*'s search of the whole board", runners, (double[2]){1, 1},
                world->kind == TERRAIN ? 60 : NO_TARGET);
}

enum {
    EDITS = 100
};

typedef struct Edits {
    World *world;
    uint64_t random;
} Edits;

/* Each run gives other cells another cost from 1 to 4, in a transaction each. */
static double edit_costs(void *peer) {
    Edits *edits = peer;
    World *world = edits->world;
    sqlite3_stmt *update =
        board_prepare(&world->board, "UPDATE routed SET cost = ?3 WHERE q = ?1 AND r = ?2");
    for (int32_t i = 0; i < EDITS; i++) {
        const int32_t cell = draw_cell(world->costs, &edits->random);
        world->costs[cell] = 1 + ((int32_t)world->costs[cell] + draw(&edits->random, 3)) % 4;
        sqlite3_bind_int(update, 1, cell / GROUND_SIDE);
        sqlite3_bind_int(update, 2, cell % GROUND_SIDE);
        sqlite3_bind_double(update, 3, world->costs[cell]);
        if (sqlite3_step(update) != SQLITE_DONE) give_up("update", sqlite3_errmsg(world->board.db));
        sqlite3_reset(update);
    }
    sqlite3_finalize(update);
    return 0;
}

/* This changes the world's costs, so it comes last. */
static void time_edits(Report *report, World *world) {
    const char *name = "terrain, changing one cost under the index";
    if (!is_picked(report, name)) return;
    world_need(world, INDEXED);
    Trips trips = draw_trips(world->costs, world->astar, lengths[LONG]);
    Edits edits = {world, 60};
    Runner runners[2] = {{.function = edit_costs, .peer = &edits},
                         {.function = travel_by_astar, .peer = &trips}};
    race(runners, 2);
    report_jobs(report, name, "a long route by the A*", runners, (double[2]){EDITS, trips.count},
                1);
    check_answer(
        name,
        board_answer(&world->board, "SELECT index_state = 'ready' FROM hextable_info('routed')"),
        1);
    Trips after = draw_trips(world->costs, astar_open(world->costs), lengths[LONG]);
    race_routes(report, "terrain, long route, indexed, after those changes", world, &after,
                "'{\"costs\": \"routed\"}'", NO_TARGET);
    astar_close(after.astar);
}

static double index_bytes_per_cell(const World *world) {
    if (!world->has_form[INDEXED]) return 0;
    return board_answer(&world->board,
                        "SELECT 1.0 * index_bytes / cells FROM hextable_info('routed')");
}

/* A ground is made only if the words could pick one of its rows. */
static bool is_ground_picked(const Report *report, GroundKind kind) {
    for (GroundKind other = TERRAIN; other < GROUND_KINDS; other++)
        if (other != kind && strstr(report->words, ground_name(other))) return false;
    return true;
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    double sizes[GROUND_KINDS] = {0};
    print_race_header();
    for (GroundKind kind = TERRAIN; kind < GROUND_KINDS; kind++) {
        if (!is_ground_picked(&report, kind)) continue;
        World world = world_open(report.extension, kind);
        time_routes(&report, &world);
        time_building(&report, &world);
        sizes[kind] = index_bytes_per_cell(&world);
        if (kind == TERRAIN) {
            time_routes_without_board(&report, &world);
            time_routes_among_units(&report, &world);
            for (Form form = TABLE; form <= HEXTABLE; form++) {
                time_reach(&report, &world, form, true);
                time_reach(&report, &world, form, false);
            }
            time_edits(&report, &world);
        }
        world_close(&world);
    }
    puts("\n| Bytes a cell in the index | Measured | At most |\n|---|---|---|");
    for (GroundKind kind = TERRAIN; kind < GROUND_KINDS; kind++)
        if (sizes[kind] > 0) report_at_most(&report, ground_name(kind), sizes[kind], 70);
    report_end(&report);
    return 0;
}
