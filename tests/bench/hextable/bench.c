/* Filling, size and reading: a hextable against a WITHOUT ROWID table with the same rows.
 * The word "huge" runs huge.c instead. */
#include "../kit/report.h"
#include "../routes/grounds.h"
#include "cliffs.h"
#include "huge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const creations[2] = {
    "CREATE VIRTUAL TABLE packed USING hextable(cost)",
    "CREATE TABLE plain(q INT, r INT, cost REAL, PRIMARY KEY (q, r)) WITHOUT ROWID"};
static const char *const tables[2] = {"packed", "plain"};
static const char rival[] = "a WITHOUT ROWID table";

static void run_on_table(const Board *board, const char *format, int table) {
    char *sql = sqlite3_mprintf(format, tables[table]);
    board_run(board, sql);
    sqlite3_free(sql);
}

static sqlite3_stmt *prepare_on_table(const Board *board, const char *format, int table) {
    char *sql = sqlite3_mprintf(format, tables[table]);
    sqlite3_stmt *statement = board_prepare(board, sql);
    sqlite3_free(sql);
    return statement;
}

/* Filling -------------------------------------------------------------------------------------- */

typedef enum Filling {
    IN_ONE_STATEMENT,
    ROW_BY_ROW,
    SHUFFLED
} Filling;

typedef struct Load {
    const Board *board;
    const double *costs;
    int table;
    Filling filling;
    int32_t side; /* the ground repeats beyond its own */
} Load;

/* Visits each number below `count` once, in no order: it is scrambled until it is below that. */
static int64_t shuffled(int64_t number, int64_t count) {
    uint64_t mask = 1;
    while (mask < (uint64_t)count)
        mask = 2 * mask + 1;
    uint64_t bits = (uint64_t)number;
    do {
        for (int round = 0; round < 3; round++) {
            bits = (bits * 0x9e3779b97f4a7c15U + 1) & mask;
            bits ^= bits >> 9;
        }
    } while (bits >= (uint64_t)count);
    return (int64_t)bits;
}

static void insert_rows(const Load *load) {
    sqlite3_stmt *insert =
        prepare_on_table(load->board, "INSERT INTO %s VALUES (?1, ?2, ?3)", load->table);
    const int64_t count = (int64_t)load->side * load->side;
    for (int64_t i = 0; i < count; i++) {
        const int64_t cell = load->filling == SHUFFLED ? shuffled(i, count) : i;
        const int64_t q = cell / load->side;
        const int64_t r = cell % load->side;
        const double cost = load->costs[q % GROUND_SIDE * GROUND_SIDE + r % GROUND_SIDE];
        if (cost == 0) continue;
        sqlite3_bind_int64(insert, 1, q);
        sqlite3_bind_int64(insert, 2, r);
        sqlite3_bind_double(insert, 3, cost);
        if (sqlite3_step(insert) != SQLITE_DONE) give_up("INSERT", sqlite3_errmsg(load->board->db));
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
}

static double fill_table(void *peer) {
    const Load *load = peer;
    const int64_t changes_before = sqlite3_total_changes64(load->board->db);
    run_on_table(load->board, "DROP TABLE IF EXISTS %s; BEGIN", load->table);
    board_run(load->board, creations[load->table]);
    if (load->filling == IN_ONE_STATEMENT)
        run_on_table(load->board, "INSERT INTO %s SELECT * FROM source", load->table);
    else
        insert_rows(load);
    board_run(load->board, "COMMIT");
    return sqlite3_total_changes64(load->board->db) > changes_before;
}

static double bytes_a_cell(const Board *board) {
    return board_answer(board, "SELECT total(pgsize) / (SELECT count(*) FROM packed) FROM dbstat "
                               "WHERE name GLOB 'packed_*'");
}

static void race_filling(Report *report, const char *name, Load load, double target) {
    if (!is_picked(report, name)) return;
    Load loads[2] = {load, load};
    loads[1].table = 1;
    Runner runners[2] = {{.function = fill_table, .peer = &loads[0]},
                         {.function = fill_table, .peer = &loads[1]}};
    race(runners, 2);
    report_within(report, name, rival, runners, target);
}

/* Reading and editing -------------------------------------------------------------------------- */

static void race_query(Report *report, const Board *board, const char *name, const char *format) {
    if (!is_picked(report, name)) return;
    Runner runners[2] = {{.statement = prepare_on_table(board, format, 0)},
                         {.statement = prepare_on_table(board, format, 1)}};
    race(runners, 2);
    check_answer(name, runners[0].answer, runners[1].answer);
    report_within(report, name, rival, runners, NO_TARGET);
}

static double update_rows(void *peer) {
    const Load *load = peer;
    sqlite3_stmt *update = prepare_on_table(
        load->board, "UPDATE %s SET cost = 5 - cost WHERE q = ?1 AND r = ?2", load->table);
    uint64_t state = 1;
    board_run(load->board, "BEGIN");
    for (int i = 0; i < 10000; i++) {
        sqlite3_bind_int(update, 1, draw(&state, GROUND_SIDE));
        sqlite3_bind_int(update, 2, draw(&state, GROUND_SIDE));
        if (sqlite3_step(update) != SQLITE_DONE) give_up("UPDATE", sqlite3_errmsg(load->board->db));
        sqlite3_reset(update);
    }
    board_run(load->board, "COMMIT");
    return sqlite3_finalize(update);
}

static void race_uses(Report *report, Load load) {
    Load loads[2] = {load, load};
    loads[1].table = 1;
    fill_table(&loads[0]);
    fill_table(&loads[1]);
    race_query(report, load.board, "read: sum of all costs", "SELECT sum(cost) FROM %s");
    race_query(report, load.board, "read: one cell",
               "SELECT total(cost) FROM %s WHERE q = 500 AND r = 500");
    race_query(report, load.board, "read: a join with 30,301 cells",
               "SELECT sum(cost) FROM hex_disk(500, 500, 100) CROSS JOIN %s USING (q, r)");
    race_query(report, load.board, "read: the last cell",
               "SELECT r FROM %s ORDER BY q DESC, r DESC LIMIT 1");
    race_query(report, load.board, "read: min(q)", "SELECT min(q) FROM %s");
    race_query(report, load.board, "read: max(q)", "SELECT max(q) FROM %s");
    const char *name = "edit: 10,000 random cells in a transaction";
    if (!is_picked(report, name)) return;
    Runner runners[2] = {{.function = update_rows, .peer = &loads[0]},
                         {.function = update_rows, .peer = &loads[1]}};
    race(runners, 2);
    report_within(report, name, rival, runners, NO_TARGET);
}

/* Growth and size ------------------------------------------------------------------------------ */

static void report_growth(const Report *report, Load load) {
    if (!is_picked(report, "growth")) return;
    puts("\n| Cells, in random order | Time a row | Bytes a cell |\n|---|---|---|");
    for (; load.side <= 4 * GROUND_SIDE; load.side *= 2) {
        const double start = process_seconds();
        fill_table(&load);
        const double seconds = process_seconds() - start;
        const double cells = board_answer(load.board, "SELECT cells FROM hextable_info('packed')");
        printf("| %.0f | %.0f ns | %.2f |\n", cells, 1e9 * seconds / cells,
               bytes_a_cell(load.board));
    }
}

static void report_sizes(Report *report, Load load) {
    if (!is_picked(report, "size")) return;
    puts("\n| Board | Bytes a cell | Target |\n|---|---|---|");
    for (GroundKind kind = 0; kind < GROUND_KINDS; kind++) {
        double *costs = make_ground(kind);
        load.costs = costs;
        fill_table(&load);
        if (kind == REAL)
            printf("| %s | %.3g | none |\n", ground_name(kind), bytes_a_cell(load.board));
        else
            report_at_most(report, ground_name(kind), bytes_a_cell(load.board), 2);
        free(costs);
    }
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    if (strcmp(report.words, "huge") == 0) return run_huge(&report);
    Board board = board_connect(report.extension, ":memory:");
    double *costs = make_ground(TERRAIN);
    const Load by_row = {&board, costs, 0, ROW_BY_ROW, GROUND_SIDE};
    const Load at_once = {&board, costs, 0, IN_ONE_STATEMENT, GROUND_SIDE};
    const Load in_no_order = {&board, costs, 0, SHUFFLED, GROUND_SIDE / 2};
    fill_table(&(Load){&board, costs, 1, ROW_BY_ROW, GROUND_SIDE});
    board_run(&board, "CREATE TABLE source AS SELECT * FROM plain");

    print_race_header();
    race_filling(&report, "fill: key order, one statement", at_once, 1);
    race_filling(&report, "fill: key order, a statement a row", by_row, 1);
    race_filling(&report, "fill: random order, a quarter of the board", in_no_order, NO_TARGET);
    race_uses(&report, at_once);
    race_cliffs(&report, &board);
    report_growth(&report, in_no_order);
    report_sizes(&report, by_row);
    report_end(&report);
    sqlite3_close(board.db);
    free(costs);
    return 0;
}
