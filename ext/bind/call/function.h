/* One row of the function table. Registration, argument checks, error text, hidden columns and
 * hex_functions all come from it. */
#ifndef HB_BIND_FUNCTION_H
#define HB_BIND_FUNCTION_H

#include "core/grid/plane.h"
#include "core/packed/packed.h"

#include <float.h>
#include <math.h>

enum {
    HB_MAX_PARAMS = 9,
    HB_MAX_COLUMNS = 11
};

typedef enum HbParamType {
    HB_PARAM_INTEGER, /* .integer, from min to max */
    HB_PARAM_WRAPPED, /* .integer, any whole number brought into 0 to max */
    HB_PARAM_BOOLEAN, /* .integer, 0 or 1 */
    HB_PARAM_CELL_ID, /* .integer, the id of a cell in range */
    HB_PARAM_REAL,    /* .real, from low to high */
    HB_PARAM_KEYWORD, /* .integer, its index in `keywords` */
    HB_PARAM_TEXT,    /* .field, as text: a number is spelt out, and a BLOB is read as UTF-8 */
    HB_PARAM_BLOB,    /* .field */
    HB_PARAM_ANY,     /* .field, as given */
    HB_PARAM_PACKED,  /* .packed, read whole; NULL if left out */
    HB_PARAM_NEARBY,  /* .source, for a view; NULL if left out */
    HB_PARAM_BOARD,   /* read it with functions/board.h */
    HB_PARAM_LINKS    /* only as a key of a board */
} HbParamType;

static inline bool hb_takes_integer(HbParamType type) {
    return type == HB_PARAM_INTEGER || type == HB_PARAM_WRAPPED || type == HB_PARAM_BOOLEAN ||
           type == HB_PARAM_CELL_ID;
}

static inline bool hb_takes_number(HbParamType type) {
    return hb_takes_integer(type) || type == HB_PARAM_REAL;
}

/* A set, map, edges or exits. */
static inline bool hb_takes_cells(HbParamType type) {
    return type == HB_PARAM_PACKED || type == HB_PARAM_NEARBY;
}

typedef struct HbParam {
    const char *name;
    HbParamType type;
    bool optional;
    bool nullable; /* must be written, but a NULL reaches the function as if it were optional */
    int64_t min, max;
    double low, high;
    double fallback;             /* the default of an optional number or keyword index */
    const char *const *keywords; /* ended by NULL */
    HbKind kind;
    const char *column;  /* the column that holds a named map's values, if not "value" */
    bool or_geogrid;     /* a geogrid may stand for the REAL, and sets .projection too */
    bool above_low;      /* `low` itself is refused */
    bool or_board;       /* a board may stand for this argument and all that follow it */
    bool or_map;         /* a packed or JSON map may stand for the set: see .packed->kind */
    bool or_edges;       /* so may packed edges */
    bool cells_only;     /* a named table with a `dir` column is an error */
    bool never_negative; /* of a map: a lookup may not give less than 0 */
    bool by_cell;        /* of links: a table of them is read only where it is asked for */
    bool wrap_only;      /* of a board: none of its tables is read */
} HbParam;

static inline bool hb_is_read_nearby(const HbParam *param) {
    return param->type == HB_PARAM_NEARBY || param->by_cell;
}

/* More fields may follow the last argument: HB_COORD("cq", .optional = true). */
/* clang-format off */
#define HB_INTEGER(name_, min_, ...) {.name = (name_), .type = HB_PARAM_INTEGER, .min = (min_), .max = __VA_ARGS__}
#define HB_COORD(...) {.type = HB_PARAM_INTEGER, .min = -HB_COORD_MAX, .max = HB_COORD_MAX, .name = __VA_ARGS__}
#define HB_DIR(...) {.type = HB_PARAM_INTEGER, .max = HB_DIRS - 1, .name = __VA_ARGS__}
#define HB_MATERIAL(...) {.type = HB_PARAM_INTEGER, .max = HB_MATERIAL_MAX, .fallback = 1, .name = __VA_ARGS__}
#define HB_WRAPPED(name_, ...) {.name = (name_), .type = HB_PARAM_WRAPPED, .max = -1 + __VA_ARGS__} /* NOLINT(bugprone-macro-parentheses) */
#define HB_BOOLEAN(...) {.type = HB_PARAM_BOOLEAN, .name = __VA_ARGS__}
#define HB_CELL_ID(...) {.type = HB_PARAM_CELL_ID, .name = __VA_ARGS__}
#define HB_REAL(name_, low_, ...) {.name = (name_), .type = HB_PARAM_REAL, .low = (low_), .high = __VA_ARGS__}
#define HB_FINITE(...) {.type = HB_PARAM_REAL, .low = -DBL_MAX, .high = DBL_MAX, .name = __VA_ARGS__}
#define HB_KEYWORD(name_, ...) {.name = (name_), .type = HB_PARAM_KEYWORD, .keywords = __VA_ARGS__}
#define HB_TEXT(...) {.type = HB_PARAM_TEXT, .name = __VA_ARGS__}
#define HB_BLOB(...) {.type = HB_PARAM_BLOB, .name = __VA_ARGS__}
#define HB_ANY(...) {.type = HB_PARAM_ANY, .name = __VA_ARGS__}
#define HB_PACKED(name_, ...) {.name = (name_), .type = HB_PARAM_PACKED, .kind = __VA_ARGS__}
#define HB_NEARBY(name_, ...) {.name = (name_), .type = HB_PARAM_NEARBY, .kind = __VA_ARGS__}
#define HB_BOARD(...) {.type = HB_PARAM_BOARD, .name = __VA_ARGS__}

/* An optional side or geogrid, bounded so that no point overflows or loses its digits. */
#define HB_SIZE_PARAM HB_REAL("size", 1e-100, 1e100, .optional = true, .fallback = 1, .or_geogrid = true)
/* The optional `size, orientation` pair; read it with hb_arg_plane. */
#define HB_PLANE_PARAMS HB_SIZE_PARAM, HB_KEYWORD("orientation", hb_orientation_names, .optional = true)
/* clang-format on */

typedef enum HbResultKind {
    /* In an expression only. */
    HB_RESULT_INTEGER,
    HB_RESULT_BOOLEAN,
    HB_RESULT_REAL,
    HB_RESULT_TEXT,
    HB_RESULT_JSON, /* text that SQLite's JSON functions nest as JSON */
    HB_RESULT_BLOB,
    HB_RESULT_MAP,
    HB_RESULT_EXITS,
    /* In an expression and in FROM, unless the function is an aggregate. */
    HB_RESULT_CELL,
    HB_RESULT_SET,
    HB_RESULT_EDGES,
    /* In FROM only. */
    HB_RESULT_ROWS
} HbResultKind;

typedef struct HbCall HbCall;
struct sqlite3_context;
struct sqlite3_value;

typedef struct HbFunction {
    const char *name;
    const char *alias; /* a second spelling */
    HbParam params[HB_MAX_PARAMS];
    HbResultKind result;
    const char *columns[HB_MAX_COLUMNS]; /* of rows, each as declared: "q INTEGER", "p JSON TEXT" */
    const char *order;                   /* the columns that rows ascend by: "q, r" */
    bool can_group; /* can order them by the last column before those, as call->grouping asks */
    const char *help;

    /* Runs with checked arguments, and not at all if a required one is NULL. In an aggregate it
     * takes one row, and `finish` gives the result. */
    HbStatus (*run)(HbCall *call);
    HbStatus (*finish)(HbCall *call);
    size_t state_size; /* of an aggregate's `call->state`, which starts zeroed */

    /* Called by SQLite in place of hb_scalar_call, to which it passes all but the plainest calls.
     */
    void (*shortcut)(struct sqlite3_context *sql, int count, struct sqlite3_value **values);

    bool reads_tables; /* takes table names in an expression too, so is not deterministic */
    bool direct_only;  /* has a side effect, so views and triggers may not call it */
    /* Takes any number of arguments, which it reads with hb_raw_argument. This is its signature. */
    const char *variadic;
} HbFunction;

/* A section of the table. A name may have several rows, if their argument counts differ. */
typedef struct HbSection {
    const HbFunction *functions;
    size_t count;
} HbSection;

#define HB_SECTION(functions)                                                                      \
    { functions, HB_COUNT_OF(functions) }

#endif
