/* What each rule costs a search. Usage: bench EXTENSION SHELL [WORDS], where WORDS
 * picks the rows whose names contain them. */
#include "../kit/report.h"

#include <stdio.h>

enum {
    SIDE = 1000,
    SQL_SIZE = 600
};

typedef struct Bench {
    Report report;
    Board board;
} Bench;

/* Made once, so that no row times the packing of its rules. */
static const char rule_tables[] =
    "CREATE TABLE farthest(source_q, source_r, steps);"
    "CREATE TABLE zones AS SELECT hexset(q, r) AS cells FROM hex_parallelogram(0, 0, 1000, 1000)"
    " WHERE hex_random(q, r, 1) < 0.05;"
    "CREATE TABLE portals AS SELECT q, r, r AS to_q, q AS to_r, 400 AS cost FROM cells"
    " WHERE hex_random(q, r, 2) < 0.001;"
    "CREATE TABLE tunnels AS SELECT q, r, q + 20 AS to_q, r + 20 AS to_r, 30 AS cost FROM portals;"
    "CREATE TABLE towns AS SELECT hexset(q, r) AS cells FROM cells WHERE hex_random(q, r, 4) < "
    "2e-5;"
    "CREATE TABLE crowd AS SELECT hexset(q, r) AS cells FROM (SELECT q, r FROM cells"
    " ORDER BY hex_random(q, r, 6) LIMIT 10000);"
    "CREATE TABLE hamlets AS SELECT hexset(q, r) AS cells FROM hex_reach(500, 500, 60, 'blocked')"
    " WHERE hex_random(q, r, 5) < 0.002";

static const struct {
    const char *name, *keys;
} rules[] = {{"stops", "'stops', (SELECT cells FROM zones)"},
             {"links", "'links', 'portals'"},
             {"a wrap", "'wrap_cols', 1000, 'wrap_rows', 1000"},
             {"per_turn", "'per_turn', 5"}};

static Runner query(const Bench *bench, const char *sql) {
    return (Runner){.statement = board_prepare(&bench->board, sql)};
}

/* Both queries count their rows, and the row compares the time for a million of them. */
static void race_for_each_row(Bench *bench, const char *name, const char *sql, const char *plain,
                              double target) {
    if (!is_picked(&bench->report, name)) return;
    Runner runners[] = {query(bench, sql), query(bench, plain)};
    race(runners, 2);
    for (int32_t i = 0; i < 2; i++)
        runners[i].seconds *= 1e6 / runners[i].answer;
    report_within(&bench->report, name, "no such rule", runners, target);
}

static void bench_rules_on(Bench *bench, const char *ground, const char *keys, const char *steps) {
    char name[100];
    char sql[SQL_SIZE];
    char plain[SQL_SIZE];
    static const char reach[] = "SELECT count(*) FROM hex_reach%s(:middle, :middle, %s%s,"
                                " hex_board(%s%s%s))";
    (void)snprintf(plain, sizeof plain, reach, "", "", steps, keys, "", "");
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        (void)snprintf(name, sizeof name, "`hex_reach` %s, with %s", ground, rules[i].name);
        (void)snprintf(sql, sizeof sql, reach, "", "", steps, keys, ", ", rules[i].keys);
        race_for_each_row(bench, name, sql, plain, 3);
    }
    (void)snprintf(name, sizeof name, "`hex_reach_facing` %s", ground);
    (void)snprintf(sql, sizeof sql, reach, "_facing", "0, ", steps, keys, "", "");
    race_for_each_row(bench, name, sql, plain, 3);
}

#define NEAREST(keys)                                                                              \
    "SELECT count(*) FROM hex_nearest((SELECT cells FROM towns), 9e999,"                           \
    " hex_board('costs', :whole" keys "))"

static void bench_rules(Bench *bench) {
    puts("Times for a million rows\n");
    print_race_header();
    bench_rules_on(bench, "among blocked cells", "'blocked', :blocked", "200");
    bench_rules_on(bench, "on whole costs", "'costs', :whole", "1000");
    bench_rules_on(bench, "on real costs", "'costs', :real", "1500");
    race_for_each_row(bench, "`hex_nearest` on whole costs, with stops",
                      NEAREST(", 'stops', (SELECT cells FROM zones)"), NEAREST(""), 3);
    race_for_each_row(bench, "`hex_nearest` on whole costs, with per_turn",
                      NEAREST(", 'per_turn', 5"), NEAREST(""), 3);
}

/* The two queries have the same answer. */
static void race_searches(Bench *bench, const char *name, const char *sql, const char *rival,
                          const char *rival_sql, double target) {
    if (!is_picked(&bench->report, name)) return;
    Runner runners[] = {query(bench, sql), query(bench, rival_sql)};
    race(runners, 2);
    check_answer(name, runners[0].answer, runners[1].answer);
    report_within(&bench->report, name, rival, runners, target);
}

static void race_matrix(Bench *bench, const char *name, const char *places, const char *board) {
    if (!is_picked(&bench->report, name)) return;
    char sql[SQL_SIZE];
    char rival[SQL_SIZE];
    (void)snprintf(sql, sizeof sql,
                   "INSERT INTO farthest SELECT source_q, source_r, max(cost)"
                   " FROM %s p, hex_matrix(p.cells, p.cells, NULL, %s) GROUP BY 1, 2",
                   places, board);
    sqlite3_stmt *statement = board_prepare(&bench->board, sql);
    if (sqlite3_step(statement) != SQLITE_DONE) give_up(sql, sqlite3_errmsg(bench->board.db));
    sqlite3_finalize(statement);
    (void)snprintf(sql, sizeof sql,
                   "SELECT count(*) FROM %s p, hex_matrix(p.cells, p.cells, NULL, %s)", places,
                   board);
    (void)snprintf(
        rival, sizeof rival,
        "SELECT count(*) FROM farthest f, hex_reach(f.source_q, f.source_r, f.steps, %s)", board);
    Runner runners[] = {query(bench, sql), query(bench, rival)};
    race(runners, 2);
    board_run(&bench->board, "DELETE FROM farthest");
    report_within(&bench->report, name, "`hex_reach` from each, to its farthest target", runners,
                  1);
}

#define PLAIN_ROUTE "SELECT max(cost) FROM hex_path(0, 0, :middle, :middle, NULL, NULL, :whole)"

static void write_route_with_rule(char sql[SQL_SIZE], const char *keys) {
    (void)snprintf(
        sql, SQL_SIZE,
        "SELECT max(cost) FROM hex_path(0, 0, :middle, :middle, hex_board('costs', :whole, %s))",
        keys);
}

static void race_route_with_rule(Bench *bench, const char *rule, const char *keys) {
    char name[100];
    char sql[SQL_SIZE];
    (void)snprintf(name, sizeof name, "`hex_path` from corner to middle, with %s", rule);
    write_route_with_rule(sql, keys);
    if (!is_picked(&bench->report, name)) return;
    Runner runners[] = {query(bench, sql), query(bench, PLAIN_ROUTE)};
    race(runners, 2);
    report_within(&bench->report, name, "no board and no such rule", runners, 3);
}

static void set_cell_limit(const Bench *bench, double cells) {
    char sql[SQL_SIZE];
    (void)snprintf(sql, sizeof sql, "SELECT hex_limit(%.0f)", cells);
    board_run(&bench->board, sql);
}

/* The cells that a search settles count against hex_limit. So this finds the lowest limit that the
 * query passes, to one part in 200. */
static double cells_settled_by(const Bench *bench, const char *sql) {
    const double usual = board_answer(&bench->board, "SELECT hex_limit()");
    double too_few = 0;
    double enough = SIDE * SIDE;
    while (enough - too_few > enough / 200) {
        const double cells = (too_few + enough) / 2;
        set_cell_limit(bench, cells);
        sqlite3_stmt *statement = board_prepare(&bench->board, sql);
        *(sqlite3_step(statement) == SQLITE_ROW ? &enough : &too_few) = cells;
        sqlite3_finalize(statement);
    }
    set_cell_limit(bench, usual);
    if (enough == SIDE * SIDE) give_up(sql, "it passes no limit up to the size of the board");
    return enough;
}

/* The same routes, with each whole call's time shared among the cells that it settles. */
static void race_route_for_each_cell(Bench *bench, const char *rule, const char *keys) {
    char name[100];
    char rival[100];
    char sql[SQL_SIZE];
    (void)snprintf(name, sizeof name, "`hex_path` for a million cells settled, with %s", rule);
    write_route_with_rule(sql, keys);
    if (!is_picked(&bench->report, name)) return;
    const double cells[] = {cells_settled_by(bench, sql), cells_settled_by(bench, PLAIN_ROUTE)};
    Runner runners[] = {query(bench, sql), query(bench, PLAIN_ROUTE)};
    race(runners, 2);
    for (int32_t i = 0; i < 2; i++)
        runners[i].seconds *= 1e6 / cells[i];
    (void)snprintf(rival, sizeof rival, "no board, which settles %.0f cells to its %.0f", cells[1],
                   cells[0]);
    report_within(&bench->report, name, rival, runners, 3);
}

static void bench_goals(Bench *bench) {
    /* A portal leads no nearer to the middle, so a route's estimate leaves it out. */
    static const char tunnels[] = "'links', 'tunnels'";
    puts("\nGoals\n");
    print_race_header();
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        race_route_with_rule(bench, rules[i].name, rules[i].keys);
    race_route_with_rule(bench, "links that shorten it", tunnels);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        race_route_for_each_cell(bench, rules[i].name, rules[i].keys);
    race_route_for_each_cell(bench, "links that shorten it", tunnels);
    race_matrix(bench, "`hex_matrix` of towns all over the board", "towns",
                "hex_board('costs', :whole)");
    race_matrix(bench, "`hex_matrix` of hamlets within 60 steps", "hamlets",
                "hex_board('costs', :whole)");
    race_matrix(bench, "`hex_matrix` of those hamlets, with per_turn", "hamlets",
                "hex_board('costs', :whole, 'per_turn', 5)");
    race_matrix(bench, "`hex_matrix` of those hamlets, on an endless board", "hamlets",
                "hex_board('blocked', :blocked)");
    race_searches(
        bench, "`hex_path_to` a ring 100 steps away",
        "SELECT max(cost) FROM hex_path_to(:middle, :middle,"
        " hex_ring(:middle, :middle, 100), hex_board('costs', :whole))",
        "`hex_reach` of the whole board",
        "SELECT min(cost) FROM hex_reach(:middle, :middle, 9e999, hex_board('costs', :whole))"
        " WHERE hex_distance(q, r, :middle, :middle) = 100",
        0.25);
}

#define CROWD "(SELECT cells FROM crowd)"
#define MIDDLE "json_array(json_array(:middle, :middle))"
#define COUNT_MATRIX(sources, targets)                                                             \
    "SELECT count(*) FROM hex_matrix(" sources ", " targets ", NULL, hex_board('costs', :whole))"
#define WHOLE_REACH(keys)                                                                          \
    "SELECT count(*) FROM hex_reach(:middle, :middle, 9e999, hex_board('costs', :real" keys "))"

static void bench_whole_board(Bench *bench) {
    race_searches(bench, "`hex_matrix` from 10,000 sources to one target",
                  COUNT_MATRIX(CROWD, MIDDLE), "the other way round", COUNT_MATRIX(MIDDLE, CROWD),
                  3);
    race_searches(bench, "`hex_reach` of the whole board, with 24 directions",
                  WHOLE_REACH(", 'directions', 24"), "6 directions", WHOLE_REACH(""), 8);
}

int main(int count, char **words) {
    Bench bench = {.report = report_start(count, words)};
    bench.board = board_open(bench.report.extension, SIDE);
    board_run(&bench.board, rule_tables);
    printf("SQLite %s, a board of %d by %d cells\n\n", sqlite3_libversion(), SIDE, SIDE);
    bench_rules(&bench);
    bench_goals(&bench);
    bench_whole_board(&bench);
    report_end(&bench.report);
    board_close(&bench.board);
    return 0;
}
