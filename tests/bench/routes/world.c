#include "world.h"

#include <stdlib.h>

World world_open(const char *extension, GroundKind kind) {
    World world = {.kind = kind, .costs = make_ground(kind), .has_form[TABLE] = true};
    world.astar = astar_open(world.costs);
    world.board = board_connect(extension, ":memory:");
    board_run(
        &world.board,
        "CREATE TABLE cells(q INT, r INT, cost REAL, PRIMARY KEY (q, r)) WITHOUT ROWID; BEGIN");
    sqlite3_stmt *insert = board_prepare(&world.board, "INSERT INTO cells VALUES (?, ?, ?)");
    for (int32_t cell = 0; cell < GROUND_CELLS; cell++) {
        if (world.costs[cell] == 0) continue;
        sqlite3_bind_int(insert, 1, cell / GROUND_SIDE);
        sqlite3_bind_int(insert, 2, cell % GROUND_SIDE);
        sqlite3_bind_double(insert, 3, world.costs[cell]);
        if (sqlite3_step(insert) != SQLITE_DONE) give_up("insert", sqlite3_errmsg(world.board.db));
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    board_run(&world.board, "COMMIT");
    return world;
}

void world_close(World *world) {
    board_close(&world->board);
    astar_close(world->astar);
    free(world->costs);
}

void world_need(World *world, Form form) {
    static const char *const scripts[FORMS] = {
        [HEXTABLE] = "CREATE VIRTUAL TABLE plain USING hextable(cost);"
                     "INSERT INTO plain(q, r, cost) SELECT * FROM cells",
        [INDEXED] = "CREATE VIRTUAL TABLE routed USING hextable(cost);"
                    "INSERT INTO routed(q, r, cost) SELECT * FROM cells;"
                    "INSERT INTO routed(routed) VALUES ('index')",
        [INDEXED_FILE] = "ATTACH '' AS file; CREATE VIRTUAL TABLE file.filed USING hextable(cost);"
                         "INSERT INTO filed(q, r, cost) SELECT * FROM cells;"
                         "INSERT INTO filed(filed) VALUES ('index')"};
    if (world->has_form[form]) return;
    world->has_form[form] = true;
    if (form != PACKED) {
        board_run(&world->board, scripts[form]);
        return;
    }
    sqlite3_stmt *packed =
        board_prepare(&world->board, "SELECT hex_board('costs', hexmap(q, r, cost)) AS [:packed],"
                                     " hexmap(q, r, cost) AS [:map] FROM cells");
    if (sqlite3_step(packed) != SQLITE_ROW) give_up("packing", sqlite3_errmsg(world->board.db));
    world->board.packed = packed;
}
