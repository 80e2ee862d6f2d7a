#include "cliffs.h"

#include "../routes/grounds.h"

static double build_index(void *board) {
    board_run(board, "INSERT INTO packed(packed) VALUES ('index')");
    return 1;
}

typedef struct Lowering {
    const Board *board;
    bool is_road;        /* side by side, or else scattered */
    bool in_transaction; /* or else each commits */
} Lowering;

static double lower_costs(void *peer) {
    const Lowering *lowering = peer;
    const Board *board = lowering->board;
    sqlite3_stmt *lower =
        board_prepare(board, "UPDATE packed SET cost = cost / 2 WHERE q = ?1 AND r = ?2");
    uint64_t state = 1;
    if (lowering->in_transaction) board_run(board, "BEGIN");
    for (int32_t tried = 0, lowered = 0; lowered < 150; tried++) {
        sqlite3_bind_int(lower, 1, lowering->is_road ? 300 + tried : draw(&state, GROUND_SIDE));
        sqlite3_bind_int(lower, 2, lowering->is_road ? 500 : draw(&state, GROUND_SIDE));
        if (sqlite3_step(lower) != SQLITE_DONE) give_up("UPDATE", sqlite3_errmsg(board->db));
        sqlite3_reset(lower);
        lowered += sqlite3_changes(board->db);
    }
    sqlite3_finalize(lower);
    if (lowering->in_transaction) board_run(board, "COMMIT");
    return board_answer(board, "SELECT index_state = 'ready' FROM hextable_info('packed')");
}

static void race_lowering(Report *report, const char *name, Lowering lowering) {
    if (!is_picked(report, name)) return;
    board_run(lowering.board, "REPLACE INTO packed SELECT * FROM source");
    Runner runners[2] = {{.function = lower_costs, .peer = &lowering},
                         {.function = build_index, .peer = (void *)lowering.board}};
    race_once(&runners[1], 1);
    race_once(&runners[0], 1);
    check_answer(name, runners[0].answer, 1);
    report_within(report, name, "building the index", runners, 2);
    board_run(lowering.board, "INSERT INTO packed(packed) VALUES ('drop-index')");
}

/* Makes a table of 40 columns and 32 by `length` cells, and gives a scan of them all. */
static sqlite3_stmt *prepare_wide_scan(const Board *board, int length) {
    char *names = sqlite3_mprintf("c0");
    char *values = sqlite3_mprintf("x");
    char *sum = sqlite3_mprintf("c0");
    for (int i = 1; i < 40; i++) {
        names = sqlite3_mprintf("%z, c%d", names, i);
        values = sqlite3_mprintf("%z, x + %d", values, i);
        sum = sqlite3_mprintf("%z + c%d", sum, i);
    }
    char *sql = sqlite3_mprintf(
        "CREATE VIRTUAL TABLE wide%d USING hextable(%z); INSERT INTO wide%d SELECT q, r, %z FROM ("
        "SELECT a.step AS q, b.step AS r, a.step + b.step / 7.0 AS x "
        "FROM hex_line(1, 0, %d, 0) b CROSS JOIN hex_line(0, 0, 31, 0) a)",
        length, names, length, values, length);
    board_run(board, sql);
    sqlite3_free(sql);
    sql = sqlite3_mprintf("SELECT total(%z) FROM wide%d", sum, length);
    sqlite3_stmt *scan = board_prepare(board, sql);
    sqlite3_free(sql);
    return scan;
}

void race_cliffs(Report *report, const Board *board) {
    race_lowering(report, "index: lower 150 scattered costs in a transaction",
                  (Lowering){board, false, true});
    race_lowering(report, "index: lower 150 costs of a road in a transaction",
                  (Lowering){board, true, true});
    race_lowering(report, "index: lower 150 scattered costs, a commit each",
                  (Lowering){board, false, false});
    race_lowering(report, "index: lower 150 costs of a road, a commit each",
                  (Lowering){board, true, false});
    const char *name = "read: 40 columns of 32 by 4,000 cells";
    if (!is_picked(report, name)) return;
    Runner runners[2] = {{.statement = prepare_wide_scan(board, 4000)},
                         {.statement = prepare_wide_scan(board, 400)}};
    race(runners, 2);
    report_within(report, name, "32 by 400", runners, NO_TARGET);
}
