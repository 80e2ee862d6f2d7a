/* The minefield robot: making, laying, walking and solving fields. */
#include "bind/call/value.h"
#include "functions/table.h"
#include "minefield/assemble.h"
#include "minefield/lay.h"
#include "minefield/survey.h"
#include "minefield/text.h"
#include "minefield/walk.h"

/* The field is always the first argument. */
static HbStatus arg_minefield(HbCall *call, HbMinefield *field) {
    const HbField text = call->args[0].field;
    return hb_mine_read(&call->context, text.bytes, text.size, field);
}

static const HbMineGrid *arg_mine_grid(const HbCall *call, int32_t index) {
    return &hb_mine_grids[call->args[index].integer];
}

/* The walk that MINE_WALK_PARAMS gives, from argument `first`. */
static HbStatus arg_mine_walk(HbCall *call, int32_t first, HbMineWalk *walk) {
    const HbField commands = call->args[first].given ? call->args[first].field : hb_null_field();
    HbMinefield field;
    HB_TRY(arg_minefield(call, &field));
    return hb_mine_walk_start(&call->context, &field, arg_mine_grid(call, first + 1),
                              commands.bytes, commands.size, walk);
}

static HbStatus arg_difficulty(HbCall *call, int32_t index, double *percentage) {
    const HbField given = call->args[index].field;
    if (given.type == HB_FIELD_TEXT &&
        hb_mine_named_difficulty(given.bytes, given.size, percentage))
        return HB_OK;
    const HbShortText shown = hb_describe_field(given);
    HbField number;
    HB_TRY(hb_numeric_argument(call, index, &number));
    if (number.type != HB_FIELD_INTEGER && number.type != HB_FIELD_REAL)
        return HB_FAIL(&call->context,
                       "difficulty must be 'easy', 'medium', 'hard' or a percentage, got %s",
                       shown.text);
    *percentage = number.type == HB_FIELD_REAL ? number.real : (double)number.integer;
    return HB_OK;
}

static HbStatus return_minefield(HbCall *call, const HbMinefield *field, HbMineGridKind layout) {
    HbBuffer text = {0};
    HB_TRY(hb_mine_write(&call->context, field, layout, &text));
    return hb_return_text(call, &text);
}

static HbStatus run_mine_new(HbCall *call) {
    HbMinefield field;
    HB_TRY(hb_mine_new(&call->context, call->args[0].integer, call->args[1].integer, &field));
    return return_minefield(call, &field, HB_MINE_SQUARE);
}

enum {
    LAY_FIELD,
    LAY_DIFFICULTY,
    LAY_SEED,
    LAY_HOLES,
    LAY_GRID
};

static HbStatus run_mine_lay(HbCall *call) {
    HbMineLaying laying = {.seed = call->args[LAY_SEED].integer,
                           .holes = call->args[LAY_HOLES].real};
    HB_TRY(arg_difficulty(call, LAY_DIFFICULTY, &laying.mines));
    HB_TRY(hb_mine_check_percentage(&call->context, "difficulty", laying.mines));
    HB_TRY(hb_mine_check_percentage(&call->context, "holes", laying.holes));
    HbMinefield field;
    HB_TRY(arg_minefield(call, &field));
    HB_TRY(hb_mine_lay(&call->context, &field, arg_mine_grid(call, LAY_GRID), laying));
    return return_minefield(call, &field, HB_MINE_SQUARE);
}

static HbStatus run_mine_print(HbCall *call) {
    HbMineWalk walk;
    HbMinefield screen;
    HB_TRY(arg_mine_walk(call, 1, &walk));
    HB_TRY(hb_mine_walk_screen(&walk, &screen));
    return return_minefield(call, &screen, walk.grid->kind);
}

static HbStatus run_mine_check(HbCall *call) {
    const HbField key = call->args[1].field;
    const HbMineMove *move = NULL;
    HbMineWalk walk;
    HB_TRY(arg_mine_walk(call, 2, &walk));
    HB_TRY(hb_mine_read_move(&call->context, walk.grid, key.bytes, key.size, &move));
    HB_TRY(hb_mine_walk_finish(&walk));
    if (hb_mine_walk_ended(&walk)) return HB_OK;
    HB_TRY(hb_mine_walk_move(&walk, move));
    return hb_return(call, hb_string_field(hb_mine_meeting_names[walk.met]));
}

static HbStatus next_mine_step(void *state, HbField *row) {
    HbMineWalk *walk = state;
    HB_TRY(hb_mine_walk_step(walk));
    row[0] = hb_integer_field(walk->steps);
    row[1] = hb_text_field(&walk->key, 1);
    row[2] = hb_integer_field(walk->position % walk->field.width);
    row[3] = hb_integer_field(walk->position / walk->field.width);
    row[4] = hb_string_field(hb_mine_meeting_names[walk->met]);
    return HB_OK;
}

static HbStatus run_mine_walk(HbCall *call) {
    HbMineWalk *walk = NULL;
    HB_TRY(HB_NEW(&call->context, walk, 1));
    HB_TRY(arg_mine_walk(call, 1, walk));
    /* Any error comes before the first row. */
    HbMineWalk rehearsal = *walk;
    HB_TRY(hb_mine_walk_finish(&rehearsal));
    HB_TRY(hb_check_cells(&call->context, rehearsal.steps));
    return hb_return_rows(call, next_mine_step, walk);
}

static HbStatus run_mine_outcome(HbCall *call) {
    HbMineWalk walk;
    HB_TRY(arg_mine_walk(call, 1, &walk));
    HB_TRY(hb_mine_walk_finish(&walk));
    return hb_return(call, hb_string_field(hb_mine_outcomes[walk.met]));
}

static HbStatus run_mine_solve(HbCall *call) {
    HbMinefield field;
    HbBuffer keys = {0};
    HB_TRY(arg_minefield(call, &field));
    HB_TRY(hb_mine_solve(&call->context, &field, arg_mine_grid(call, 1), &keys));
    return keys.count == 0 ? HB_OK : hb_return_text(call, &keys);
}

typedef struct MineCellRows {
    HbMinefield field;
    int32_t position;
} MineCellRows;

static HbStatus next_mine_cell(void *state, HbField *row) {
    MineCellRows *rows = state;
    if (rows->position == hb_mine_area(&rows->field)) return HB_DONE;
    row[0] = hb_integer_field(rows->position % rows->field.width);
    row[1] = hb_integer_field(rows->position / rows->field.width);
    row[2] = hb_text_field(&rows->field.tiles[rows->position++], 1);
    return HB_OK;
}

static HbStatus run_mine_cells(HbCall *call) {
    MineCellRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    HB_TRY(arg_minefield(call, &rows->field));
    return hb_return_rows(call, next_mine_cell, rows);
}

static HbStatus run_mine_field(HbCall *call) {
    const HbField tile = call->args[2].field;
    if (tile.size == 0) return HB_OK;
    return hb_mine_assemble_tile(&call->context, call->state, call->args[0].integer,
                                 call->args[1].integer, tile.bytes, tile.size);
}

static HbStatus finish_mine_field(HbCall *call) {
    const HbMineAssembly *assembly = call->state;
    if (assembly->height == 0) return HB_OK;
    HbMinefield field;
    HB_TRY(hb_mine_assembled(&call->context, assembly, &field));
    return return_minefield(call, &field, HB_MINE_SQUARE);
}

#define MINE_GRID_PARAM HB_KEYWORD("grid", hb_mine_grid_names, .optional = true)
#define MINE_WALK_PARAMS HB_TEXT("commands", .optional = true), MINE_GRID_PARAM

static const HbFunction mine_functions[] = {
    {.name = "mine_new",
     .params = {HB_INTEGER("width", 1, INT64_MAX), HB_INTEGER("height", 1, INT64_MAX)},
     .result = HB_RESULT_TEXT,
     .help =
         "A walled field of safe ground, with the robot at bottom left and an exit at top right.",
     .run = run_mine_new},
    {.name = "mine_lay",
     .params = {[LAY_FIELD] = HB_TEXT("field"),
                [LAY_DIFFICULTY] = HB_ANY("difficulty"),
                [LAY_SEED] = HB_INTEGER("seed", INT64_MIN, INT64_MAX),
                [LAY_HOLES] = HB_REAL("holes", 0, 100, .optional = true),
                [LAY_GRID] = MINE_GRID_PARAM},
     .result = HB_RESULT_TEXT,
     .help = "The field with mines and holes laid anew around a safe route.",
     .run = run_mine_lay},
    {.name = "mine_print",
     .params = {HB_TEXT("field"), MINE_WALK_PARAMS},
     .result = HB_RESULT_TEXT,
     .help = "What the player sees after the commands.",
     .run = run_mine_print},
    {.name = "mine_check",
     .params = {HB_TEXT("field"), HB_TEXT("move"), MINE_WALK_PARAMS},
     .result = HB_RESULT_TEXT,
     .help = "What one more move would meet: wall, mine, hole, open or exit.",
     .run = run_mine_check},
    {.name = "mine_walk",
     .params = {HB_TEXT("field"), MINE_WALK_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"step INTEGER", "command TEXT", "x INTEGER", "y INTEGER", "result TEXT"},
     .order = "step",
     .help = "Each move of the robot: where it left it, and what it met.",
     .run = run_mine_walk},
    {.name = "mine_outcome",
     .params = {HB_TEXT("field"), MINE_WALK_PARAMS},
     .result = HB_RESULT_TEXT,
     .help = "A sentence on what became of the robot.",
     .run = run_mine_outcome},
    {.name = "mine_solve",
     .params = {HB_TEXT("field"), MINE_GRID_PARAM},
     .result = HB_RESULT_TEXT,
     .help = "The fewest commands that lead safely out; NULL if none do.",
     .run = run_mine_solve},
    {.name = "mine_cells",
     .params = {HB_TEXT("field")},
     .result = HB_RESULT_ROWS,
     .columns = {"x INTEGER", "y INTEGER", "tile TEXT"},
     .order = "y, x",
     .help = "The field's tiles, row by row.",
     .run = run_mine_cells},
    {.name = "mine_field",
     .params = {HB_INTEGER("x", 0, INT64_MAX), HB_INTEGER("y", 0, INT64_MAX), HB_TEXT("tile")},
     .result = HB_RESULT_TEXT,
     .help = "The field that has these tiles, with spaces in the gaps.",
     .run = run_mine_field,
     .finish = finish_mine_field,
     .state_size = sizeof(HbMineAssembly)},
};

const HbSection hb_mine_section = HB_SECTION(mine_functions);
