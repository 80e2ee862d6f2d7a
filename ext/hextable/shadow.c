#include "hextable/shadow.h"

#include "core/base/short_text.h"
#include "core/base/utf8.h"

#include <inttypes.h>

const char *const hb_shadow_endings[HB_SHADOW_TABLES] = {"chunks", "index"};

/* Errors --------------------------------------------------------------------------------------- */

HbStatus hb_shadow_status(HbShadow *shadow, int code) {
    switch (code & 0xff) {
    case SQLITE_OK:
        return HB_OK;
    case SQLITE_NOMEM:
        return HB_NOMEM;
    case SQLITE_INTERRUPT:
        return HB_INTERRUPTED;
    default:
        /* OR IGNORE would take a failed constraint for a repeated cell. */
        return HB_FAIL_WITH(shadow, (code & 0xff) == SQLITE_CONSTRAINT ? SQLITE_ERROR : code, "%s",
                            sqlite3_errmsg(shadow->db));
    }
}

void hb_describe_damage(HbShadow *shadow, int64_t id, const char *fault) {
    shadow->error_code = SQLITE_CORRUPT_VTAB;
    hb_set_message(&shadow->context, "%s is damaged: row %" PRId64 " of its chunks %s",
                   hb_quoted(shadow->name, strlen(shadow->name)).text, id, fault);
}

HbStatus hb_index_status(HbShadow *shadow, HbStatus status) {
    if (status != HB_INVALID) return status;
    shadow->error_code = SQLITE_CORRUPT_VTAB;
    return HB_HOST_ERROR;
}

HbStatus hb_refuse_reentry(HbShadow *shadow) {
    if (!shadow->is_running) return HB_OK;
    return HB_FAIL_WITH(shadow, SQLITE_ERROR, "a table cannot be used by its own shadow tables");
}

int hb_shadow_result(HbShadow *shadow, HbStatus status, char **message) {
    if (status == HB_OK) return SQLITE_OK;
    sqlite3_free(*message);
    *message = NULL;
    if (status == HB_NOMEM) return SQLITE_NOMEM;
    if (status == HB_INTERRUPTED) return SQLITE_INTERRUPT;
    hb_make_printable(shadow->host.message);
    *message = sqlite3_mprintf(HB_HEXTABLE_PREFIX "%s", shadow->host.message);
    if (!*message) return SQLITE_NOMEM;
    return status == HB_HOST_ERROR ? shadow->error_code : SQLITE_ERROR;
}

/* Statements ----------------------------------------------------------------------------------- */

#define ROWS_8 "(0),(0),(0),(0),(0),(0),(0),(0)"
#define ROWS_32 ROWS_8 "," ROWS_8 "," ROWS_8 "," ROWS_8
#define ROWS_64 "(VALUES " ROWS_32 "," ROWS_32 ")"
#define ROWS_4096 ROWS_64 ", " ROWS_64

/* No write here may need a statement journal, as one with a constraint or a function would. They
 * run while SQLite is opening a savepoint, and would open it early, with themselves inside it. */
static char *shadow_query_text(const HbShadow *shadow, HbShadowTable table, HbShadowQuery query) {
    static const char *const formats[HB_SHADOW_QUERIES] = {
        [HB_SHADOW_GET] = "SELECT id, data FROM %s WHERE id = ?1",
        [HB_SHADOW_GET_AT_OR_BEFORE] =
            "SELECT id, data, (SELECT id FROM %s WHERE id > ?1 ORDER BY id LIMIT 1) "
            "FROM %s WHERE id <= ?1 ORDER BY id DESC LIMIT 1",
        [HB_SHADOW_PUT] = "REPLACE INTO %s(id, data) VALUES (?1, ?2)",
        /* The join has 2^36 rows. An authorizer would be asked about recursion, or a WITH name. */
        [HB_SHADOW_PUT_REPEATEDLY] = "REPLACE INTO %s(id, data) SELECT ?1, ?2 FROM " ROWS_4096
                                     ", " ROWS_4096 ", " ROWS_4096 " LIMIT ?3",
        [HB_SHADOW_PUT_A_FEW_TIMES] =
            "REPLACE INTO %s(id, data) SELECT ?1, ?2 FROM " ROWS_64 " LIMIT ?3",
        [HB_SHADOW_DELETE] = "DELETE FROM %s WHERE id = ?1",
        [HB_SHADOW_CLEAR] = "DELETE FROM %s WHERE id BETWEEN ?1 AND ?2",
        [HB_SHADOW_MEASURE] =
            "SELECT count(*), sum(length(data)) FROM %s WHERE id BETWEEN ?1 AND ?2",
        [HB_SHADOW_POLL] = "SELECT 1"};
    char *name =
        sqlite3_mprintf("\"%w\".\"%w_%s\"", shadow->schema, shadow->name, hb_shadow_endings[table]);
    char *sql = name ? sqlite3_mprintf(formats[query], name, name) : NULL;
    sqlite3_free(name);
    return sql;
}

static HbStatus shadow_statement(HbShadow *shadow, HbShadowTable table, HbShadowQuery query,
                                 sqlite3_stmt **statement) {
    HB_TRY(hb_refuse_reentry(shadow));
    sqlite3_stmt **kept = &shadow->statements[table][query];
    if (!*kept) {
        char *sql = shadow_query_text(shadow, table, query);
        if (!sql) return HB_NOMEM;
        const int code = sqlite3_prepare_v3(
            shadow->db, sql, -1, SQLITE_PREPARE_PERSISTENT | SQLITE_PREPARE_NO_VTAB, kept, NULL);
        sqlite3_free(sql);
        HB_TRY(hb_shadow_status(shadow, code));
    }
    *statement = *kept;
    return HB_OK;
}

typedef HbStatus (*TakeShadowRow)(HbShadow *shadow, sqlite3_stmt *statement, void *target);

/* Steps it once, hands any row to `take`, and resets it. */
static HbStatus run_shadow_statement(HbShadow *shadow, sqlite3_stmt *statement, TakeShadowRow take,
                                     void *target) {
    const uint64_t rollbacks = shadow->rollbacks;
    const int64_t users_rowid = sqlite3_last_insert_rowid(shadow->db);
    shadow->is_running = true;
    const bool has_row = sqlite3_step(statement) == SQLITE_ROW;
    const HbStatus taken = has_row && take ? take(shadow, statement, target) : HB_OK;
    const int code = sqlite3_reset(statement);
    shadow->is_running = false;
    sqlite3_set_last_insert_rowid(shadow->db, users_rowid);
    HB_TRY(hb_shadow_status(shadow, code));
    /* A rollback frees the edits that the caller may be working through. */
    if (shadow->rollbacks != rollbacks)
        return HB_FAIL_WITH(shadow, SQLITE_ABORT_ROLLBACK, "the transaction was rolled back");
    return taken;
}

/* Stepping a statement notices both sqlite3_interrupt and a progress handler. */
static HbStatus poll_shadow(HbHost *host) {
    HbShadow *shadow = (HbShadow *)host;
    sqlite3_stmt *statement = NULL;
    HB_TRY(shadow_statement(shadow, HB_SHADOW_CHUNKS, HB_SHADOW_POLL, &statement));
    return run_shadow_statement(shadow, statement, NULL, NULL);
}

static HbStatus keep_name(HbContext *context, const char *name, const char **kept) {
    HbBuffer copy = {0};
    HB_TRY(hb_append(context, &copy, name, strlen(name) + 1));
    *kept = copy.items;
    return HB_OK;
}

HbStatus hb_open_shadow(HbShadow *shadow, sqlite3 *db, const char *schema, const char *name) {
    *shadow = (HbShadow){.host = hb_sqlite_host(), .context = hb_context(&shadow->host), .db = db};
    shadow->host.poll = poll_shadow;
    HB_TRY(keep_name(&shadow->context, schema, &shadow->schema));
    return keep_name(&shadow->context, name, &shadow->name);
}

void hb_drop_shadow_statements(HbShadow *shadow) {
    for (int32_t table = 0; table < HB_SHADOW_TABLES; table++)
        for (int32_t query = 0; query < HB_SHADOW_QUERIES; query++)
            sqlite3_finalize(shadow->statements[table][query]);
    memset((void *)shadow->statements, 0, sizeof shadow->statements);
}

void hb_close_shadow(HbShadow *shadow) {
    hb_drop_shadow_statements(shadow);
    hb_context_close(&shadow->context);
}

/* Whole tables --------------------------------------------------------------------------------- */

int hb_is_shadow_name(const char *ending) {
    return sqlite3_stricmp(ending, hb_shadow_endings[HB_SHADOW_CHUNKS]) == 0 ||
           sqlite3_stricmp(ending, hb_shadow_endings[HB_SHADOW_INDEX]) == 0;
}

static HbStatus execute_and_free(HbShadow *shadow, char *sql) {
    const int code = sql ? sqlite3_exec(shadow->db, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return hb_shadow_status(shadow, code);
}

HbStatus hb_create_shadow_tables(HbShadow *shadow) {
    for (int32_t table = 0; table < HB_SHADOW_TABLES; table++)
        HB_TRY(execute_and_free(
            shadow,
            sqlite3_mprintf("CREATE TABLE \"%w\".\"%w_%s\"(id INTEGER PRIMARY KEY, data BLOB)",
                            shadow->schema, shadow->name, hb_shadow_endings[table])));
    return HB_OK;
}

HbStatus hb_rename_shadow_tables(HbShadow *shadow, const char *name) {
    for (int32_t table = 0; table < HB_SHADOW_TABLES; table++)
        HB_TRY(execute_and_free(
            shadow, sqlite3_mprintf("ALTER TABLE \"%w\".\"%w_%s\" RENAME TO \"%w_%s\"",
                                    shadow->schema, shadow->name, hb_shadow_endings[table], name,
                                    hb_shadow_endings[table])));
    return HB_OK;
}

HbStatus hb_drop_shadow_tables(HbShadow *shadow) {
    for (int32_t table = 0; table < HB_SHADOW_TABLES; table++)
        HB_TRY(execute_and_free(shadow, sqlite3_mprintf("DROP TABLE IF EXISTS \"%w\".\"%w_%s\"",
                                                        shadow->schema, shadow->name,
                                                        hb_shadow_endings[table])));
    return HB_OK;
}

HbStatus hb_run_in_savepoint(HbShadow *shadow) {
    return execute_and_free(
        shadow, sqlite3_mprintf("INSERT INTO \"%w\".\"%w_%s\"(id) SELECT 0 WHERE 0", shadow->schema,
                                shadow->name, hb_shadow_endings[HB_SHADOW_CHUNKS]));
}

/* Rows ----------------------------------------------------------------------------------------- */

typedef struct WantedRow {
    HbShadowTable table;
    HbShadowRow *row;
} WantedRow;

static HbStatus copy_shadow_row(HbShadow *shadow, sqlite3_stmt *statement, void *target) {
    enum {
        LARGEST_ROW = 1 << 20 /* far above any real one. The rest is dropped, so it fails checks */
    };
    const WantedRow *wanted = target;
    const void *bytes = sqlite3_column_blob(statement, 1);
    const size_t size = bytes ? (size_t)hb_min(sqlite3_column_bytes(statement, 1), LARGEST_ROW) : 0;
    HB_TRY(HB_RESERVE(&shadow->context, shadow->last_read[wanted->table], size + 1));
    uint8_t *copy = shadow->last_read[wanted->table].items;
    if (size) memcpy(copy, bytes, size);
    const bool is_last =
        sqlite3_column_count(statement) < 3 || sqlite3_column_type(statement, 2) == SQLITE_NULL;
    *wanted->row = (HbShadowRow){sqlite3_column_int64(statement, 0), copy, size,
                                 is_last ? INT64_MAX : sqlite3_column_int64(statement, 2)};
    return HB_OK;
}

HbStatus hb_get_shadow_row(HbShadow *shadow, HbShadowTable table, HbShadowQuery query, int64_t id,
                           HbShadowRow *row) {
    *row = (HbShadowRow){0};
    sqlite3_stmt *statement = NULL;
    HB_TRY(shadow_statement(shadow, table, query, &statement));
    sqlite3_bind_int64(statement, 1, id);
    return run_shadow_statement(shadow, statement, copy_shadow_row, &(WantedRow){table, row});
}

static HbStatus run_shadow_put(HbShadow *shadow, sqlite3_stmt *statement, int64_t id,
                               const uint8_t *bytes, size_t size) {
    sqlite3_bind_int64(statement, 1, id);
    HB_TRY(hb_shadow_status(shadow, sqlite3_bind_blob64(statement, 2, bytes, size, SQLITE_STATIC)));
    const HbStatus status = run_shadow_statement(shadow, statement, NULL, NULL);
    sqlite3_bind_null(statement, 2);
    return status;
}

HbStatus hb_put_shadow_row(HbShadow *shadow, HbShadowTable table, int64_t id, const uint8_t *bytes,
                           size_t size) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(shadow_statement(shadow, table, HB_SHADOW_PUT, &statement));
    return run_shadow_put(shadow, statement, id, bytes, size);
}

HbStatus hb_put_shadow_row_repeatedly(HbShadow *shadow, HbShadowTable table, const HbShadowRow *row,
                                      int64_t times) {
    sqlite3_stmt *statement = NULL;
    /* A join takes some microseconds to start. */
    const HbShadowQuery query = times <= 64 ? HB_SHADOW_PUT_A_FEW_TIMES : HB_SHADOW_PUT_REPEATEDLY;
    HB_TRY(shadow_statement(shadow, table, query, &statement));
    sqlite3_bind_int64(statement, 3, times);
    return run_shadow_put(shadow, statement, row->id, row->bytes, row->size);
}

HbStatus hb_delete_shadow_row(HbShadow *shadow, HbShadowTable table, int64_t id) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(shadow_statement(shadow, table, HB_SHADOW_DELETE, &statement));
    sqlite3_bind_int64(statement, 1, id);
    return run_shadow_statement(shadow, statement, NULL, NULL);
}

HbStatus hb_clear_shadow_rows(HbShadow *shadow, HbShadowTable table, int64_t first, int64_t last) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(shadow_statement(shadow, table, HB_SHADOW_CLEAR, &statement));
    sqlite3_bind_int64(statement, 1, first);
    sqlite3_bind_int64(statement, 2, last);
    return run_shadow_statement(shadow, statement, NULL, NULL);
}

static HbStatus copy_shadow_size(HbShadow *shadow, sqlite3_stmt *statement, void *size) {
    (void)shadow;
    *(HbShadowSize *)size =
        (HbShadowSize){sqlite3_column_int64(statement, 0), sqlite3_column_int64(statement, 1)};
    return HB_OK;
}

HbStatus hb_measure_shadow_rows(HbShadow *shadow, HbShadowTable table, int64_t first, int64_t last,
                                HbShadowSize *size) {
    *size = (HbShadowSize){0};
    sqlite3_stmt *statement = NULL;
    HB_TRY(shadow_statement(shadow, table, HB_SHADOW_MEASURE, &statement));
    sqlite3_bind_int64(statement, 1, first);
    sqlite3_bind_int64(statement, 2, last);
    return run_shadow_statement(shadow, statement, copy_shadow_size, size);
}
