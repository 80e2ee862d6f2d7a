#include "bind/vtab/plan.h"

#include "bind/call/columns.h"

enum {
    NO_CONSTRAINT = -1,
    UNUSABLE_CONSTRAINT = -2
};

/* The first usable `column = value`. */
static int find_equality(const sqlite3_index_info *info, int32_t column) {
    int found = NO_CONSTRAINT;
    for (int i = 0; i < info->nConstraint; i++) {
        const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
        if (constraint->iColumn != column || constraint->op != SQLITE_INDEX_CONSTRAINT_EQ) continue;
        if (constraint->usable) return i;
        found = UNUSABLE_CONSTRAINT;
    }
    return found;
}

/* Whether the function's own order serves the ORDER BY terms from `first` on. */
static bool order_is_given(const HbFunction *function, const sqlite3_index_info *info, int first) {
    int32_t order[HB_MAX_COLUMNS];
    if (info->nOrderBy - first > hb_column_order(function, order)) return false;
    for (int i = first; i < info->nOrderBy; i++)
        if (info->aOrderBy[i].desc || info->aOrderBy[i].iColumn != order[i - first]) return false;
    return info->nOrderBy > 0;
}

/* SQLite asks for an order for GROUP BY, min and max too, and then stops a max at its first row. */
static HbGrouping plan_grouping(const HbFunction *function, const sqlite3_index_info *info) {
    if (!function->can_group || !order_is_given(function, info, 1) ||
        info->aOrderBy[0].iColumn != hb_column_count(function) - 1)
        return HB_UNGROUPED;
    return info->aOrderBy[0].desc ? HB_GROUPS_DESCENDING : HB_GROUPS_ASCENDING;
}

static bool plan_lookup(const HbFunction *function, sqlite3_index_info *info, int value_count) {
    if (function->result == HB_RESULT_CELL || strcmp(hb_column(function, 0), "q INTEGER") != 0)
        return false;
    const int q = find_equality(info, 0);
    const int r = find_equality(info, 1);
    if (q < 0 || r < 0) return false;
    info->aConstraintUsage[q].argvIndex = value_count + 1;
    info->aConstraintUsage[r].argvIndex = value_count + 2;
    return true;
}

int hb_choose_plan(const HbBinding *binding, sqlite3_index_info *info) {
    const HbFunction *function = binding->function;
    const int32_t columns = hb_column_count(function);
    int plan = 0;
    int value_count = 0;
    int32_t missing = 0;
    for (int32_t i = 0; i < binding->param_count; i++) {
        const int constraint = find_equality(info, columns + i);
        if (constraint == UNUSABLE_CONSTRAINT) return SQLITE_CONSTRAINT;
        if (constraint >= 0) {
            info->aConstraintUsage[constraint].argvIndex = ++value_count;
            info->aConstraintUsage[constraint].omit = 1;
            plan |= 1 << i;
            continue;
        }
        /* An argument written as one of the function's own columns never gets here. Nor does one
         * that the join order rules out. All that shows is its column in use, and no row would
         * match. */
        const HbParam *param = &function->params[i];
        const bool used = info->colUsed >> (columns + i) & 1;
        if (!missing && (!param->optional || used)) missing = i + 1;
    }

    /* A missing argument fails in xFilter: an error here would also end the search for a plan
     * that takes the arguments from each side of an OR. */
    const bool lookup = plan_lookup(function, info, value_count);
    const bool one_row = function->result == HB_RESULT_CELL;
    info->estimatedRows = one_row || lookup ? 1 : 100;
    info->estimatedCost = missing ? 1e60 : one_row ? 2 : lookup ? 800 : 1000;
    const HbGrouping grouping = lookup ? HB_UNGROUPED : plan_grouping(function, info);
    info->orderByConsumed = grouping != HB_UNGROUPED || order_is_given(function, info, 0);
    const uint32_t serial = binding->connection->plan_count++ % (1U << (31 - HB_PLAN_SERIAL_SHIFT));
    info->idxNum = plan | (lookup ? HB_PLAN_LOOKUP : 0) | missing << HB_PLAN_MISSING_SHIFT |
                   (int)grouping << HB_PLAN_GROUPING_SHIFT | (int)serial << HB_PLAN_SERIAL_SHIFT;
    return SQLITE_OK;
}
