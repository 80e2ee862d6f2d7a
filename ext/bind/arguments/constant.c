#include "bind/arguments/constant.h"

#include "bind/call/loan.h"

/* Its address is the mark. Never written. */
static const char constant_mark;

static void free_constant_result(void *kept) {
    hb_end_loan((void *)((HbField *)kept)->bytes);
    sqlite3_free(kept);
}

bool hb_give_constant_result(sqlite3_context *sql) {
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

bool hb_keep_constant_result(sqlite3_context *sql, HbCall *call) {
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
    if (!hb_give_constant_result(sql)) sqlite3_result_error_nomem(sql);
    return true;
}
