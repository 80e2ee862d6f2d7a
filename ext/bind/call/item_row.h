/* A row of a table or of a JSON argument, as an item of a set, map, edges or exits, or as a link.
 */
#ifndef HB_BIND_ITEM_ROW_H
#define HB_BIND_ITEM_ROW_H

#include "bind/call/value.h"
#include "core/packed/builder.h"
#include "core/packed/lookup.h"
#include "core/search/rules/rules.h"

enum {
    HB_MOST_ROW_COLUMNS = 5
};

typedef struct HbRowShape {
    HbKind kind; /* unless they are links */
    bool is_links;
    int32_t count; /* of columns; only the last can be optional */
    HbParam columns[HB_MOST_ROW_COLUMNS];
    bool is_chosen;         /* the user has named the last column */
    bool has_code;          /* which says whether the row counts, and in a map for how much */
    const HbLookup *lookup; /* of that code; NULL if any will do */
} HbRowShape;

HbRowShape hb_row_shape(const HbParam *param);

/* Of a set or a map that is taken from this column. The lookup may be NULL. */
HbRowShape hb_column_row_shape(HbKind kind, const char *column, const HbLookup *lookup);

/* "q, r, cost", without a column that is optional. */
HbShortText hb_row_columns(const HbRowShape *shape);

typedef struct HbSubqueryText {
    char text[2 * sizeof(HbShortText) + 120];
} HbSubqueryText;

/* "(SELECT hexset(q, r) FROM rocks)". */
HbSubqueryText hb_packing_subquery(const HbParam *param, HbField name);

/* A row on its way in. Start it zeroed, apart from `args`. */
typedef struct HbItemRow {
    HbStatus status; /* of its first bad value, which counts only if the row is not skipped */
    bool skipped;
    HbArg args[HB_MOST_ROW_COLUMNS];
} HbItemRow;

void hb_read_other_column(HbContext *context, const HbRowShape *shape, int32_t column,
                          sqlite3_value *value, HbItemRow *row);

static inline void hb_read_column(HbContext *context, const HbRowShape *shape, int32_t column,
                                  sqlite3_value *value, HbItemRow *row) {
    if (!hb_read_plain_number(&shape->columns[column], value, &row->args[column]))
        hb_read_other_column(context, shape, column, value, row);
}

/* The same for a field, whose numeric text is already a number. */
void hb_read_column_field(HbContext *context, const HbRowShape *shape, int32_t column,
                          HbField field, HbItemRow *row);

/* `args` are those of a row of this kind: q, r, then dir and a value where it has them. */
static inline HbItem hb_args_item(HbKind kind, const HbArg *args) {
    HbItem item = {.cell = {args[0].integer, args[1].integer}};
    if (kind == HB_MAP) item.value = args[2].real;
    if (kind == HB_EDGES || kind == HB_EXITS) {
        item.dir = (int32_t)args[2].integer;
        item.value = kind == HB_EDGES ? (double)args[3].integer : args[3].real;
    }
    return item;
}

/* Gathers all the rows of a table or a JSON list. */
typedef struct HbRowCollector {
    HbContext *context;
    const HbRowShape *shape;
    HbBuilder builder;
    HB_ARRAY(HbLink) links;
} HbRowCollector;

/* What was gathered, in blocks of the collector's context: the one of these that the shape has. */
typedef struct HbCollected {
    HbPacked packed;
    const HbLink *links;
    size_t link_count;
    HbLinkEnds link_ends;
} HbCollected;

void hb_start_collecting(HbRowCollector *collector, HbContext *context, const HbRowShape *shape);
HbStatus hb_collect_row(HbRowCollector *collector, const HbArg *args);
HbStatus hb_finish_collecting(HbRowCollector *collector, HbCollected *collected);

#endif
