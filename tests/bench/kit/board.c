#include "board.h"

#include "core/base/bits.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void give_up(const char *what, const char *why) {
    (void)fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(1);
}

void board_run(const Board *board, const char *sql) {
    if (sqlite3_exec(board->db, sql, NULL, NULL, NULL) != SQLITE_OK)
        give_up(sql, sqlite3_errmsg(board->db));
}

sqlite3_stmt *board_prepare(const Board *board, const char *sql) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(board->db, sql, -1, &statement, NULL) != SQLITE_OK)
        give_up(sql, sqlite3_errmsg(board->db));
    sqlite3_bind_int(statement, sqlite3_bind_parameter_index(statement, ":last"), board->side - 1);
    sqlite3_bind_int(statement, sqlite3_bind_parameter_index(statement, ":middle"),
                     board->side / 2);
    for (int i = 0; board->packed && i < sqlite3_column_count(board->packed); i++)
        sqlite3_bind_blob(
            statement,
            sqlite3_bind_parameter_index(statement, sqlite3_column_name(board->packed, i)),
            sqlite3_column_blob(board->packed, i), sqlite3_column_bytes(board->packed, i),
            SQLITE_STATIC);
    return statement;
}

double statement_answer(sqlite3_stmt *statement) {
    if (sqlite3_step(statement) != SQLITE_ROW)
        give_up(sqlite3_sql(statement), sqlite3_errmsg(sqlite3_db_handle(statement)));
    const double answer = sqlite3_column_double(statement, 0);
    sqlite3_reset(statement);
    return answer;
}

double board_answer(const Board *board, const char *sql) {
    sqlite3_stmt *statement = board_prepare(board, sql);
    const double answer = statement_answer(statement);
    sqlite3_finalize(statement);
    return answer;
}

/* A cell depends only on its place from the middle, so a larger board holds a smaller one. */
static void fill_cell(Board *board, int32_t q, int32_t r) {
    enum {
        SEED = 20261225
    };
    const int64_t middle = board->side / 2;
    const uint64_t noise = hb_mix((uint64_t)((q - middle) * 100003 + r - middle) + SEED);
    const bool in_a_corner = q + r < 4 || q + r > 2 * board->side - 6;
    if (noise % 4 == 0 && !in_a_corner && (q != middle || r != middle)) return;
    const size_t cell = (size_t)q * (size_t)board->side + (size_t)r;
    board->whole_costs[cell] = (double)(1 + noise / 4 % 4);
    board->real_costs[cell] = 1 + 4 * (double)(noise >> 11) * 0x1p-53;
}

static void real_cost(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const Board *board = sqlite3_user_data(context);
    const int64_t cell =
        sqlite3_value_int64(values[0]) * board->side + sqlite3_value_int64(values[1]);
    sqlite3_result_double(context, board->real_costs[cell]);
}

static void fill_tables(Board *board) {
    board_run(board, "CREATE TABLE blocked(q INT, r INT, PRIMARY KEY (q, r)) WITHOUT ROWID;"
                     "CREATE TABLE cells(q INT, r INT, cost INT, PRIMARY KEY (q, r)) WITHOUT ROWID;"
                     "BEGIN");
    sqlite3_stmt *blocked = board_prepare(board, "INSERT INTO blocked VALUES (?, ?)");
    sqlite3_stmt *open = board_prepare(board, "INSERT INTO cells VALUES (?, ?, ?)");
    for (int32_t cell = 0; cell < board->side * board->side; cell++) {
        fill_cell(board, cell / board->side, cell % board->side);
        sqlite3_stmt *insert = board->whole_costs[cell] > 0 ? open : blocked;
        sqlite3_bind_int(insert, 1, cell / board->side);
        sqlite3_bind_int(insert, 2, cell % board->side);
        if (insert == open) sqlite3_bind_double(insert, 3, board->whole_costs[cell]);
        if (sqlite3_step(insert) != SQLITE_DONE) give_up("insert", sqlite3_errmsg(board->db));
        sqlite3_reset(insert);
    }
    sqlite3_finalize(blocked);
    sqlite3_finalize(open);
    board_run(board, "COMMIT");
}

Board board_connect(const char *extension, const char *path) {
    Board board = {0};
    char *error = NULL;
    if (sqlite3_open(path, &board.db) != SQLITE_OK) give_up(path, sqlite3_errmsg(board.db));
    sqlite3_enable_load_extension(board.db, 1);
    if (sqlite3_load_extension(board.db, extension, NULL, &error) != SQLITE_OK)
        give_up(extension, error);
    return board;
}

Board board_open(const char *extension, int32_t side) {
    const size_t cells = (size_t)side * (size_t)side;
    Board board = board_connect(extension, ":memory:");
    board.side = side;
    board.whole_costs = calloc(cells, sizeof(double));
    board.real_costs = calloc(cells, sizeof(double));
    if (!board.whole_costs || !board.real_costs) give_up("opening a board", "out of memory");
    fill_tables(&board);

    sqlite3_create_function(board.db, "real_cost", 2, SQLITE_UTF8, &board, real_cost, NULL, NULL);
    sqlite3_stmt *packed = board_prepare(
        &board, "SELECT (SELECT hexset(q, r) FROM blocked) AS [:blocked], hexset(q, r) AS [:open],"
                " hex_random_walls(:middle, 0.0005, 1) AS [:pillars],"
                " hexmap(q, r, cost) AS [:whole], hexmap(q, r, real_cost(q, r)) AS [:real]"
                " FROM cells");
    if (sqlite3_step(packed) != SQLITE_ROW) give_up("packing", sqlite3_errmsg(board.db));
    board.packed = packed;
    return board;
}

void board_close(Board *board) {
    sqlite3_finalize(board->packed);
    sqlite3_close(board->db);
    free(board->whole_costs);
    free(board->real_costs);
}
