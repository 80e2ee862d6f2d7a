/* Packing, unpacking and combining sets, maps, edges and exits. */
#include "bind/call/item_row.h"
#include "core/packed/algebra.h"
#include "core/packed/builder.h"
#include "core/packed/place.h"
#include "core/shapes/grow.h"
#include "functions/table.h"

/* An aggregate's builder, started on first use. */
static HbBuilder *aggregate_builder(HbCall *call) {
    HbBuilder *builder = call->state;
    if (builder->in_order.context) return builder;
    const HbResultKind result = call->function->result;
    hb_builder_start(builder, &call->context,
                     result == HB_RESULT_SET     ? HB_SET
                     : result == HB_RESULT_MAP   ? HB_MAP
                     : result == HB_RESULT_EDGES ? HB_EDGES
                                                 : HB_EXITS);
    return builder;
}

static HbStatus step_pack(HbCall *call) {
    HbBuilder *builder = aggregate_builder(call);
    const HbItem item = hb_args_item(builder->in_order.kind, call->args);
    return hb_add_item(builder, item.cell, item.dir, item.value);
}

static HbStatus step_unite(HbCall *call) {
    return hb_add_packed(aggregate_builder(call), call->args[0].packed);
}

static HbStatus return_built(HbCall *call, HbBuilder *builder) {
    HbPacked packed;
    HB_TRY(hb_builder_finish(builder, &packed));
    return hb_return_packed(call, &packed);
}

static HbStatus finish_pack(HbCall *call) {
    return return_built(call, aggregate_builder(call));
}

/* In an expression the value is packed anew, which checks all of it. */
static HbStatus run_each(HbCall *call) {
    const HbPacked *packed = call->args[0].packed;
    if (call->in_from) return hb_return_packed(call, packed);
    HbBuilder builder;
    hb_builder_start(&builder, &call->context, packed->kind);
    HB_TRY(hb_add_packed(&builder, packed));
    return return_built(call, &builder);
}

static HbStatus run_count(HbCall *call) {
    return hb_return_integer(call, call->args[0].packed->count);
}

static HbStatus run_get(HbCall *call) {
    const HbPacked *packed = call->args[0].packed;
    const int32_t dir = packed->kind == HB_EDGES ? (int32_t)call->args[3].integer : 0;
    const HbEdge item = hb_edge(hb_arg_cell(call, 1), dir);
    const int32_t start = hb_strip_start(item.cell.r);
    HbStrip strips[HB_DIRS];
    HB_TRY(hb_find_strips(&call->context, packed, &(HbBookmark){0}, (int32_t)item.cell.q, start,
                          strips));
    const int32_t bit = (int32_t)item.cell.r - start;
    const bool found = strips[item.dir].bits >> bit & 1;
    if (packed->kind == HB_SET) return hb_return_integer(call, found);
    if (!found) return HB_OK;
    const double value = hb_strip_value(&strips[item.dir], bit);
    return packed->kind == HB_MAP ? hb_return_real(call, value)
                                  : hb_return_integer(call, (int64_t)value);
}

static HbStatus return_union(HbCall *call, const HbPacked *a, const HbPacked *b) {
    HbPacked result;
    HB_TRY(hb_union(&call->context, a, b, hb_kind_repeat(a->kind), &result));
    return hb_return_packed(call, &result);
}

static HbStatus return_except(HbCall *call, const HbPacked *a, const HbPacked *b) {
    HbPacked result;
    HB_TRY(hb_except(&call->context, a, b, &result));
    return hb_return_packed(call, &result);
}

static HbStatus run_hexset_set(HbCall *call) {
    HbBuilder builder;
    HbPacked cell;
    hb_builder_start(&builder, &call->context, HB_SET);
    HB_TRY(hb_add_cell(&builder, hb_arg_cell(call, 1)));
    HB_TRY(hb_builder_finish(&builder, &cell));
    return (call->args[3].integer ? return_union : return_except)(call, call->args[0].packed,
                                                                  &cell);
}

static HbStatus run_union(HbCall *call) {
    return return_union(call, call->args[0].packed, call->args[1].packed);
}

static HbStatus run_except(HbCall *call) {
    return return_except(call, call->args[0].packed, call->args[1].packed);
}

static HbStatus run_hexset_intersect(HbCall *call) {
    HbPacked result;
    HB_TRY(hb_intersect(&call->context, call->args[0].packed, call->args[1].packed, &result));
    return hb_return_packed(call, &result);
}

static HbStatus run_hexset_grow(HbCall *call) {
    HbPacked result;
    HB_TRY(hb_grow_set(&call->context, call->args[0].packed, call->args[1].integer, &result));
    return hb_return_packed(call, &result);
}

/* What PLACEMENT_PARAMS gives, from argument `first`. */
static HbPlacement arg_placement(const HbCall *call, int32_t first) {
    return (HbPlacement){.move = hb_arg_cell(call, first),
                         .turns = (int32_t)call->args[first + 2].integer,
                         .mirror = call->args[first + 3].integer != 0};
}

static HbStatus run_place(HbCall *call) {
    HbPacked result;
    HB_TRY(hb_place(&call->context, call->args[0].packed, arg_placement(call, 1), &result));
    return hb_return_packed(call, &result);
}

#define PACKS_WITH(step) .run = (step), .finish = finish_pack, .state_size = sizeof(HbBuilder)
#define PLACEMENT_PARAMS                                                                           \
    HB_COORD("q"), HB_COORD("r"), HB_WRAPPED("turns", 6, .optional = true),                        \
        HB_BOOLEAN("mirror", .optional = true)

static const HbFunction packed_functions[] = {
    {.name = "hexset",
     .params = {HB_COORD("q"), HB_COORD("r")},
     .result = HB_RESULT_SET,
     .help = "Packs cells, in any order.",
     PACKS_WITH(step_pack)},
    {.name = "hexmap",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_FINITE("value")},
     .result = HB_RESULT_MAP,
     .help = "Packs cells with a number each.",
     PACKS_WITH(step_pack)},
    {.name = "edgeset",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("dir"),
                HB_MATERIAL("material", .optional = true)},
     .result = HB_RESULT_EDGES,
     .help = "Packs edges; one that repeats keeps its lowest material.",
     PACKS_WITH(step_pack)},
    {.name = "exitmap",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("dir"), HB_REAL("cost", 0, INFINITY)},
     .result = HB_RESULT_EXITS,
     .help = "Packs the extra costs of leaving cells; one that repeats keeps its highest.",
     PACKS_WITH(step_pack)},
    {.name = "hexset_each",
     .params = {HB_PACKED("set", HB_SET)},
     .result = HB_RESULT_SET,
     .help = "A set's cells in FROM, or the set packed in an expression.",
     .run = run_each},
    {.name = "edgeset_each",
     .params = {HB_PACKED("edges", HB_EDGES)},
     .result = HB_RESULT_EDGES,
     .help = "The edges in FROM, or the same packed in an expression.",
     .run = run_each},
    {.name = "hexmap_each",
     .params = {HB_PACKED("map", HB_MAP)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "value REAL"},
     .order = "q, r",
     .help = "A map's cells and values, sorted.",
     .run = run_each},
    {.name = "exitmap_each",
     .params = {HB_PACKED("exits", HB_EXITS)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "dir INTEGER", "cost REAL"},
     .order = "q, r, dir",
     .help = "The exits and their costs, sorted.",
     .run = run_each},
    {.name = "hexset_count",
     .params = {HB_PACKED("set", HB_SET)},
     .result = HB_RESULT_INTEGER,
     .help = "How many cells a set has.",
     .run = run_count},
    {.name = "hexmap_count",
     .params = {HB_PACKED("map", HB_MAP)},
     .result = HB_RESULT_INTEGER,
     .help = "How many cells a map has.",
     .run = run_count},
    {.name = "edgeset_count",
     .params = {HB_PACKED("edges", HB_EDGES)},
     .result = HB_RESULT_INTEGER,
     .help = "How many edges there are.",
     .run = run_count},
    {.name = "hexset_get",
     .params = {HB_PACKED("set", HB_SET), HB_COORD("q"), HB_COORD("r")},
     .result = HB_RESULT_BOOLEAN,
     .help = "Whether a set has the cell.",
     .run = run_get},
    {.name = "hexmap_get",
     .params = {HB_PACKED("map", HB_MAP), HB_COORD("q"), HB_COORD("r")},
     .result = HB_RESULT_REAL,
     .help = "A cell's value, or NULL.",
     .run = run_get},
    {.name = "edgeset_get",
     .params = {HB_PACKED("edges", HB_EDGES), HB_COORD("q"), HB_COORD("r"), HB_DIR("dir")},
     .result = HB_RESULT_INTEGER,
     .help = "An edge's material, or NULL.",
     .run = run_get},
    {.name = "hexset_set",
     .params = {HB_PACKED("set", HB_SET), HB_COORD("q"), HB_COORD("r"), HB_BOOLEAN("on")},
     .result = HB_RESULT_SET,
     .help = "The set with one cell added or taken out.",
     .run = run_hexset_set},
    {.name = "hexset_union",
     .params = {HB_PACKED("a", HB_SET), HB_PACKED("b", HB_SET)},
     .result = HB_RESULT_SET,
     .help = "The cells in either set.",
     .run = run_union},
    {.name = "hexset_union",
     .params = {HB_PACKED("set", HB_SET)},
     .result = HB_RESULT_SET,
     .help = "The cells in any of the sets.",
     PACKS_WITH(step_unite)},
    {.name = "hexset_intersect",
     .params = {HB_PACKED("a", HB_SET), HB_PACKED("b", HB_SET)},
     .result = HB_RESULT_SET,
     .help = "The cells in both sets.",
     .run = run_hexset_intersect},
    {.name = "hexset_except",
     .params = {HB_PACKED("a", HB_SET), HB_PACKED("b", HB_SET)},
     .result = HB_RESULT_SET,
     .help = "The cells of a that are not in b.",
     .run = run_except},
    {.name = "edgeset_union",
     .params = {HB_PACKED("a", HB_EDGES), HB_PACKED("b", HB_EDGES)},
     .result = HB_RESULT_EDGES,
     .help = "The edges in either; one in both keeps the lower material.",
     .run = run_union},
    {.name = "edgeset_union",
     .params = {HB_PACKED("edges", HB_EDGES)},
     .result = HB_RESULT_EDGES,
     .help = "The edges in any of the rows, each with its lowest material.",
     PACKS_WITH(step_unite)},
    {.name = "edgeset_except",
     .params = {HB_PACKED("a", HB_EDGES), HB_PACKED("b", HB_EDGES)},
     .result = HB_RESULT_EDGES,
     .help = "The edges of a that are not in b, whatever their materials.",
     .run = run_except},
    {.name = "hexset_grow",
     .params = {HB_PACKED("set", HB_SET), HB_INTEGER("steps", INT64_MIN, INT64_MAX)},
     .result = HB_RESULT_SET,
     .help = "The cells within some steps of a set; negative steps peel layers off it.",
     .run = run_hexset_grow},
    {.name = "hexset_place",
     .params = {HB_PACKED("set", HB_SET), PLACEMENT_PARAMS},
     .result = HB_RESULT_SET,
     .help = "The set mirrored, then turned about the origin, then moved by (q, r).",
     .run = run_place},
    {.name = "edgeset_place",
     .params = {HB_PACKED("edges", HB_EDGES), PLACEMENT_PARAMS},
     .result = HB_RESULT_EDGES,
     .help = "The edges mirrored, then turned about the origin, then moved by (q, r).",
     .run = run_place},
};

const HbSection hb_packed_section = HB_SECTION(packed_functions);
