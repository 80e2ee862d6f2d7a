/* SELECT from a hextable: a scan of its cells, with a column's chunk read only when a value is
 * asked for. The table may be written between two rows, so borrowed chunks are checked for age. */
#include "hextable/bounds.h"
#include "hextable/module.h"
#include "hextable/rows.h"

typedef struct BorrowedColumn {
    const HbChunk *chunk; /* NULL at first */
    int64_t key;
    uint32_t slab; /* the dq that it has values for */
    uint64_t age;
} BorrowedColumn;

typedef struct HextableCursor {
    sqlite3_vtab_cursor base;
    HbContext context;
    HbScan scan;
    HbCell cell;
    bool at_end;
    bool gives_store; /* see HB_STORE_POINTER */
    HbCell piece;     /* the cell that bit 0 of `left` stands for */
    uint64_t left;    /* the rows of the piece after this one */
    uint64_t version; /* of the store, when `left` was read */
    bool keeps[2];    /* whether it serves an UPDATE that does not set q, and r */
    int32_t columns_read;
    BorrowedColumn columns[];
} HextableCursor;

int hb_hextable_open(sqlite3_vtab *table, sqlite3_vtab_cursor **opened) {
    HbStore *store = hb_vtab_store(table);
    const HbStatus status = hb_refuse_spoilt(store);
    if (status != HB_OK) return hb_vtab_result(table, status);
    const size_t size =
        sizeof(HextableCursor) + (size_t)store->declaration.count * sizeof(BorrowedColumn);
    HextableCursor *cursor = sqlite3_malloc64(size);
    if (!cursor) return SQLITE_NOMEM;
    memset(cursor, 0, size);
    cursor->context = hb_context(&store->shadow.host);
    cursor->scan = (HbScan){.store = store, .context = &cursor->context, .layer = HB_CELL_LAYER};
    if (store->cursor_count++ == 0) hb_clear_chunk_cache(store);
    *opened = &cursor->base;
    return SQLITE_OK;
}

int hb_hextable_close(sqlite3_vtab_cursor *base) {
    HextableCursor *cursor = (HextableCursor *)base;
    HbStore *store = cursor->scan.store;
    if (--store->cursor_count == 0) hb_clear_chunk_cache(store);
    hb_context_close(&cursor->context);
    sqlite3_free(cursor);
    return SQLITE_OK;
}

static HbStatus skip_deleted_rows(HextableCursor *cursor) {
    const HbReadChunk *read = NULL;
    HB_TRY(hb_borrow_chunk(cursor->scan.store, HB_CELL_LAYER, hb_chunk_key(cursor->piece), &read));
    cursor->left &= read->chunk.map.members[hb_chunk_offset(cursor->piece.q)];
    return HB_OK;
}

static HbStatus advance_hextable_cursor(HextableCursor *cursor) {
    const HbStore *store = cursor->scan.store;
    if (cursor->left && cursor->version != store->version) HB_TRY(skip_deleted_rows(cursor));
    cursor->version = store->version;
    if (!cursor->left) {
        HbStrip piece;
        const HbStatus status = hb_next_piece(&cursor->scan, &piece, &cursor->left);
        cursor->at_end = status != HB_OK;
        if (cursor->at_end) return status == HB_DONE ? HB_OK : status;
        cursor->piece = (HbCell){piece.q, piece.r};
    }
    const int32_t dr = hb_first_scanned(&cursor->scan, cursor->left);
    cursor->cell = (HbCell){cursor->piece.q, cursor->piece.r + dr};
    cursor->left ^= hb_bit(dr);
    return HB_OK;
}

int hb_hextable_filter(sqlite3_vtab_cursor *base, int plan, const char *unused, int count,
                       sqlite3_value **values) {
    (void)unused;
    (void)count;
    HextableCursor *cursor = (HextableCursor *)base;
    cursor->left = 0;
    cursor->gives_store = plan == HB_HIDDEN_COLUMN_PLAN;
    if (cursor->gives_store) {
        /* The hidden column reads as NULL, so no other value is equal to it. */
        HbStore **wanted = sqlite3_value_pointer(values[0], HB_STORE_POINTER);
        if (wanted) *wanted = cursor->scan.store;
        cursor->at_end = !wanted;
        return SQLITE_OK;
    }
    hb_forget_moves(cursor->scan.store); /* every UPDATE starts here */
    HbScanBox box;
    const HbStatus status = hb_read_bounds(plan, values, &box);
    if (status != HB_OK) return hb_vtab_result(base->pVtab, status);
    cursor->scan.is_backward = plan & HB_BACKWARD_PLAN;
    hb_start_scan(&cursor->scan, box);
    return hb_hextable_next(base);
}

int hb_hextable_next(sqlite3_vtab_cursor *base) {
    HextableCursor *cursor = (HextableCursor *)base;
    HB_ASSERT(!cursor->gives_store);
    return hb_vtab_result(base->pVtab, advance_hextable_cursor(cursor));
}

int hb_hextable_eof(sqlite3_vtab_cursor *base) {
    return ((const HextableCursor *)base)->at_end;
}

/* A scan comes back to each listed chunk for every dq. If they cannot all be kept for every column
 * that it reads, it keeps a few dq of each, so that it need not read them 32 times. */
static int32_t slab_width(const HextableCursor *cursor) {
    const uint64_t bytes_a_dq =
        (uint64_t)cursor->scan.list.count * (uint64_t)cursor->columns_read * 8 * HB_CHUNK_SIDE;
    int32_t width = HB_CHUNK_SIDE;
    while (width > 1 && bytes_a_dq * (uint64_t)width > (uint64_t)HB_MOST_CACHED_BYTES / 4 * 3)
        width /= 2;
    return width;
}

static HbStatus read_cursor_value(HextableCursor *cursor, int32_t index, double *value) {
    HbStore *store = cursor->scan.store;
    BorrowedColumn *column = &cursor->columns[index];
    const int64_t key = hb_chunk_key(cursor->cell);
    const int32_t dq = hb_chunk_offset(cursor->cell.q);
    if (!(column->slab >> dq & 1) || column->key != key ||
        column->age != store->version + store->cache_clearings) {
        cursor->columns_read += !column->chunk;
        const int32_t width = slab_width(cursor);
        const HbChunkSlab slab = {dq - dq % width, width};
        const HbReadChunk *read = NULL;
        HB_TRY(hb_borrow_slab(store, index + 1, key, slab, &read));
        *column = (BorrowedColumn){&read->chunk, key, hb_slab_bits(slab),
                                   store->version + store->cache_clearings};
    }
    *value = hb_chunk_value(column->chunk, cursor->cell);
    return HB_OK;
}

int hb_hextable_column(sqlite3_vtab_cursor *base, sqlite3_context *sql, int column) {
    HextableCursor *cursor = (HextableCursor *)base;
    const HbDeclaration *declaration = &cursor->scan.store->declaration;
    const int32_t index = column - HB_FIRST_DECLARED_COLUMN;
    if (index < 0 || cursor->gives_store) {
        if (index < 0 && sqlite3_vtab_nochange(sql)) cursor->keeps[column] = true;
        sqlite3_result_int64(sql, column == HB_Q_COLUMN ? cursor->cell.q : cursor->cell.r);
        return SQLITE_OK;
    }
    /* A row that may move needs all its values now: another may take its cell first. */
    const bool stays = cursor->keeps[HB_Q_COLUMN] && cursor->keeps[HB_R_COLUMN];
    if (index == declaration->count || (stays && sqlite3_vtab_nochange(sql))) return SQLITE_OK;
    double value = 0;
    const HbStatus status = read_cursor_value(cursor, index, &value);
    if (status != HB_OK) return hb_vtab_result(base->pVtab, status);
    if (isnan(value))
        sqlite3_result_null(sql); /* no result at all would mean "unchanged" */
    else if (declaration->columns[index].type == HB_PARAM_INTEGER && fabs(value) <= HB_WHOLE_MAX)
        sqlite3_result_int64(sql, (int64_t)value);
    else
        sqlite3_result_double(sql, value);
    return SQLITE_OK;
}

int hb_hextable_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    *rowid = hb_cell_id(((const HextableCursor *)base)->cell);
    return SQLITE_OK;
}
