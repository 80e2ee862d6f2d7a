/* Joining footprints into one building, and seating it on the ground. */
#include "core/packed/reader.h"
#include "core/placing/cut.h"
#include "core/placing/seat.h"
#include "functions/table.h"

/* Adds the footprint and the material that these two arguments give. */
static HbStatus add_cut_args(HbCut *cut, const HbCall *call, int32_t footprint, int32_t material) {
    return hb_cut_add(cut, call->args[footprint].packed, call->args[material].integer);
}

static HbStatus return_cut(HbCall *call, HbCut *cut) {
    HbPacked outline;
    HB_TRY(hb_cut_finish(cut, &outline));
    return hb_return_packed(call, &outline);
}

static HbStatus run_combine_cut(HbCall *call) {
    HbCut cut;
    hb_cut_start(&cut, &call->context);
    HB_TRY(add_cut_args(&cut, call, 0, 1));
    HB_TRY(add_cut_args(&cut, call, 2, 3));
    return return_cut(call, &cut);
}

static HbCut *aggregate_cut(HbCall *call) {
    HbCut *cut = call->state;
    if (!cut->context) hb_cut_start(cut, &call->context);
    return cut;
}

static HbStatus step_combine_cut(HbCall *call) {
    return add_cut_args(aggregate_cut(call), call, 0, 1);
}

static HbStatus finish_combine_cut(HbCall *call) {
    return return_cut(call, aggregate_cut(call));
}

enum {
    CUT_A,
    CUT_LEVEL_A,
    CUT_MATERIAL_A,
    CUT_B,
    CUT_LEVEL_B,
    CUT_MATERIAL_B,
    CUT_AT
};

static HbStatus run_combine_cut_level(HbCall *call) {
    const int64_t at = call->args[CUT_AT].integer;
    HbCut cut;
    hb_cut_start(&cut, &call->context);
    if (call->args[CUT_LEVEL_A].integer == at)
        HB_TRY(add_cut_args(&cut, call, CUT_A, CUT_MATERIAL_A));
    if (call->args[CUT_LEVEL_B].integer == at)
        HB_TRY(add_cut_args(&cut, call, CUT_B, CUT_MATERIAL_B));
    return return_cut(call, &cut);
}

static HbStatus run_shared_marked(HbCall *call) {
    int64_t count = 0;
    HB_TRY(hb_count_shared(&call->context, call->args[0].packed, call->args[1].packed,
                           call->args[2].packed, &count));
    return hb_return_integer(call, count);
}

/* Each policy has a second name, HB_SEAT_POLICIES further on. */
static const char *const seat_policy_names[] = {[HB_SEAT_LOW] = "low",
                                                [HB_SEAT_MEAN] = "mean",
                                                [HB_SEAT_HIGH] = "high",
                                                [HB_SEAT_POLICIES + HB_SEAT_LOW] = "SEAT_LOW",
                                                [HB_SEAT_POLICIES + HB_SEAT_MEAN] = "SEAT_MEAN",
                                                [HB_SEAT_POLICIES + HB_SEAT_HIGH] = "SEAT_HIGH",
                                                NULL};

static HbStatus survey_args(HbCall *call, HbGround *ground) {
    return hb_survey_ground(&call->context, call->args[0].packed, call->args[1].source, ground);
}

static HbStatus run_seat_height(HbCall *call) {
    HbGround ground;
    HB_TRY(survey_args(call, &ground));
    if (!ground.known) return HB_OK;
    return hb_return_real(call, ground.seats[call->args[2].integer % HB_SEAT_POLICIES]);
}

static HbStatus run_seat_residual(HbCall *call) {
    HbGround ground;
    HB_TRY(survey_args(call, &ground));
    if (!ground.known) return HB_OK;
    return hb_return_real(call, hb_seat_residual(&ground, call->args[2].real));
}

typedef struct SeatRows {
    HbItemReader cells;
    double z;
} SeatRows;

static HbStatus next_seat_row(void *state, HbField *row) {
    SeatRows *rows = state;
    HbItem item;
    if (!hb_next_item(&rows->cells, &item)) {
        HB_TRY(rows->cells.strips.status);
        return HB_DONE;
    }
    row[0] = hb_integer_field(item.cell.q);
    row[1] = hb_integer_field(item.cell.r);
    row[2] = hb_real_field(rows->z);
    return HB_OK;
}

static HbStatus run_seat_write(HbCall *call) {
    SeatRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    *rows = (SeatRows){hb_item_reader(&call->context, call->args[0].packed), call->args[1].real};
    return hb_return_rows(call, next_seat_row, rows);
}

#define LEVEL_PARAM(name) HB_INTEGER(name, INT64_MIN, INT64_MAX)
#define SEAT_PARAMS HB_PACKED("footprint", HB_SET), HB_NEARBY("heights", HB_MAP, .column = "height")

static const HbFunction placing_functions[] = {
    {.name = "combine_cut",
     .params = {HB_PACKED("a", HB_SET), HB_MATERIAL("material_a"), HB_PACKED("b", HB_SET),
                HB_MATERIAL("material_b")},
     .result = HB_RESULT_EDGES,
     .help = "One outline around two footprints, with no wall where they touch.",
     .run = run_combine_cut},
    {.name = "combine_cut",
     .params = {HB_PACKED("footprint", HB_SET), HB_MATERIAL("material")},
     .result = HB_RESULT_EDGES,
     .help = "One outline around the footprints of all rows.",
     .run = step_combine_cut,
     .finish = finish_combine_cut,
     .state_size = sizeof(HbCut)},
    {.name = "combine_cut_level",
     .params = {[CUT_A] = HB_PACKED("a", HB_SET),
                [CUT_LEVEL_A] = LEVEL_PARAM("level_a"),
                [CUT_MATERIAL_A] = HB_MATERIAL("material_a"),
                [CUT_B] = HB_PACKED("b", HB_SET),
                [CUT_LEVEL_B] = LEVEL_PARAM("level_b"),
                [CUT_MATERIAL_B] = HB_MATERIAL("material_b"),
                [CUT_AT] = LEVEL_PARAM("at")},
     .result = HB_RESULT_EDGES,
     .help = "One outline around whichever of two footprints are on that level.",
     .run = run_combine_cut_level},
    {.name = "shared_marked",
     .params = {HB_PACKED("a", HB_SET), HB_PACKED("b", HB_SET), HB_PACKED("edges", HB_EDGES)},
     .result = HB_RESULT_INTEGER,
     .help = "How many of the edges part a cell of a from a cell of b.",
     .run = run_shared_marked},
    {.name = "seat_height",
     .params = {SEAT_PARAMS, HB_KEYWORD("policy", seat_policy_names, .optional = true,
                                        .fallback = HB_SEAT_MEAN)},
     .result = HB_RESULT_REAL,
     .help = "The low, mean or high ground under a footprint; NULL if any of it is unknown.",
     .run = run_seat_height,
     .reads_tables = true},
    {.name = "seat_residual",
     .params = {SEAT_PARAMS, HB_FINITE("z")},
     .result = HB_RESULT_REAL,
     .help = "The worst gap between z and the ground under a footprint.",
     .run = run_seat_residual,
     .reads_tables = true},
    {.name = "seat_write",
     .params = {HB_PACKED("footprint", HB_SET), HB_FINITE("z")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "height REAL"},
     .order = "q, r",
     .help = "The footprint's cells at height z, to upsert into a table.",
     .run = run_seat_write},
};

const HbSection hb_placing_section = HB_SECTION(placing_functions);
