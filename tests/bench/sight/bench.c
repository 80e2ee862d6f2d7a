/* hex_visible with heights, against GDAL's viewshed on a raster of the same heights. */
#include "../kit/report.h"
#include "gdal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 1000,
    TARGET_HEIGHT = 2,
    GDAL_TIMES = 7,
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
    puts("\n| What | Measured | At most |\n|---|---|---|");
    for (size_t i = 0; i < 2; i++)
        report_at_most(report, names[i], runners[i + 1].seconds / runners[i].seconds, GROWTH);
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
    race_growth(&report, &board, hills);
    report_end(&report);
    free(hills);
    board_close(&board);
    return 0;
}
