/* Ordinary ways to write a query, each against the careful way to get the same answer. */
#include "../kit/report.h"

#include <stdio.h>
#include <string.h>

static void race_forms(Report *report, const Board *board, const char *name, const char *plain,
                       const char *careful_name, const char *careful, double target) {
    if (!is_picked(report, name)) return;
    Runner runners[] = {{.statement = board_prepare(board, plain)},
                        {.statement = board_prepare(board, careful)}};
    (strstr(name, "one run") ? race_once : race)(runners, 2);
    check_answer(name, runners[0].answer, runners[1].answer);
    report_within(report, name, careful_name, runners, target);
}

/* `call` is the function in FROM, and `select` and `on` the parts of a query that knows it as f. */
static void race_join(Report *report, const Board *board, const char *name, const char *call,
                      const char *select, const char *on) {
    char plain[400];
    char careful[400];
    (void)snprintf(plain, sizeof plain, "%s LEFT JOIN %s f %s", select, call, on);
    (void)snprintf(careful, sizeof careful,
                   "WITH f AS MATERIALIZED (SELECT * FROM %s) %s LEFT JOIN f %s", call, select, on);
    race_forms(report, board, name, plain, "a materialized CTE", careful, 2.5);
}

#define EVERY_CELL "SELECT total(f.cost) FROM cells"
#define BY_CELL "USING (q, r)"

static void race_joins(Report *report, const Board *board) {
    race_join(report, board, "`cells LEFT JOIN hex_reach`, 40 steps on a bound map",
              "hex_reach(:middle, :middle, 40, NULL, NULL, :whole)", EVERY_CELL, BY_CELL);
    race_join(report, board, "the same with the map in `hex_board(…)`",
              "hex_reach(:middle, :middle, 40, hex_board('costs', :whole))", EVERY_CELL, BY_CELL);
    race_join(report, board, "the same with 3,000,000 rows from the function, in one run",
              "hex_reach(:middle, :middle, 1000, :pillars)", EVERY_CELL, BY_CELL);
    race_join(report, board, "`units LEFT JOIN hex_nearest` on `source_q` and `source_r`",
              "hex_nearest('units', 30, NULL, NULL, :whole)", "SELECT total(f.cost) FROM units u",
              "ON f.source_q = u.q AND f.source_r = u.r");
}

static void race_views(Report *report, const Board *board) {
    board_run(board, "CREATE VIEW near AS SELECT q, r, cost FROM cells"
                     " JOIN hex_disk(500, 500, 110) USING (q, r)");
    race_forms(report, board, "`hex_reach` on a view that joins `hex_disk`, by name",
               "SELECT total(cost) FROM hex_reach(500, 500, 9e999, NULL, NULL, 'near')",
               "the packed subquery",
               "SELECT total(cost) FROM hex_reach(500, 500, 9e999, NULL, NULL,"
               " (SELECT hexmap(q, r, cost) FROM near))",
               2.5);
}

/* SQLite itself runs the subquery's loop once for each cell and unit, and the IN form's once for
 * each unit. So the ratio grows with the cells, whatever the function does. */
static void race_subquery(Report *report, const Board *board, const char *name, const char *cells) {
    static const char threats[] = "units u, hex_reach(u.q, u.r, 12, NULL, NULL, 'cells') y";
    char plain[400];
    char careful[400];
    (void)snprintf(plain, sizeof plain,
                   "SELECT count(*) FROM %s c WHERE EXISTS"
                   " (SELECT 1 FROM %s WHERE y.q = c.q AND y.r = c.r)",
                   cells, threats);
    (void)snprintf(careful, sizeof careful,
                   "SELECT count(*) FROM %s c WHERE (q, r) IN (SELECT y.q, y.r FROM %s)", cells,
                   threats);
    race_forms(report, board, name, plain, "the `IN` form", careful, 10);
}

static void race_subqueries(Report *report, const Board *board) {
    race_subquery(report, board, "`EXISTS` over the reach of 20 units, for 2,500 cells",
                  "(SELECT * FROM field WHERE q < 25)");
    race_subquery(report, board, "the same `EXISTS` for 10,000 cells", "field");
    race_subquery(report, board,
                  "the same `EXISTS` for 75,000 cells with a key, which `IN` can use",
                  "(SELECT * FROM cells WHERE q < 100)");
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    Board board = board_open(report.extension, 1000);
    board_run(&board, "CREATE TABLE field AS SELECT q, r FROM hex_rect(0, 0, 100, 100, 'odd-q');"
                      "CREATE TABLE units AS SELECT q, r FROM field JOIN cells USING (q, r)"
                      " ORDER BY (q * 7919 + r * 104729) % 1009, q, r LIMIT 20");
    print_race_header();
    race_views(&report, &board);
    race_joins(&report, &board);
    race_subqueries(&report, &board);
    report_end(&report);
    board_close(&board);
    return 0;
}
