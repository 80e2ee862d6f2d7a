#include "bind/arguments/expression.h"

#include "bind/arguments/arguments.h"
#include "bind/call/columns.h"
#include "bind/call/loan.h"
#include "bind/tables/cache.h"

/* Constant calls --------------------------------------------------------------------------------
 * SQLite works out a call with constant arguments once, except in the arguments of a function on
 * the right of a LEFT JOIN. There it would make `hex_board('costs', ?)` again for every row.
 * Auxiliary data survives only on constant arguments, so the first call with a large result marks
 * each of them, and a second that finds all the marks keeps its result for the rest. */

/* Its address is the mark. Never written. */
static const char constant_mark;

static void free_constant_result(void *kept) {
    hb_end_loan((void *)((HbField *)kept)->bytes);
    sqlite3_free(kept);
}

static bool give_constant_result(sqlite3_context *sql) {
    const void *kept = sqlite3_get_auxdata(sql, 0);
    if (!kept || kept == &constant_mark) return false;
    const HbField *result = kept;
    sqlite3_result_blob64(sql, result->bytes, result->size, SQLITE_STATIC);
    return true;
}

/* Gives whether they all had the mark already. */
static bool mark_arguments(sqlite3_context *sql, int count) {
    bool were_marked = count > 0;
    for (int i = 0; i < count; i++) {
        if (sqlite3_get_auxdata(sql, i)) continue;
        were_marked = false;
        sqlite3_set_auxdata(sql, i, (void *)&constant_mark, NULL);
    }
    return were_marked;
}

/* After a call that succeeded. Gives true if it has kept the result, and given it to SQLite. */
static bool keep_constant_result(sqlite3_context *sql, HbCall *call) {
    const HbField result = call->result;
    if (result.type != HB_FIELD_BLOB || result.size < HB_SMALLEST_NUMBERED_LOAN ||
        call->function->reads_tables || !mark_arguments(sql, call->argument_count))
        return false;
    HbField *kept = sqlite3_malloc64(sizeof *kept);
    if (!kept || !hb_start_loan(call)) {
        sqlite3_free(kept);
        return false;
    }
    *kept = result;
    sqlite3_set_auxdata(sql, 0, kept, free_constant_result);
    if (!give_constant_result(sql)) sqlite3_result_error_nomem(sql);
    return true;
}

/* Scalars and aggregates ------------------------------------------------------------------------*/

static void report_failure(sqlite3_context *sql, const HbCall *call, HbStatus status) {
    char *message = NULL;
    const int code = hb_describe_failure(call, status, &message);
    if (!message) {
        sqlite3_result_error_nomem(sql);
        return;
    }
    sqlite3_result_error(sql, message, -1);
    sqlite3_result_error_code(sql, code);
    sqlite3_free(message);
}

static void report_result(sqlite3_context *sql, HbCall *call) {
    if (!call->function->finish && keep_constant_result(sql, call)) return;
    hb_lend_result(sql, call);
    if (call->function->result == HB_RESULT_JSON && call->result.type == HB_FIELD_TEXT)
        sqlite3_result_subtype(sql, 'J');
}

static inline void end_expression(sqlite3_context *sql, HbCall *call, HbStatus status) {
    if (status != HB_OK)
        report_failure(sql, call, status);
    else if (call->result.type == HB_FIELD_INTEGER)
        sqlite3_result_int64(sql, call->result.integer);
    else
        report_result(sql, call);
    if (call->context.blocks) hb_context_close(&call->context);
}

static bool gives_a_blob(const HbFunction *function) {
    const HbResultKind kind = function->result;
    return kind == HB_RESULT_BLOB || kind == HB_RESULT_MAP || kind == HB_RESULT_EXITS ||
           kind == HB_RESULT_SET || kind == HB_RESULT_EDGES;
}

void hb_scalar_call(sqlite3_context *sql, int count, sqlite3_value **values) {
    const HbBinding *binding = sqlite3_user_data(sql);
    if (gives_a_blob(binding->function) && give_constant_result(sql)) return;
    HbCall call;
    HbCallLinks links;
    hb_call_start(&call, &links, binding);
    links.expression = sql;
    end_expression(sql, &call, hb_run(&call, count, values));
    if (links.own_cache) hb_cache_end_run(&links.own_cache);
}

void hb_refuse_rows_in_expression(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count, (void)values;
    const HbBinding *binding = sqlite3_user_data(sql);
    HbCall call;
    HbCallLinks links;
    hb_call_start(&call, &links, binding);
    report_failure(
        sql, &call,
        HB_FAIL(&call.context, "it gives rows, so it goes in FROM: (SELECT %s FROM %s(...))",
                hb_starts_with_cell(call.function) ? "hexset(q, r)" : "...", binding->name));
}

/* Lives in SQLite's zeroed aggregate context. */
typedef struct Aggregate {
    HbCall call;
    HbCallLinks links;
    HbStatus status;
} Aggregate;

static Aggregate *find_aggregate(sqlite3_context *sql) {
    Aggregate *aggregate = sqlite3_aggregate_context(sql, sizeof *aggregate);
    if (!aggregate) {
        sqlite3_result_error_nomem(sql);
    } else if (!aggregate->call.function) {
        HbCall *call = &aggregate->call;
        hb_call_start(call, &aggregate->links, sqlite3_user_data(sql));
        aggregate->links.cache = &aggregate->links.own_cache;
        aggregate->status =
            hb_allocate_zeroed(&call->context, &call->state, call->function->state_size, 1);
    }
    return aggregate;
}

void hb_aggregate_step(sqlite3_context *sql, int count, sqlite3_value **values) {
    Aggregate *aggregate = find_aggregate(sql);
    if (!aggregate) return;
    if (aggregate->status == HB_OK) aggregate->status = hb_run(&aggregate->call, count, values);
    if (aggregate->status != HB_OK) report_failure(sql, &aggregate->call, aggregate->status);
}

/* SQLite also calls this to clean up after a step that failed. */
void hb_aggregate_final(sqlite3_context *sql) {
    Aggregate *aggregate = find_aggregate(sql);
    if (!aggregate) return;
    HbCall *call = &aggregate->call;
    hb_cache_end_run(&aggregate->links.own_cache);
    if (aggregate->status == HB_OK) aggregate->status = call->function->finish(call);
    hb_end_callback(call);
    end_expression(sql, call, aggregate->status);
}
