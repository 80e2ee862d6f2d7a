/* xUpdate: checks all the values of one INSERT, UPDATE or DELETE before it changes anything. */
#include "bind/call/value.h"
#include "hextable/commands.h"
#include "hextable/module.h"
#include "hextable/rows.h"
#include "hextable/transaction.h"

#include <inttypes.h>

/* xUpdate's values. A DELETE has only the first. */
enum {
    OLD_ROWID_VALUE,
    NEW_ROWID_VALUE,
    Q_VALUE,
    R_VALUE,
    FIRST_DECLARED_VALUE
};

static bool is_null_value(sqlite3_value *value) {
    return sqlite3_value_type(value) == SQLITE_NULL;
}

static HbStatus read_new_coordinate(HbContext *context, const char *name, sqlite3_value *value,
                                    int64_t *coordinate) {
    if (hb_read_plain_coordinate(value, coordinate)) return HB_OK;
    if (is_null_value(value)) return HB_FAIL(context, "%s must be an integer, got NULL", name);
    HbArg arg;
    HB_TRY(hb_read_any_number(context, &(HbParam)HB_COORD(name), value, false, &arg));
    *coordinate = arg.integer;
    return HB_OK;
}

/* When q or r is set, SQLite still passes the old rowid as the new one. */
static HbStatus read_new_cell(HbContext *context, sqlite3_value **values, HbRowChange *change) {
    HB_TRY(read_new_coordinate(context, "q", values[Q_VALUE], &change->new_cell.q));
    HB_TRY(read_new_coordinate(context, "r", values[R_VALUE], &change->new_cell.r));
    sqlite3_value *rowid = values[NEW_ROWID_VALUE];
    if (is_null_value(rowid) && !change->has_old) return HB_OK;
    const int64_t id = sqlite3_value_int64(rowid);
    if (sqlite3_value_type(rowid) == SQLITE_INTEGER &&
        (id == hb_cell_id(change->new_cell) ||
         (change->has_old && id == hb_cell_id(change->old_cell))))
        return HB_OK;
    return HB_FAIL(context, "the rowid is the cell's id, %" PRId64 ", and follows from q and r",
                   hb_cell_id(change->new_cell));
}

static HbStatus read_new_values(HbStore *store, sqlite3_value **values, HbRowChange *change) {
    for (int32_t i = 0; i < store->declaration.count; i++) {
        const HbParam *column = &store->declaration.columns[i];
        sqlite3_value *value = values[FIRST_DECLARED_VALUE + i];
        if (change->has_old && sqlite3_value_nochange(value)) {
            change->kept |= hb_bit(i);
            continue;
        }
        HbArg arg;
        if (!hb_read_plain_number(column, value, &arg))
            HB_TRY(hb_read_any_number(&store->shadow.context, column, value, true, &arg));
        /* Adding 0 turns -0 into 0. */
        change->values[i] = !arg.given                         ? NAN
                            : column->type == HB_PARAM_INTEGER ? (double)arg.integer
                                                               : arg.real + 0.0;
    }
    return HB_OK;
}

static HbStatus run_inserted_command(HbStore *store, int count, sqlite3_value **values) {
    for (int i = 0; i < count - 1; i++)
        if (!is_null_value(values[i]))
            return HB_FAIL(&store->shadow.context,
                           "a command must be inserted alone, into the column with the table's "
                           "name");
    return hb_run_table_command(store, values[count - 1]);
}

static HbStatus update_hextable_row(HbStore *store, int count, sqlite3_value **values,
                                    sqlite3_int64 *rowid) {
    HbRowChange change;
    change.has_old = !is_null_value(values[OLD_ROWID_VALUE]);
    change.has_new = count > 1;
    change.kept = 0;
    change.replaces = sqlite3_vtab_on_conflict(store->shadow.db) == SQLITE_REPLACE;
    if (change.has_old) change.old_cell = hb_id_cell(sqlite3_value_int64(values[OLD_ROWID_VALUE]));
    if (change.has_new) {
        if (!is_null_value(values[count - 1])) {
            *rowid = sqlite3_last_insert_rowid(store->shadow.db);
            return run_inserted_command(store, count, values);
        }
        HB_TRY(read_new_cell(&store->shadow.context, values, &change));
        HB_TRY(read_new_values(store, values, &change));
        *rowid = hb_cell_id(change.new_cell);
    }
    HB_TRY(hb_before_row_change(store));
    HB_TRY(hb_change_row(store, &change));
    return hb_after_row_change(store);
}

/* SQLite tells a new table of no rollback to an earlier savepoint until it has told it of a later
 * one, and edits would then outlive their table. */
static HbStatus join_savepoints(HbHextable *table) {
    HbShadow *shadow = &table->store->shadow;
    const int64_t changes = sqlite3_changes64(shadow->db);
    HB_TRY(hb_run_in_savepoint(shadow));
    table->is_new = false;
    return hb_restore_changes(shadow, changes, HB_DURING_STATEMENT);
}

int hb_hextable_update(sqlite3_vtab *base, int count, sqlite3_value **values,
                       sqlite3_int64 *rowid) {
    HbHextable *table = (HbHextable *)base;
    HbStatus status = table->is_new ? join_savepoints(table) : HB_OK;
    if (status == HB_OK) status = update_hextable_row(table->store, count, values, rowid);
    /* SQLite would keep the message of an ignored row, and give it to a later error. */
    const HbShadow *shadow = &table->store->shadow;
    if (status == HB_HOST_ERROR && shadow->error_code == SQLITE_CONSTRAINT_PRIMARYKEY &&
        sqlite3_vtab_on_conflict(shadow->db) == SQLITE_IGNORE)
        return SQLITE_CONSTRAINT_PRIMARYKEY;
    return hb_vtab_result(base, status);
}
