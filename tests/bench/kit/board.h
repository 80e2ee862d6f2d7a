/* A seeded square board in a database of its own, with hexboard loaded. */
#ifndef BENCH_BOARD_H
#define BENCH_BOARD_H

#include <sqlite3.h>
#include <stdint.h>

/* Tables: blocked(q, r), a quarter of the cells, and for the rest cells(q, r, cost), from 1 to 4.
 * Statements may use :last and :middle, two coordinates, and these bound values: the hexsets
 * :blocked, :open and :pillars (sparse, about the origin), and the hexmaps :whole and :real (costs
 * from 1 to 5). */
typedef struct Board {
    sqlite3 *db;
    int32_t side;
    double *whole_costs, *real_costs; /* by q * side + r; 0 where blocked */
    sqlite3_stmt *packed;
} Board;

/* A database with hexboard loaded, and none of those tables or values. */
Board board_connect(const char *extension, const char *path);

Board board_open(const char *extension, int32_t side);
void board_close(Board *board);

/* These end the program if the SQL fails. */
sqlite3_stmt *board_prepare(const Board *board, const char *sql);
void board_run(const Board *board, const char *sql);

/* Runs a statement of one row, and gives its first column. */
double statement_answer(sqlite3_stmt *statement);
double board_answer(const Board *board, const char *sql);

_Noreturn void give_up(const char *what, const char *why);

#endif
