/* Plain searches and SQL, beside peers. Usage: bench EXTENSION SHELL [WORDS], where WORDS picks
 * the rows whose names contain them. */
#include "../kit/report.h"
#include "peers.h"

#include <stdio.h>

enum {
    SIDE = 1000,
    TENTH_SIDE = 316,
    TENFOLD_SIDE = 3163
};

typedef struct Bench {
    Report report;
    Board board;
} Bench;

static Runner query(const Board *board, const char *sql) {
    return (Runner){.statement = board_prepare(board, sql)};
}

/* Against peers ---------------------------------------------------------------------------------*/

#define REACH_40(blocked) "SELECT sum(cost + 1) FROM hex_reach(:middle, :middle, 40, " blocked ")"
#define ROUTE(costs) "SELECT max(cost) FROM hex_path(0, 0, :last, :last, NULL, NULL, " costs ")"

static const char reach_cte[] =
    "WITH RECURSIVE step(dq, dr) AS (VALUES (1,0), (1,-1), (0,-1), (-1,0), (-1,1), (0,1)),"
    " walk(q, r, cost) AS (SELECT :middle, :middle, 0 UNION"
    "  SELECT q + dq, r + dr, cost + 1 FROM walk, step WHERE cost < 40 AND NOT EXISTS"
    "   (SELECT 1 FROM blocked b WHERE b.q = walk.q + dq AND b.r = walk.r + dr))"
    " SELECT sum(least + 1) FROM (SELECT min(cost) AS least FROM walk GROUP BY q, r)";

static void race_reach(Bench *bench, const char *name, const char *sql, double target) {
    if (!is_picked(&bench->report, name)) return;
    Runner runners[] = {query(&bench->board, sql), query(&bench->board, reach_cte)};
    race(runners, 2);
    report_faster(&bench->report, name, "recursive CTE", runners, target);
}

static void race_route(Bench *bench, const char *name, const char *sql, const double *costs,
                       double target) {
    if (!is_picked(&bench->report, name)) return;
    Peer *peer = peer_build(SIDE, costs);
    Runner runners[] = {query(&bench->board, sql),
                        {.function = peer_dijkstra, .peer = peer},
                        {.function = peer_astar, .peer = peer}};
    race(runners, 3);
    peer_free(peer);
    check_answer(name, runners[2].answer, runners[1].answer);
    const bool astar_won = runners[2].seconds < runners[1].seconds;
    if (astar_won) runners[1] = runners[2];
    report_faster(&bench->report, name, astar_won ? "Boost A*" : "Boost Dijkstra", runners, target);
}

static void race_regions(Bench *bench, const char *name, const char *sql, double target) {
    if (!is_picked(&bench->report, name)) return;
    Peer *peer = peer_build(SIDE, bench->board.whole_costs);
    Runner runners[] = {query(&bench->board, sql),
                        {.function = peer_count_components, .peer = peer}};
    race(runners, 2);
    peer_free(peer);
    report_faster(&bench->report, name, "Boost connected components", runners, target);
}

/* `proof` is plain SQL for the answer that `sql` must give. */
static void race_scan(Bench *bench, const char *name, const char *sql, const char *proof,
                      const char *rival, double target) {
    if (!is_picked(&bench->report, name)) return;
    char plain[100];
    char label[100];
    (void)snprintf(plain, sizeof plain, "SELECT %s FROM cells", rival);
    (void)snprintf(label, sizeof label, "`%s`", rival);
    Runner runners[] = {query(&bench->board, sql), query(&bench->board, plain)};
    race(runners, 2);
    check_answer(name, runners[0].answer, board_answer(&bench->board, proof));
    report_within(&bench->report, name, label, runners, target);
}

static void race_rows(Bench *bench, const char *name) {
    if (!is_picked(&bench->report, name)) return;
    const char *const queries[] = {"SELECT count(*) FROM hex_disk(0, 0, 1000)",
                                   "SELECT count(*) FROM generate_series(1, 3003001)"};
    Runner runners[2];
    race_in_shell(bench->report.shell, bench->report.extension, queries, runners);
    check_answer(name, runners[0].answer, runners[1].answer);
    report_within(&bench->report, name, "the shell's `generate_series`", runners, 1.5);
}

static void bench_peers(Bench *bench) {
    print_race_header();
    race_reach(bench, "`hex_reach`, 40 steps, blocked cells by name", REACH_40("'blocked'"), 300);
    race_reach(bench, "`hex_reach`, 40 steps, from a hexset", REACH_40(":blocked"), 1000);
    race_route(bench, "`hex_path` corner to corner, whole costs from a hexmap", ROUTE(":whole"),
               bench->board.whole_costs, 3);
    race_route(bench, "`hex_path`, real costs from a hexmap", ROUTE(":real"),
               bench->board.real_costs, 1.5);
    race_route(bench, "`hex_path`, whole costs by name, reading the table included",
               ROUTE("'cells'"), bench->board.whole_costs, 1);
    race_regions(bench, "`max(region)` of `hex_regions`, from a hexset",
                 "SELECT max(region) FROM hex_regions(:open)", 2);
    race_regions(bench, "the same, made to go through every row",
                 "SELECT max(+region) FROM hex_regions(:open)", NO_TARGET);
    race_scan(bench, "`sum(hex_distance(q, r, 0, 0))`",
              "SELECT sum(hex_distance(q, r, 0, 0)) FROM cells", "SELECT sum(q + r) FROM cells",
              "sum(q + r)", 1.25);
    race_scan(bench, "packing with `hexmap`", "SELECT hexmap_count(hexmap(q, r, cost)) FROM cells",
              "SELECT count(*) FROM cells", "sum(q + r + cost)", 1.5);
    race_rows(bench, "`count(*)` of `hex_disk`, radius 1000");
}

/* Growth ----------------------------------------------------------------------------------------*/

static void race_sizes(Bench *bench, const char *name, const char *sql, int32_t other_side,
                       double target) {
    if (!is_picked(&bench->report, name)) return;
    Board other = board_open(bench->report.extension, other_side);
    Runner runners[] = {query(&bench->board, sql), query(&other, sql)};
    race(runners, 2);
    board_close(&other);
    const bool other_is_larger = other_side > SIDE;
    if (other_is_larger) check_answer(name, runners[1].answer, runners[0].answer);
    report_at_most(&bench->report, name,
                   runners[other_is_larger].seconds / runners[!other_is_larger].seconds, target);
}

static void count_read(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count, (void)values;
    ++*(int64_t *)sqlite3_user_data(context);
    sqlite3_result_int(context, 1);
}

static void count_table_reads(Bench *bench, const char *name, const char *sql) {
    if (!is_picked(&bench->report, name)) return;
    const Board *board = &bench->board;
    int64_t rows_read = 0;
    sqlite3_create_function(board->db, "count_read", 1, SQLITE_UTF8, &rows_read, count_read, NULL,
                            NULL);
    board_run(board,
              "BEGIN; CREATE TABLE loose AS SELECT * FROM blocked;"
              "CREATE VIEW counted AS SELECT * FROM loose WHERE count_read(q);"
              "CREATE TABLE units AS SELECT q, r FROM cells WHERE q = r OR r = 0 LIMIT 1000");
    check_answer(
        name, board_answer(board, sql),
        board_answer(board, "SELECT count(*) FROM units u, hex_reach(u.q, u.r, 5, :blocked)"));
    report_at_most(&bench->report, name,
                   (double)rows_read / board_answer(board, "SELECT count(*) FROM loose"), 1);
    board_run(board, "ROLLBACK");
}

/* The query counts the cells that it reaches. */
static void weigh_search(Bench *bench, const char *name, const char *sql) {
    if (!is_picked(&bench->report, name)) return;
    const sqlite3_int64 before = sqlite3_memory_used();
    sqlite3_memory_highwater(1);
    const double cells = board_answer(&bench->board, sql);
    report_at_most(&bench->report, name, (double)(sqlite3_memory_highwater(0) - before) / cells,
                   32);
}

static void weigh_value(Bench *bench, const char *name, const char *sql) {
    if (is_picked(&bench->report, name))
        report_at_most(&bench->report, name, board_answer(&bench->board, sql), 2);
}

static void bench_growth(Bench *bench) {
    puts("\n| Growth and size | Measured | At most |\n|---|---|---|");
    race_sizes(bench, "Time of `hex_reach` by name, on a table ten times larger",
               REACH_40("'blocked'"), TENFOLD_SIDE, 1.5);
    race_sizes(bench, "Time for ten times the cells: `hex_reach`",
               "SELECT count(*) FROM hex_reach(0, 0, 9e999, NULL, NULL, :whole)", TENTH_SIDE, 13);
    race_sizes(bench, "Time for ten times the cells: `hex_path`", ROUTE(":whole"), TENTH_SIDE, 13);
    race_sizes(bench, "Time for ten times the cells: `hex_nearest`",
               "SELECT sum(tied) FROM hex_nearest(json_array(json_array(0, 0), json_array(:last,"
               " :last), json_array(:middle, :middle)), 9e999, NULL, NULL, :whole)",
               TENTH_SIDE, 13);
    race_sizes(bench, "Time for ten times the cells: `hex_regions`",
               "SELECT sum(region) FROM hex_regions(:open)", TENTH_SIDE, 13);
    race_sizes(bench, "Time for ten times the cells: `hex_visible`, among sparse pillars",
               "SELECT count(*) FROM hex_visible(0, 0, :middle, :pillars)", TENTH_SIDE, 13);
    count_table_reads(bench, "Reads of an unindexed table for 1,000 units, in a join",
                      "SELECT count(*) FROM units u, hex_reach(u.q, u.r, 5, 'counted')");
    count_table_reads(bench,
                      "Reads of an unindexed table for 1,000 units, in a correlated subquery",
                      "SELECT sum((SELECT count(*) FROM hex_reach(u.q, u.r, 5, 'counted')))"
                      " FROM units u");
    weigh_search(bench, "Bytes a cell held by `hex_reach` on an open board",
                 "SELECT count(*) FROM hex_reach(0, 0, 600)");
    weigh_search(bench, "Bytes a cell held by `hex_nearest` on an open board",
                 "SELECT count(*) FROM hex_nearest('[[0,0],[300,0]]', 500)");
    weigh_value(bench, "Bits an open cell in a hexset",
                "SELECT 8.0 * length(:open) / hexset_count(:open)");
    weigh_value(bench, "Bytes a cell in a hexmap of whole costs",
                "SELECT 1.0 * length(:whole) / hexmap_count(:whole)");
}

int main(int count, char **words) {
    Bench bench = {.report = report_start(count, words)};
    bench.board = board_open(bench.report.extension, SIDE);
    printf("SQLite %s, a board of %d by %d cells\n\n", sqlite3_libversion(), SIDE, SIDE);
    bench_peers(&bench);
    bench_growth(&bench);
    report_end(&bench.report);
    board_close(&bench.board);
    return 0;
}
