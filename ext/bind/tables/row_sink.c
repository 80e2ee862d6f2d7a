#include "bind/tables/row_sink.h"

#include <inttypes.h>

enum {
    DEEPEST_VIEW_NESTING = 24
};

void hb_clear_shelf(HbShelved **shelf) {
    while (*shelf) {
        HbShelved *shelved = *shelf;
        *shelf = shelved->next;
        shelved->release(shelved);
    }
}

static HbStatus check_sink_nesting(const HbRowSink *sink) {
    int32_t depth = 0;
    for (const HbRowSink *outer = sink->outer; outer; outer = outer->outer) {
        if (outer->table.size == sink->table.size &&
            memcmp(outer->table.bytes, sink->table.bytes, sink->table.size) == 0)
            return HB_FAIL(&sink->call->context, "the view names itself");
        if (++depth == DEEPEST_VIEW_NESTING)
            return HB_FAIL_LIMIT(&sink->call->context,
                                 "views name one another deeper than the limit of %d",
                                 DEEPEST_VIEW_NESTING);
    }
    return HB_OK;
}

HbStatus hb_fill_sink(HbRowSink *sink, sqlite3_stmt *statement) {
    HbConnection *connection = hb_connection(sink->call);
    sink->outer = connection->sink;
    sink->status = HB_OK;
    HB_TRY(check_sink_nesting(sink));
    connection->sink = sink;
    const int code = sqlite3_step(statement);
    connection->sink = sink->outer;
    HB_TRY(sink->status);
    return code == SQLITE_DONE ? HB_OK : hb_sql_status(sink->call, code);
}

static HbStatus explain_sink_row(const HbRowSink *sink, HbStatus status, sqlite3_value **values) {
    const int32_t last = sink->shape->count - 1;
    HbField q = hb_integer_field(sink->q);
    HbField r;
    if (!sink->has_one_q) HB_TRY(hb_value_field(values[last], &q));
    HB_TRY(hb_value_field(values[last - 1], &r));
    return hb_explain(sink->call, status, "the row at (%s, %s)", hb_describe_field(q).text,
                      hb_describe_field(r).text);
}

/* What a code stands for, or NaN if its row is to be skipped. */
static HbStatus look_up_row_code(const HbLookup *lookup, sqlite3_value *code, double *value) {
    HbField field;
    HB_TRY(hb_value_field(code, &field));
    *value = NAN;
    if (!lookup) {
        if (field.type != HB_FIELD_NULL && (field.type != HB_FIELD_TEXT || field.size)) *value = 0;
    } else if (field.type == HB_FIELD_INTEGER) {
        *value = hb_look_up_integer(lookup, field.integer);
    } else if (field.type == HB_FIELD_REAL) {
        *value = hb_look_up_real(lookup, field.real);
    } else if (field.type == HB_FIELD_TEXT) {
        *value = hb_look_up_text(lookup, field.bytes, field.size);
    }
    return HB_OK;
}

/* Where the shape has a code, `value` is what that stands for. */
static HbStatus take_any_row(const HbRowSink *sink, sqlite3_value **values, double value) {
    const HbRowShape *shape = sink->shape;
    HbItemRow row = {.args = {{.integer = sink->q}, [2] = {.real = value}}};
    for (int32_t column = sink->has_one_q; column < shape->count - shape->has_code; column++)
        hb_read_column(&sink->call->context, shape, column, values[shape->count - 1 - column],
                       &row);
    if (row.skipped) return HB_OK;
    if (row.status != HB_OK) return explain_sink_row(sink, row.status, values);
    if (sink->collector) return hb_collect_row(sink->collector, row.args);
    const HbItem item = hb_args_item(shape->kind, row.args);
    return sink->accept(sink->target, &item);
}

/* Reads the commonest rows, and gives false for the rest. */
static inline bool read_plain_row(const HbRowSink *sink, sqlite3_value **values, HbItem *item) {
    const HbRowShape *shape = sink->shape;
    HbArg arg;
    if (shape->is_links) return false;
    if (shape->has_code) {
        values++;
    } else if (shape->kind == HB_MAP) {
        const int type = sqlite3_value_type(*values);
        if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) return false;
        item->value = sqlite3_value_double(*values++);
        if (isinf(item->value)) return false;
    } else if (shape->kind != HB_SET) {
        if (!hb_read_plain_number(&shape->columns[3], *values++, &arg)) return false;
        item->value = shape->kind == HB_EDGES ? (double)arg.integer : arg.real;
        if (!hb_read_plain_number(&shape->columns[2], *values++, &arg)) return false;
        item->dir = (int32_t)arg.integer;
    }
    return hb_read_plain_coordinate(values[0], &item->cell.r) &&
           (sink->has_one_q || hb_read_plain_coordinate(values[1], &item->cell.q));
}

static HbStatus take_row(const HbRowSink *sink, sqlite3_value **values) {
    HbItem item = {.cell.q = sink->q};
    if (sink->shape->has_code) {
        HB_TRY(look_up_row_code(sink->shape->lookup, values[0], &item.value));
        if (isnan(item.value)) return HB_OK;
    }
    return sink->accept && read_plain_row(sink, values, &item)
               ? sink->accept(sink->target, &item)
               : take_any_row(sink, values, item.value);
}

void hb_sink_step(sqlite3_context *sql, int count, sqlite3_value **values) {
    HbRowSink *sink = ((const HbConnection *)sqlite3_user_data(sql))->sink;
    if (sink && sink->only_counts) {
        sink->rows++;
        return;
    }
    if (!sink || (!sink->accept && !sink->collector) ||
        count != sink->shape->count - sink->has_one_q) {
        sqlite3_result_error(sql, HB_SINK_FUNCTION ": only for hexboard's own use", -1);
        return;
    }
    sink->rows++;
    const bool is_full = sink->most_rows && sink->rows > sink->most_rows;
    sink->status = is_full ? HB_DONE : take_row(sink, values);
    /* Any error stops the statement; hb_fill_sink gives the real one. */
    if (sink->status != HB_OK) sqlite3_result_error_code(sql, SQLITE_ERROR);
}

void hb_sink_final(sqlite3_context *sql) {
    (void)sql;
}

void hb_note_text(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count;
    HbRowSink *sink = ((const HbConnection *)sqlite3_user_data(sql))->sink;
    if (!sink || sink->accept || sink->collector) {
        sqlite3_result_error(sql, HB_TEXT_FUNCTION ": only for hexboard's own use", -1);
        return;
    }
    const int type = sqlite3_value_type(values[0]);
    const bool is_text = type == SQLITE_TEXT || type == SQLITE_BLOB;
    sink->met_text |= is_text;
    sqlite3_result_int(sql, is_text);
}
