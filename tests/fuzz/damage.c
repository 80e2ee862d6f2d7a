#include "damage.h"

#include "../faults/host.h"
#include "core/base/bits.h"
#include "core/base/stored.h"
#include "core/search/index/index_format.h"

typedef enum Action {
    SET_BYTE,
    INSERT_BYTE,
    REMOVE_BYTE,
    CUT_SHORT,
    DELETE_ROW,
    COPY_ROW,
    CHANGE_ID,
    ACTIONS
} Action;

enum {
    PATCH_SIZE = 5,
    SEALED = 0x80, /* a bit of the action */
    MOST_ROWS = 64,
    LARGEST_ROW = 1 << 15
};

typedef struct Row {
    bool is_index, is_deleted, is_sealed;
    int64_t id;
    size_t size;
    uint8_t bytes[LARGEST_ROW];
} Row;

static Row rows[MOST_ROWS];
static size_t row_count, landmark_count;

static sqlite3_stmt *must_prepare(sqlite3 *db, const char *sql) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        give_up(sql, sqlite3_errmsg(db));
    return statement;
}

static void read_sound_rows(sqlite3 *db) {
    sqlite3_stmt *select = must_prepare(db, "SELECT is_index, id, data FROM sound_rows");
    for (row_count = 0; sqlite3_step(select) == SQLITE_ROW; row_count++) {
        Row *row = &rows[row_count];
        const size_t size = (size_t)sqlite3_column_bytes(select, 2);
        if (row_count == MOST_ROWS || size > LARGEST_ROW) give_up("sound_rows", "too large");
        row->is_index = sqlite3_column_int(select, 0);
        row->is_deleted = row->is_sealed = false;
        row->id = sqlite3_column_int64(select, 1);
        row->size = size;
        memcpy(row->bytes, sqlite3_column_blob(select, 2), size);
        if (row->is_index && row->id == 0) landmark_count = row->bytes[6];
    }
    sqlite3_finalize(select);
}

static void apply_patch(const uint8_t *patch) {
    Row *row = &rows[patch[1] % row_count];
    const size_t at = hb_load_u16(patch + 2) % (row->size + 1);
    const Row *other = &rows[patch[4] % row_count];
    row->is_sealed |= (patch[0] & SEALED) != 0;
    switch ((Action)((patch[0] & ~SEALED) % ACTIONS)) {
    case INSERT_BYTE:
        if (row->size + 1 >= LARGEST_ROW) break;
        memmove(row->bytes + at + 1, row->bytes + at, row->size++ - at);
        row->bytes[at] = patch[4];
        break;
    case REMOVE_BYTE:
        if (at < row->size) memmove(row->bytes + at, row->bytes + at + 1, --row->size - at);
        break;
    case CUT_SHORT:
        row->size = at;
        break;
    case DELETE_ROW:
        row->is_deleted = true;
        break;
    case COPY_ROW:
        memmove(row->bytes, other->bytes, row->size = other->size);
        break;
    case CHANGE_ID:
        row->id ^= (int64_t)hb_bit(patch[4] % 64);
        break;
    default:
        if (at < row->size) row->bytes[at] = patch[4];
    }
}

/* These two follow docs/formats.md. */
static void seal_record(Row *row) {
    hb_store(row->bytes + row->size - 4,
             hb_checksum(hb_mix((uint64_t)row->id), row->bytes, row->size - 4), 4);
}

static void seal_index_row(Row *row) {
    const size_t entries_end = 4 + landmark_count * HB_DISTANCES_ENTRY_SIZE;
    const bool has_entries = row->id != 0 && row->size >= entries_end;
    size_t offsets_at = entries_end;
    for (size_t at = 4; has_entries && at < entries_end; at += HB_DISTANCES_ENTRY_SIZE) {
        const uint8_t form = row->bytes[at + 12];
        const size_t size =
            hb_offsets_size(&(HbDistances){.width = form % 16U, .listed = form / 16U});
        if (offsets_at + size > row->size) break;
        hb_store(row->bytes + at + 8, hb_checksum(0, row->bytes + offsets_at, size), 4);
        offsets_at += size;
    }
    const size_t sealed = has_entries ? entries_end : row->size;
    hb_store(row->bytes, hb_checksum((uint64_t)row->id, row->bytes + 4, sealed - 4), 4);
}

static void write_rows(sqlite3 *db) {
    must_run(db, "DELETE FROM fuzzed_chunks; DELETE FROM fuzzed_index");
    sqlite3_stmt *inserts[2] = {must_prepare(db, "REPLACE INTO fuzzed_chunks VALUES (?1, ?2)"),
                                must_prepare(db, "REPLACE INTO fuzzed_index VALUES (?1, ?2)")};
    for (Row *row = rows; row < rows + row_count; row++) {
        if (row->is_deleted) continue;
        if (row->is_sealed && row->size >= 4) (row->is_index ? seal_index_row : seal_record)(row);
        sqlite3_stmt *insert = inserts[row->is_index];
        sqlite3_bind_int64(insert, 1, row->id);
        sqlite3_bind_blob64(insert, 2, row->bytes, row->size, SQLITE_STATIC);
        if (run_statement(insert).code != SQLITE_OK) give_up("damaging", sqlite3_errmsg(db));
    }
    sqlite3_finalize(inserts[0]);
    sqlite3_finalize(inserts[1]);
}

static void sql_damage(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count;
    sqlite3 *db = sqlite3_context_db_handle(sql);
    const uint8_t *patches = sqlite3_value_blob(values[0]);
    const size_t size = (size_t)sqlite3_value_bytes(values[0]);
    read_sound_rows(db);
    for (size_t at = 0; row_count && at + PATCH_SIZE <= size; at += PATCH_SIZE)
        apply_patch(patches + at);
    write_rows(db);
    bool is_forged = false;
    for (const Row *row = rows; row < rows + row_count; row++)
        is_forged |= row->is_sealed;
    sqlite3_result_int(sql, is_forged);
}

void add_damage_function(sqlite3 *db) {
    sqlite3_create_function(db, "hextable_damage", 1, SQLITE_UTF8, NULL, sql_damage, NULL, NULL);
}
