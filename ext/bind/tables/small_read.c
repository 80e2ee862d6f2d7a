#include "bind/tables/small_read.h"

#include "bind/tables/sql_table.h"
#include "core/shapes/disk.h"

typedef struct SmallRead {
    HbNamedTable *table;
    HbNearby *nearby;
    HB_ARRAY(HbItem) rows;
    double least_in_column;
} SmallRead;

static HbStatus accept_nearby_item(void *target, const HbItem *item) {
    SmallRead *read = target;
    if (item->value < read->least_in_column) read->least_in_column = item->value;
    HB_PUSH(&read->table->call->context, read->rows, *item);
    return HB_OK;
}

/* Gives HB_DONE if the table has been read whole instead. */
static HbStatus read_nearby_column(SmallRead *read, int32_t dq) {
    HbNearby *nearby = read->nearby;
    const HbRowSpan rows = {(int32_t)(nearby->centre.r + hb_disk_first(nearby->radius, dq)),
                            (int32_t)(nearby->centre.r + hb_disk_last(nearby->radius, dq))};
    read->least_in_column = HUGE_VAL;
    HB_TRY(hb_read_table_rows(read->table, (int32_t)nearby->centre.q + dq, rows, accept_nearby_item,
                              read));
    nearby->least = fmin(nearby->least, read->least_in_column);
    return read->table->source.read_window ? HB_OK : HB_DONE;
}

/* From the centre outward. A way to a column enters each one before it, and pays at least the least
 * cost there, so on dear ground few columns are read. */
static HbStatus read_nearby_side(SmallRead *read, size_t side) {
    HbNearby *nearby = read->nearby;
    double spent = 0;
    for (int32_t out = 1; out <= nearby->columns[side]; out++) {
        HB_TRY(read_nearby_column(read, side ? out : -out));
        spent += read->least_in_column;
        if (read->table->shape.kind == HB_MAP && spent > nearby->budget)
            nearby->columns[side] = out;
    }
    return HB_OK;
}

static HbStatus pack_nearby_rows(HbNamedTable *table, HbNearby *nearby, HbPacked *packed) {
    enum {
        USUAL_ROWS = 64
    };
    HbContext *context = &table->call->context;
    SmallRead read = {.table = table, .nearby = nearby};
    nearby->least = HUGE_VAL;
    HB_TRY(HB_RESERVE(context, read.rows, USUAL_ROWS));
    HB_TRY(read_nearby_column(&read, 0));
    HB_TRY(read_nearby_side(&read, 0));
    const size_t descending = read.rows.count;
    HB_TRY(read_nearby_side(&read, 1));

    /* A builder is quickest with ascending columns. */
    HbBuilder builder;
    hb_builder_start(&builder, context, table->shape.kind);
    for (size_t i = 0; i < read.rows.count; i++) {
        const HbItem *item = &read.rows.items[i < descending ? descending - 1 - i : i];
        HB_TRY(hb_add_item(&builder, item->cell, item->dir, item->value));
    }
    return hb_builder_finish(&builder, packed);
}

/* Nothing of a small read is kept. So where many units stand together, windows are cheaper. */
HbStatus hb_read_table_near(HbSource *source, HbNearby *nearby, HbPacked *packed, bool *served) {
    enum {
        AREA_COLUMNS = 16,
        MOST_VISITS = 4
    };
    /* Its addresses stand for counts in the hash. Never written. */
    static const char marks[MOST_VISITS + 1];
    HbNamedTable *table = (HbNamedTable *)source;
    const int64_t area = hb_cell_id(
        (HbCell){hb_floor_div(nearby->centre.q, AREA_COLUMNS), hb_strip_start(nearby->centre.r)});
    const char *mark = hb_hash_get(&table->visits, area);
    const ptrdiff_t visits = mark ? mark - marks : 0;
    *served = false;
    if (visits == MOST_VISITS) return HB_OK;
    HB_TRY(hb_hash_put(table->owner, &table->visits, area, (void *)&marks[visits + 1]));
    const HbStatus status = pack_nearby_rows(table, nearby, packed);
    *served = status == HB_OK;
    return status == HB_DONE ? HB_OK : hb_explain_table(table, status);
}
