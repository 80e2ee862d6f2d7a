/* hex_visible with heights, against GDAL's viewshed on a raster of the same heights; and with
 * cover or low walls, against the same board without. */
#include "../kit/report.h"
#include "gdal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 1000,
    TARGET_HEIGHT = 2,
    GDAL_TIMES = 7,
    OBSTACLE_TIMES = 5,
    GROWTH = 13
};

typedef struct View {
    const char *name;
    double relief, eye; /* what the hills are multiplied by, and the viewer's height */
} View;

/* Hills of some hundred metres, by row and then column. */
static double *make_hills(const Board *board) {
    double *hills = calloc((size_t)SIDE * SIDE, sizeof *hills);
    if (!hills) give_up("hills", "out of memory");
    sqlite3_stmt *noise = board_prepare(board, "SELECT r * 1000 + q + r / 2, 400 * hex_noise(q, r, "
                                               "150, 1, 6) FROM hex_rect(0, 0, 1000, 1000)");
    while (sqlite3_step(noise) == SQLITE_ROW)
        hills[sqlite3_column_int(noise, 0)] = sqlite3_column_double(noise, 1);
    sqlite3_finalize(noise);
    return hills;
}

/* Beyond their sides the hills go on as in a mirror. */
static int32_t mirrored(int32_t line) {
    line = (line + 2 * SIDE) % (2 * SIDE);
    return line < SIDE ? line : 2 * SIDE - 1 - line;
}

/* What the SQL function ground(col, row) reads. */
static const double *ground;

static void ground_at(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count;
    const int32_t col = sqlite3_value_int(values[0]), row = sqlite3_value_int(values[1]);
    sqlite3_result_double(sql, ground[mirrored(row) * SIDE + mirrored(col)]);
}

/* Counts what is seen from the middle of the heights, on a square map centred there. */
static Runner hex_runner(const Board *board, const double *heights, int32_t side, double eye) {
    ground = heights;
    char sql[200];
    const int32_t start = (SIDE - side) / 2;
    (void)snprintf(sql, sizeof sql,
                   "SELECT hex_board('heights', hexmap(q, r, ground(hex_col(q, r, 'odd-r'), r)), "
                   "'eye', %g, 'target', %d) FROM hex_rect(%d, %d, %d, %d)",
                   eye, TARGET_HEIGHT, start, start, side, side);
    sqlite3_stmt *packing = board_prepare(board, sql);
    if (sqlite3_step(packing) != SQLITE_ROW) give_up(sql, sqlite3_errmsg(board->db));
    sqlite3_stmt *view = board_prepare(board, "SELECT hexset_count(hex_visible(250, 500, 1e9, ?))");
    const void *bytes = sqlite3_column_blob(packing, 0);
    sqlite3_bind_blob(view, 1, bytes, sqlite3_column_bytes(packing, 0), SQLITE_TRANSIENT);
    sqlite3_finalize(packing);
    return (Runner){.statement = view};
}

static void race_view(Report *report, const Board *board, const double *hills, View view) {
    if (!is_picked(report, view.name)) return;
    static double heights[SIDE * SIDE];
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        heights[i] = view.relief * hills[i];
    Viewshed viewshed = viewshed_open(heights, SIDE, view.eye, TARGET_HEIGHT);
    Runner runners[2] = {hex_runner(board, heights, SIDE, view.eye),
                         {.function = viewshed_run, .peer = &viewshed}};
    race(runners, 2);
    char name[120];
    (void)snprintf(name, sizeof name, "%s, %.0f%% in view", view.name,
                   100 * runners[0].answer / (SIDE * SIDE));
    report_within(report, name, "GDAL's viewshed", runners, GDAL_TIMES);
    viewshed_close(&viewshed);
}

static void race_growth(Report *report, const Board *board, const double *hills) {
    const char *const names[2] = {"hex_visible, time of a million cells over 100,000",
                                  "hex_visible, time of ten million cells over a million"};
    if (!is_picked(report, names[0]) && !is_picked(report, names[1])) return;
    Runner runners[3] = {hex_runner(board, hills, 316, 30), hex_runner(board, hills, SIDE, 30),
                         hex_runner(board, hills, 3162, 30)};
    race(runners, 3);
    for (size_t i = 0; i < 2; i++)
        report_at_most(report, names[i], runners[i + 1].seconds / runners[i].seconds, GROWTH);
}

/* Arguments of hex_board. The woods that give cover come in patches. */
#define FIELD " FROM hex_disk(0, 0, 150)"
#define HILLS "'heights', (SELECT hexmap(q, r, 6 * hex_noise(q, r, 15, 1, 3))" FIELD "), "
#define ROCKS "'opaque', (SELECT hexset(q, r)" FIELD " WHERE hex_random(q, r, 2) < 0.02), "
#define FENCES                                                                                     \
    "'walls', (SELECT edgeset(q, r, abs(q + 2 * r) % 6, 1)" FIELD                                  \
    " WHERE hex_random(q, r, 3) < 0.05), "
#define COVER "'cover', (SELECT hexmap(q, r, 0.34)" FIELD " WHERE hex_noise(q, r, 5, 4) > 0.2)"
#define LOW_WALLS "'wall_heights', '{\"1\": 1.2}'"

typedef struct Obstacles {
    const char *name, *board, *key;
} Obstacles;

static const Obstacles obstacle_boards[] = {
    {"cover alone, where the other is a bare disk", "'eye', 2", COVER},
    {"cover among rocks", ROCKS "'eye', 2", COVER},
    {"cover on hills", HILLS "'eye', 6, 'target', 2", COVER},
    {"wall_heights on a plain", FENCES "'eye', 2, 'target', 1", LOW_WALLS},
    {"wall_heights on hills", HILLS FENCES "'eye', 6, 'target', 2", LOW_WALLS}};

/* Counts what is seen from each of 37 cells. */
static Runner obstacle_runner(const Board *board, Obstacles obstacles, bool has_key,
                              int32_t radius) {
    char sql[1000];
    (void)snprintf(sql, sizeof sql, "SELECT hex_board(%s%s%s)", obstacles.board,
                   has_key ? ", " : "", has_key ? obstacles.key : "");
    sqlite3_stmt *packing = board_prepare(board, sql);
    if (sqlite3_step(packing) != SQLITE_ROW) give_up(sql, sqlite3_errmsg(board->db));
    sqlite3_stmt *views = board_prepare(
        board,
        "SELECT sum(hexset_count(hex_visible(7 * q, 7 * r, ?2, ?1))) FROM hex_disk(0, 0, 3)");
    const void *bytes = sqlite3_column_blob(packing, 0);
    sqlite3_bind_blob(views, 1, bytes, sqlite3_column_bytes(packing, 0), SQLITE_TRANSIENT);
    sqlite3_bind_int(views, 2, radius);
    sqlite3_finalize(packing);
    return (Runner){.statement = views};
}

static void race_obstacles(Report *report, const Board *board, Obstacles obstacles) {
    char name[120];
    (void)snprintf(name, sizeof name, "hex_visible, 37 views of radius 20, %s", obstacles.name);
    if (!is_picked(report, name)) return;
    Runner runners[2] = {obstacle_runner(board, obstacles, true, 20),
                         obstacle_runner(board, obstacles, false, 20)};
    race(runners, 2);
    report_within(report, name, "the board without that key", runners, OBSTACLE_TIMES);
}

static void race_obstacle_growth(Report *report, const Board *board, Obstacles obstacles) {
    char name[120];
    (void)snprintf(name, sizeof name, "hex_visible, time of radius 64 over 20, %s", obstacles.name);
    if (!is_picked(report, name)) return;
    Runner runners[2] = {obstacle_runner(board, obstacles, true, 64),
                         obstacle_runner(board, obstacles, true, 20)};
    race(runners, 2);
    report_at_most(report, name, runners[0].seconds / runners[1].seconds, GROWTH);
}

int main(int count, char **arguments) {
    static const View views[] = {{"hex_visible, hills from 2 m", 1, 2},
                                 {"hex_visible, hills from 30 m", 1, 30},
                                 {"hex_visible, hills from 300 m", 1, 300},
                                 {"hex_visible, hills from 3,000 m", 1, 3000},
                                 {"hex_visible, a level plain", 0, 2}};
    Report report = report_start(count, arguments);
    Board board = board_open(report.extension, 10);
    sqlite3_create_function(board.db, "ground", 2, SQLITE_UTF8, NULL, ground_at, NULL, NULL);
    double *hills = make_hills(&board);
    print_race_header();
    for (size_t i = 0; i < sizeof views / sizeof *views; i++)
        race_view(&report, &board, hills, views[i]);
    const size_t boards = sizeof obstacle_boards / sizeof *obstacle_boards;
    for (size_t i = 0; i < boards; i++)
        race_obstacles(&report, &board, obstacle_boards[i]);
    puts("\n| What | Measured | At most |\n|---|---|---|");
    race_growth(&report, &board, hills);
    for (size_t i = 0; i < boards; i++)
        race_obstacle_growth(&report, &board, obstacle_boards[i]);
    report_end(&report);
    free(hills);
    board_close(&board);
    return 0;
}
