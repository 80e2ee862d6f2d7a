#include "hextable/changes.h"

#include "hextable/records.h"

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

static bool count_is_wanted(sqlite3 *db, int64_t count, HbMoment moment) {
    enum {
        CHEAP_COUNT = 10000 /* about a millisecond */
    };
    /* A statement that is ending is about to set its own. */
    if (moment == HB_AFTER_STATEMENT) return !writer_is_running(db, "%");
    return moment == HB_BEFORE_STATEMENT || count <= CHEAP_COUNT ||
           writer_is_running(db, "%changes%(%");
}

HbStatus hb_restore_changes(HbShadow *shadow, int64_t count, HbMoment moment) {
    if (sqlite3_changes64(shadow->db) == count || !count_is_wanted(shadow->db, count, moment))
        return HB_OK;
    if (count == 0) return hb_delete_shadow_row(shadow, HB_SHADOW_CHUNKS, HB_END_ID);
    HbRecord head;
    HB_TRY(hb_read_record(shadow, HB_HEAD_ID, &head));
    if (count > 1) return hb_put_shadow_row_repeatedly(shadow, HB_SHADOW_CHUNKS, &head.row, count);
    return hb_put_shadow_row(shadow, HB_SHADOW_CHUNKS, HB_HEAD_ID, head.row.bytes, head.row.size);
}
