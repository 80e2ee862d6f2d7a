#include "bind/vtab/plan.h"

#include "bind/call/columns.h"
#include "bind/call/quirks.h"

enum {
    NO_CONSTRAINT = -1,
    UNUSABLE_CONSTRAINT = -2
};

/* A plan is spelt with a letter for each column, hidden ones too, and a digit for the grouping. */
enum {
    PLAN_UNUSED = '-',
    PLAN_KEY = 'k',
    PLAN_GIVEN = 'a',
    PLAN_RECHECKED = 'A',
    PLAN_MISSING = '!'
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

/* Gives false if an argument depends on a table that this join order has not yet reached. */
static bool plan_arguments(const HbBinding *binding, sqlite3_index_info *info, char *letters,
                           int *value_count) {
    const int32_t columns = hb_column_count(binding->function);
    for (int32_t i = 0; i < binding->param_count; i++) {
        const int constraint = find_equality(info, columns + i);
        if (constraint == UNUSABLE_CONSTRAINT) return false;
        if (constraint >= 0) {
            info->aConstraintUsage[constraint].argvIndex = ++*value_count;
            info->aConstraintUsage[constraint].omit = 1;
            letters[columns + i] =
                constraint < HB_MOST_OMITTED_CONSTRAINTS ? PLAN_GIVEN : PLAN_RECHECKED;
            continue;
        }
        /* SQLite offers no constraint for an argument written as one of the function's own
         * columns, or for one that the join order rules out. The only sign of an optional one is
         * that its hidden column is in use. */
        const bool used = info->colUsed >> (columns + i) & 1;
        if (!binding->function->params[i].optional || used) letters[columns + i] = PLAN_MISSING;
    }
    return true;
}

/* SQLite would call once for each value of an IN, which takes the rows out of their order. */
static bool is_single_value(sqlite3_index_info *info, int constraint) {
    enum {
        MOST_KNOWN_TO_BE_IN = 32
    };
    return constraint < MOST_KNOWN_TO_BE_IN && !sqlite3_vtab_in(info, constraint, -1);
}

static bool can_be_key(const HbFunction *function, sqlite3_index_info *info, int32_t column,
                       int constraint) {
    if (constraint < 0 || !is_single_value(info, constraint)) return false;
    return !hb_is_text_column(function, column) ||
           sqlite3_stricmp(sqlite3_vtab_collation(info, constraint), "BINARY") == 0;
}

/* SQLite still tests these equalities itself. Gives whether the keys are one cell. */
static bool plan_keys(const HbFunction *function, sqlite3_index_info *info, char *letters,
                      int value_count) {
    if (function->result == HB_RESULT_CELL) return false;
    const bool is_one_cell =
        hb_starts_with_cell(function) && find_equality(info, 0) >= 0 && find_equality(info, 1) >= 0;
    for (int32_t column = 0; column < (is_one_cell ? 2 : hb_column_count(function)); column++) {
        const int constraint = find_equality(info, column);
        if (!is_one_cell && !can_be_key(function, info, column, constraint)) continue;
        info->aConstraintUsage[constraint].argvIndex = ++value_count;
        letters[column] = PLAN_KEY;
    }
    return is_one_cell;
}

int hb_choose_plan(const HbBinding *binding, sqlite3_index_info *info) {
    const HbFunction *function = binding->function;
    char letters[HB_MAX_COLUMNS + HB_MAX_PARAMS + 1] = "";
    memset(letters, PLAN_UNUSED, (size_t)hb_column_count(function) + (size_t)binding->param_count);
    int value_count = 0;
    if (!plan_arguments(binding, info, letters, &value_count)) return SQLITE_CONSTRAINT;
    const bool is_one_cell = plan_keys(function, info, letters, value_count);
    const bool one_row = function->result == HB_RESULT_CELL;

    /* A missing argument fails in xFilter: an error here would also end the search for a plan that
     * takes the arguments from each side of an OR. Keys save little, so that two plans with keys
     * never look cheaper than one without: after an OR, SQLite tests every argument again. */
    info->estimatedRows = one_row || is_one_cell ? 1 : 100;
    info->estimatedCost = strchr(letters, PLAN_MISSING) ? 1e60
                          : one_row                     ? 2
                          : is_one_cell                 ? 800
                          : strchr(letters, PLAN_KEY)   ? 900
                                                        : 1000;
    const HbGrouping grouping = is_one_cell ? HB_UNGROUPED : plan_grouping(function, info);
    info->orderByConsumed = grouping != HB_UNGROUPED || order_is_given(function, info, 0);
    info->idxNum = (int)(binding->connection->plan_count++ % INT32_MAX);
    info->idxStr = sqlite3_mprintf("%s%d", letters, (int)grouping);
    info->needToFreeIdxStr = 1;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

HbPlan hb_read_plan(const HbBinding *binding, const char *spelt) {
    HbPlan plan = {0};
    const int32_t columns = hb_column_count(binding->function);
    for (int32_t i = 0; i < columns; i++)
        if (*spelt++ == PLAN_KEY) plan.keys |= 1U << i;
    for (int32_t i = 0; i < binding->param_count; i++, spelt++) {
        if (*spelt == PLAN_GIVEN || *spelt == PLAN_RECHECKED) plan.given |= 1U << i;
        if (*spelt == PLAN_RECHECKED) plan.rechecked |= 1U << i;
        if (*spelt == PLAN_MISSING) plan.missing |= 1U << i;
    }
    plan.grouping = (HbGrouping)(*spelt - '0');
    return plan;
}
