/* Both files repeat one ground, so the same routes can be run in each: in the large one, every
 * route lies in another copy. Lakes are rows with a NULL cost. */
#include "huge.h"

#include "../routes/grounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum {
    COPIES = 10, /* along each side of the large file */
    TRIPS = 400,
    MARGIN = 250 /* trips start this far inside a copy, and so do not leave it */
};

double process_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void sql_ground_cost(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count;
    const double *costs = sqlite3_user_data(sql);
    const double cost = costs[sqlite3_value_int(values[0]) % GROUND_SIDE * GROUND_SIDE +
                              sqlite3_value_int(values[1]) % GROUND_SIDE];
    if (cost > 0) sqlite3_result_double(sql, cost);
}

typedef struct File {
    char *path;
    int32_t copies;
    Board board;
    sqlite3_stmt *route;
    const int32_t (*trips)[4];
} File;

static void fill_file(File *file, const Report *report, double *costs) {
    file->path = sqlite3_mprintf("%s-%d.db", report->extension, file->copies);
    (void)remove(file->path);
    file->board = board_connect(report->extension, file->path);
    file->board.side = file->copies * GROUND_SIDE;
    sqlite3 *db = file->board.db;
    sqlite3_create_function(db, "ground", 2, SQLITE_UTF8, costs, sql_ground_cost, NULL, NULL);
    board_run(&file->board, "CREATE VIRTUAL TABLE world USING hextable(cost)");
    const double start = process_seconds();
    sqlite3_stmt *fill = board_prepare(
        &file->board, "INSERT INTO world SELECT a.step, b.step, ground(a.step, b.step) "
                      "FROM hex_line(0, 0, :last, 0) a CROSS JOIN hex_line(0, 0, :last, 0) b");
    if (sqlite3_step(fill) != SQLITE_DONE) give_up("filling", sqlite3_errmsg(db));
    sqlite3_finalize(fill);
    const double seconds = process_seconds() - start;
    printf("%.0f cells: loaded in %.3g s, to a file of %.3g MB\n",
           board_answer(&file->board, "SELECT cells FROM hextable_info('world')"), seconds,
           board_answer(&file->board, "SELECT page_count * page_size / 1e6 "
                                      "FROM pragma_page_count, pragma_page_size"));
    file->route = board_prepare(
        &file->board, "SELECT max(cost) FROM hex_path(?1, ?2, ?3, ?4, '{\"costs\": \"world\"}')");
}

static double route_cost(const File *file, const int32_t trip[4], int32_t q, int32_t r) {
    for (int i = 0; i < 4; i++)
        sqlite3_bind_int(file->route, i + 1, trip[i] + (i % 2 ? r : q));
    return statement_answer(file->route);
}

/* From 80 to 120 steps, between cells on land, and with no long way round. */
static void choose_trips(const File *file, const double *costs, int32_t (*trips)[4]) {
    uint64_t state = 1;
    for (int32_t found = 0; found < TRIPS;) {
        int32_t *trip = trips[found];
        for (int i = 0; i < 4; i++)
            trip[i] = MARGIN + draw(&state, GROUND_SIDE - 2 * MARGIN);
        const int32_t dq = trip[2] - trip[0];
        const int32_t dr = trip[3] - trip[1];
        const int32_t steps = (abs(dq) + abs(dr) + abs(dq + dr)) / 2;
        if (steps < 80 || steps > 120 || costs[trip[0] * GROUND_SIDE + trip[1]] == 0) continue;
        const double cost = route_cost(file, trip, 0, 0);
        found += cost > 0 && cost <= 4 * steps;
    }
}

static double run_trips(void *peer) {
    const File *file = peer;
    uint64_t state = 2;
    double total = 0;
    for (int32_t i = 0; i < TRIPS; i++) {
        const int32_t q = draw(&state, file->copies) * GROUND_SIDE;
        total += route_cost(file, file->trips[i], q, draw(&state, file->copies) * GROUND_SIDE);
    }
    return total;
}

int run_huge(Report *report) {
    static int32_t trips[TRIPS][4];
    double *costs = make_ground(TERRAIN);
    File files[2] = {{.copies = COPIES, .trips = trips}, {.copies = 1, .trips = trips}};
    fill_file(&files[0], report, costs);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    fill_file(&files[1], report, costs);

    choose_trips(&files[1], costs, trips);
    Runner runners[2] = {{.function = run_trips, .peer = &files[0]},
                         {.function = run_trips, .peer = &files[1]}};
    race(runners, 2);
    check_answer("middle routes", runners[0].answer, runners[1].answer);
    for (int i = 0; i < 2; i++) {
        runners[i].seconds /= TRIPS;
        sqlite3_finalize(files[i].route);
        sqlite3_close(files[i].board.db);
        (void)remove(files[i].path);
        sqlite3_free(files[i].path);
    }
    puts("");
    print_race_header();
    report_within(report, "a middle route, from 100 million cells", "a million", runners, 1.5);
    puts("\n| Figure | Measured | Target |\n|---|---|---|");
    report_at_most(report, "MB of memory to load", (double)usage.ru_maxrss * 1024 / 1e6, 200);
    report_end(report);
    free(costs);
    return 0;
}
