/* A hextable's two shadow tables, NAME_chunks and NAME_index, and all the SQL that runs on them.
 * Each is (id INTEGER PRIMARY KEY, data BLOB). */
#ifndef HB_HEXTABLE_SHADOW_H
#define HB_HEXTABLE_SHADOW_H

#include "bind/call/sql.h"

typedef enum HbShadowTable {
    HB_SHADOW_CHUNKS,
    HB_SHADOW_INDEX,
    HB_SHADOW_TABLES
} HbShadowTable;

extern const char *const hb_shadow_endings[HB_SHADOW_TABLES];

typedef enum HbShadowQuery {
    HB_SHADOW_GET,
    HB_SHADOW_GET_AT_OR_BEFORE,
    HB_SHADOW_PUT,
    HB_SHADOW_PUT_REPEATEDLY,
    HB_SHADOW_PUT_A_FEW_TIMES,
    HB_SHADOW_DELETE,
    HB_SHADOW_CLEAR,
    HB_SHADOW_MEASURE,
    HB_SHADOW_POLL,
    HB_SHADOW_QUERIES
} HbShadowQuery;

typedef struct HbShadow {
    /* First, so that a poll has the rest. It is not the connection's host, since hex_limit bounds
     * what a function reads, not what a table holds. */
    HbHost host;
    HbContext context; /* lasts as long as the table is connected */
    sqlite3 *db;
    const char *schema, *name;
    int error_code;     /* SQLite's, behind HB_HOST_ERROR */
    bool is_running;    /* one of its statements, from which a trigger or a hook might come back */
    uint64_t rollbacks; /* so far. A statement that fails may roll back the whole transaction */
    sqlite3_stmt *statements[HB_SHADOW_TABLES][HB_SHADOW_QUERIES];
    HB_ARRAY(uint8_t) last_read[HB_SHADOW_TABLES];
} HbShadow;

typedef struct HbShadowRow {
    int64_t id;
    uint8_t *bytes; /* NULL if there is no row. A copy, good until that table is next read */
    size_t size;
    int64_t following; /* from HB_SHADOW_GET_AT_OR_BEFORE: the next row's id, or INT64_MAX */
} HbShadowRow;

HbStatus hb_open_shadow(HbShadow *shadow, sqlite3 *db, const char *schema, const char *name);
void hb_close_shadow(HbShadow *shadow);

/* They are prepared again as they are needed. None may be running. */
void hb_drop_shadow_statements(HbShadow *shadow);

/* Whether "chunks" in "world_chunks", say, is the ending of a shadow table. */
int hb_is_shadow_name(const char *ending);

HbStatus hb_create_shadow_tables(HbShadow *shadow);
HbStatus hb_rename_shadow_tables(HbShadow *shadow, const char *name);
HbStatus hb_drop_shadow_tables(HbShadow *shadow);

/* Runs a statement that changes nothing, but for which SQLite opens and releases a savepoint. */
HbStatus hb_run_in_savepoint(HbShadow *shadow);

/* `query` is HB_SHADOW_GET or HB_SHADOW_GET_AT_OR_BEFORE. */
HbStatus hb_get_shadow_row(HbShadow *shadow, HbShadowTable table, HbShadowQuery query, int64_t id,
                           HbShadowRow *row);
HbStatus hb_put_shadow_row(HbShadow *shadow, HbShadowTable table, int64_t id, const uint8_t *bytes,
                           size_t size);
/* The same, in one statement that SQLite counts as so many changes. */
HbStatus hb_put_shadow_row_repeatedly(HbShadow *shadow, HbShadowTable table, const HbShadowRow *row,
                                      int64_t times);
HbStatus hb_delete_shadow_row(HbShadow *shadow, HbShadowTable table, int64_t id);
HbStatus hb_clear_shadow_rows(HbShadow *shadow, HbShadowTable table, int64_t first, int64_t last);

typedef struct HbShadowSize {
    int64_t rows, bytes;
} HbShadowSize;

/* Of those with ids from `first` to `last`. */
HbStatus hb_measure_shadow_rows(HbShadow *shadow, HbShadowTable table, int64_t first, int64_t last,
                                HbShadowSize *size);

/* Errors ---------------------------------------------------------------------------------------
 * The message is the host's, and leaves out this prefix. */
#define HB_HEXTABLE_PREFIX "hextable: "

/* The status for the result of an SQLite call. */
HbStatus hb_shadow_status(HbShadow *shadow, int code);

/* An error that SQLite is to report with this result code. */
#define HB_FAIL_WITH(shadow, code, ...)                                                            \
    ((shadow)->error_code = (code), hb_set_message(&(shadow)->context, __VA_ARGS__), HB_HOST_ERROR)

/* "'world' is damaged: row 7 of its chunks is missing", where the fault is "is missing". */
void hb_describe_damage(HbShadow *shadow, int64_t id, const char *fault);
#define HB_FAIL_DAMAGED(shadow, id, fault) (hb_describe_damage(shadow, id, fault), HB_HOST_ERROR)

/* For a function of index.h, whose only HB_INVALID is damage. */
HbStatus hb_index_status(HbShadow *shadow, HbStatus status);

/* An error if one of its own statements is running. */
HbStatus hb_refuse_reentry(HbShadow *shadow);

/* SQLite's result code for a status. A failure replaces `*message` with one from sqlite3_malloc. */
int hb_shadow_result(HbShadow *shadow, HbStatus status, char **message);

#endif
