/* A plan has a bit for each kind of condition that it uses: q, r or the rowid, with one of =, >,
 * >=, < and <=. The values to compare with come in the order of those bits. */
#include "hextable/bounds.h"

#include "bind/call/value.h"
#include "hextable/module.h"

typedef enum BoundSubject {
    BOUND_Q,
    BOUND_R,
    BOUND_ROWID,
    BOUND_SUBJECTS
} BoundSubject;

typedef enum BoundTest {
    BOUND_EQUAL,
    BOUND_ABOVE,
    BOUND_AT_LEAST,
    BOUND_BELOW,
    BOUND_AT_MOST,
    BOUND_TESTS
} BoundTest;

enum {
    BOUND_BITS = BOUND_SUBJECTS * BOUND_TESTS,
    NO_BOUND = -1,
    ROWID_COLUMN = -1
};

static int32_t bound_bit(BoundSubject subject, BoundTest test) {
    return (int32_t)(subject * BOUND_TESTS + test);
}

static bool plan_has_bound(int plan, BoundSubject subject, BoundTest test) {
    return plan >> bound_bit(subject, test) & 1;
}

static int32_t constraint_bit(const struct sqlite3_index_constraint *constraint) {
    if (!constraint->usable || constraint->iColumn > HB_R_COLUMN) return NO_BOUND;
    const BoundSubject subject = constraint->iColumn == HB_Q_COLUMN   ? BOUND_Q
                                 : constraint->iColumn == HB_R_COLUMN ? BOUND_R
                                                                      : BOUND_ROWID;
    switch (constraint->op) {
    case SQLITE_INDEX_CONSTRAINT_EQ:
    case SQLITE_INDEX_CONSTRAINT_IS:
        return bound_bit(subject, BOUND_EQUAL);
    case SQLITE_INDEX_CONSTRAINT_GT:
        return bound_bit(subject, BOUND_ABOVE);
    case SQLITE_INDEX_CONSTRAINT_GE:
        return bound_bit(subject, BOUND_AT_LEAST);
    case SQLITE_INDEX_CONSTRAINT_LT:
        return bound_bit(subject, BOUND_BELOW);
    case SQLITE_INDEX_CONSTRAINT_LE:
        return bound_bit(subject, BOUND_AT_MOST);
    default:
        return NO_BOUND;
    }
}

/* How many values the subject is guessed to take, of those that it has on a board. */
static double guess_values(int plan, BoundSubject subject, double values) {
    if (plan_has_bound(plan, subject, BOUND_EQUAL)) return 1;
    if (plan_has_bound(plan, subject, BOUND_ABOVE) || plan_has_bound(plan, subject, BOUND_AT_LEAST))
        values /= 8;
    if (plan_has_bound(plan, subject, BOUND_BELOW) || plan_has_bound(plan, subject, BOUND_AT_MOST))
        values /= 8;
    return values;
}

/* Rows come by q and then r, which is by rowid too, or the other way round. */
static bool wants_scan_order(const sqlite3_index_info *info, int plan) {
    bool q_is_settled = plan_has_bound(plan, BOUND_Q, BOUND_EQUAL);
    for (int i = 0; i < info->nOrderBy; i++) {
        const int column = info->aOrderBy[i].iColumn;
        if (info->aOrderBy[i].desc != info->aOrderBy[0].desc) return false;
        if (column == ROWID_COLUMN || (q_is_settled && column == HB_R_COLUMN)) return true;
        if (column != HB_Q_COLUMN) return false;
        q_is_settled = true;
    }
    return true;
}

static bool plan_hidden_column(const HbStore *store, sqlite3_index_info *info) {
    for (int i = 0; i < info->nConstraint; i++) {
        const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
        if (constraint->usable && constraint->op == SQLITE_INDEX_CONSTRAINT_EQ &&
            constraint->iColumn == HB_FIRST_DECLARED_COLUMN + store->declaration.count) {
            info->aConstraintUsage[i] = (struct sqlite3_index_constraint_usage){1, true};
            info->idxNum = HB_HIDDEN_COLUMN_PLAN;
            info->estimatedCost = 1;
            return true;
        }
    }
    return false;
}

int hb_plan_bounds(sqlite3_vtab *table, sqlite3_index_info *info) {
    enum {
        GUESSED_SIDE = 1024
    };
    if (plan_hidden_column(hb_vtab_store(table), info)) return SQLITE_OK;
    int constraints[BOUND_BITS] = {0};
    int plan = 0;
    for (int i = 0; i < info->nConstraint; i++) {
        const int32_t bit = constraint_bit(&info->aConstraint[i]);
        if (bit == NO_BOUND) continue;
        plan |= 1 << bit;
        constraints[bit] = i;
    }
    int position = 0;
    for (uint64_t bits = (uint64_t)plan; bits; bits &= bits - 1)
        info->aConstraintUsage[constraints[hb_lowest_bit(bits)]].argvIndex = ++position;

    const double rows =
        fmin(guess_values(plan, BOUND_Q, GUESSED_SIDE) * guess_values(plan, BOUND_R, GUESSED_SIDE),
             guess_values(plan, BOUND_ROWID, GUESSED_SIDE * GUESSED_SIDE));
    info->idxNum = plan;
    info->estimatedRows = (sqlite3_int64)rows;
    info->estimatedCost = 10 + rows;
    info->orderByConsumed = wants_scan_order(info, plan);
    if (info->orderByConsumed && info->nOrderBy > 0 && info->aOrderBy[0].desc)
        info->idxNum |= HB_BACKWARD_PLAN;
    if (rows == 1) info->idxFlags = SQLITE_INDEX_SCAN_UNIQUE;
    return SQLITE_OK;
}

typedef struct BoundRange {
    int64_t low, high;
} BoundRange;

/* Beyond every coordinate and every cell's id, and exact as a double. */
#define FARTHEST_BOUND ((int64_t)1 << 53)

static HbStatus narrow_range(BoundRange *range, BoundTest test, sqlite3_value *value) {
    HB_TRY(hb_take_as_number(value));
    const int type = sqlite3_value_type(value);
    /* Other text, and BLOBs, sort after all numbers. Nothing passes a test against NULL. */
    double number = type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_value_double(value)
                                                                   : (double)FARTHEST_BOUND;
    if (fabs(number) > (double)FARTHEST_BOUND) number = copysign((double)FARTHEST_BOUND, number);
    if (type == SQLITE_NULL) range->high = -FARTHEST_BOUND;
    const int64_t whole = (int64_t)number;
    const int64_t down = whole - ((double)whole > number);
    const int64_t up = whole + ((double)whole < number);
    if (test == BOUND_EQUAL || test == BOUND_AT_LEAST) range->low = hb_max(range->low, up);
    if (test == BOUND_EQUAL || test == BOUND_AT_MOST) range->high = hb_min(range->high, down);
    if (test == BOUND_ABOVE) range->low = hb_max(range->low, down + 1);
    if (test == BOUND_BELOW) range->high = hb_min(range->high, up - 1);
    return HB_OK;
}

HbStatus hb_read_bounds(int plan, sqlite3_value **values, HbScanBox *box) {
    BoundRange ranges[BOUND_SUBJECTS];
    for (int32_t subject = 0; subject < BOUND_SUBJECTS; subject++)
        ranges[subject] = (BoundRange){-FARTHEST_BOUND, FARTHEST_BOUND};
    for (uint64_t bits = (uint64_t)(plan & ~HB_BACKWARD_PLAN); bits; bits &= bits - 1) {
        const int32_t bit = hb_lowest_bit(bits);
        HB_TRY(narrow_range(&ranges[bit / BOUND_TESTS], (BoundTest)(bit % BOUND_TESTS), *values++));
    }
    const HbCell first = hb_id_cell(ranges[BOUND_ROWID].low);
    const HbCell last = hb_id_cell(ranges[BOUND_ROWID].high);
    *box = (HbScanBox){{hb_max(ranges[BOUND_Q].low, first.q), ranges[BOUND_R].low},
                       {hb_min(ranges[BOUND_Q].high, last.q), ranges[BOUND_R].high}};
    if (first.q != last.q) return HB_OK;
    box->low.r = hb_max(box->low.r, first.r);
    box->high.r = hb_min(box->high.r, last.r);
    return HB_OK;
}
