/* One ground in every form: for the rival, and in a database. */
#ifndef BENCH_WORLD_H
#define BENCH_WORLD_H

#include "../kit/board.h"
#include "astar.h"
#include "grounds.h"

typedef enum Form {
    PACKED,       /* a hexmap in a bound board */
    TABLE,        /* `cells`, a WITHOUT ROWID table */
    HEXTABLE,     /* `plain` */
    INDEXED,      /* `routed`, a hextable with its index */
    INDEXED_FILE, /* the same in a temporary file, behind SQLite's usual 2 MB of cache */
    FORMS
} Form;

typedef struct World {
    GroundKind kind;
    double *costs;
    Astar *astar;
    Board board; /* only its database, and the row that holds the bound board */
    bool has_form[FORMS];
} World;

World world_open(const char *extension, GroundKind kind);
void world_close(World *world);

/* Makes the form if it is not there yet. */
void world_need(World *world, Form form);

#endif
