#include "hextable/changes.h"

#include "hextable/records.h"

static const char call_of_changes[] = "%changes%(%";

/* Whether a statement that writes is under way, whose text is LIKE the pattern. */
static bool writer_is_running(sqlite3 *db, const char *pattern) {
    for (sqlite3_stmt *statement = sqlite3_next_stmt(db, NULL); statement;
         statement = sqlite3_next_stmt(db, statement)) {
        if (!sqlite3_stmt_busy(statement) || sqlite3_stmt_readonly(statement)) continue;
        const char *sql = sqlite3_sql(statement);
        if (sql && sqlite3_strlike(pattern, sql, 0) == 0) return true;
    }
    return false;
}

/* Whether a view, trigger or default may call changes(). One that cannot be read may. */
static HbStatus schema_may_count(HbShadow *shadow, const char *schema, bool *may) {
    char *sql = sqlite3_mprintf("SELECT sql FROM \"%w\".sqlite_schema WHERE sql NOT NULL", schema);
    if (!sql) return HB_NOMEM;
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(shadow->db, sql, -1, &statement, NULL);
    sqlite3_free(sql);
    while (code == SQLITE_OK && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        const char *text = (const char *)sqlite3_column_text(statement, 0);
        if (text && sqlite3_strlike(call_of_changes, text, 0) != 0) code = SQLITE_OK;
    }
    sqlite3_finalize(statement);
    *may = code != SQLITE_DONE;
    return code == SQLITE_NOMEM || code == SQLITE_INTERRUPT ? hb_shadow_status(shadow, code)
                                                            : HB_OK;
}

static HbStatus count_is_wanted(HbShadow *shadow, int64_t count, HbMoment moment, bool *is_wanted) {
    sqlite3 *db = shadow->db;
    if (moment == HB_AFTER_STATEMENT) {
        /* A statement that is ending is about to set its own. */
        *is_wanted = !writer_is_running(db, "%");
        return HB_OK;
    }
    *is_wanted = moment == HB_BEFORE_STATEMENT || count <= HB_CHEAP_CHANGES ||
                 writer_is_running(db, call_of_changes);
    for (int i = 0; !*is_wanted && sqlite3_db_name(db, i); i++)
        if (hb_database_is_in_use(db, i))
            HB_TRY(schema_may_count(shadow, sqlite3_db_name(db, i), is_wanted));
    return HB_OK;
}

HbStatus hb_restore_changes(HbShadow *shadow, int64_t count, HbMoment moment) {
    bool is_wanted = sqlite3_changes64(shadow->db) != count;
    if (is_wanted) HB_TRY(count_is_wanted(shadow, count, moment, &is_wanted));
    if (!is_wanted) return HB_OK;
    if (count == 0) return hb_delete_shadow_row(shadow, HB_SHADOW_CHUNKS, HB_END_ID);
    HbRecord head;
    HB_TRY(hb_read_record(shadow, HB_HEAD_ID, &head));
    if (count > 1) return hb_put_shadow_row_repeatedly(shadow, HB_SHADOW_CHUNKS, &head.row, count);
    return hb_put_shadow_row(shadow, HB_SHADOW_CHUNKS, HB_HEAD_ID, head.row.bytes, head.row.size);
}
