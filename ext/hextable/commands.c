#include "hextable/commands.h"

#include "bind/call/value.h"
#include "core/base/short_text.h"
#include "hextable/check.h"
#include "hextable/flush.h"
#include "hextable/index.h"
#include "hextable/source.h"
#include "hextable/transaction.h"

typedef HB_ARRAY(HbCell) ChunkCorners;

/* Of the chunks that have costs. */
static HbStatus list_cost_corners(HbStore *store, HbContext *context, ChunkCorners *corners) {
    const int64_t start = hb_chunk_id(store->declaration.cost_layer, 0);
    HbRecord record = {.next = start};
    while (record.next - start < HB_CHUNK_KEY_END) {
        HB_TRY(hb_read_record(&store->shadow, record.next, &record));
        if (record.size) HB_PUSH(context, *corners, hb_chunk_corner(record.id - start));
    }
    return HB_OK;
}

static HbStatus run_index_command(HbStore *store, HbContext *scratch) {
    if (store->declaration.cost_layer == HB_NOT_DECLARED)
        return HB_FAIL(scratch, "'index' needs a column named cost, and %s has none",
                       hb_quoted(store->shadow.name, strlen(store->shadow.name)).text);
    const int64_t first = hb_chunk_id(store->declaration.cost_layer, 0);
    HbShadowSize size;
    HB_TRY(hb_measure_shadow_rows(&store->shadow, HB_SHADOW_CHUNKS, first,
                                  first + HB_CHUNK_KEY_END - 1, &size));
    HB_TRY(hb_check_index_size(scratch, size.rows));
    ChunkCorners corners = {0};
    HB_TRY(list_cost_corners(store, scratch, &corners));
    HbCostSource costs;
    hb_start_cost_source(&costs, store, scratch);
    HB_TRY(hb_build_index(scratch, &costs.source, corners.items, corners.count));
    store->transaction.cells_repaired = store->transaction.repair_work = 0;
    hb_forget_put_off_repair(store);
    return HB_OK;
}

static HbStatus run_drop_index_command(HbStore *store, HbContext *scratch) {
    (void)scratch;
    hb_forget_put_off_repair(store);
    return store->index.clear(&store->index);
}

static HbStatus run_rebuild_command(HbStore *store, HbContext *scratch) {
    HbShadowSize index;
    HB_TRY(hb_rebuild_records(store, scratch));
    HB_TRY(hb_measure_shadow_rows(&store->shadow, HB_SHADOW_INDEX, 0, INT64_MAX, &index));
    HB_TRY(run_drop_index_command(store, scratch));
    if (index.rows == 0 || store->declaration.cost_layer == HB_NOT_DECLARED) return HB_OK;
    const HbStatus status = run_index_command(store, scratch);
    return status == HB_LIMIT ? HB_OK : status; /* it has outgrown its index */
}

static HbStatus run_check_command(HbStore *store, HbContext *scratch) {
    HB_TRY(hb_check_records(store, scratch));
    HbIndexState state = HB_INDEX_NONE;
    HB_TRY(hb_stored_index_state(store, &state));
    if (state != HB_INDEX_READY || store->declaration.cost_layer == HB_NOT_DECLARED) return HB_OK;
    ChunkCorners corners = {0};
    HB_TRY(list_cost_corners(store, scratch, &corners));
    HbCostSource costs;
    hb_start_cost_source(&costs, store, scratch);
    return hb_index_status(&store->shadow,
                           hb_check_index(scratch, &costs.source, corners.items, corners.count));
}

HbStatus hb_run_table_command(HbStore *store, sqlite3_value *command) {
    static const char *const names[] = {"index", "drop-index", "check", "rebuild", NULL};
    static const HbStoreJob jobs[] = {run_index_command, run_drop_index_command, run_check_command,
                                      run_rebuild_command};
    static const HbParam param = HB_KEYWORD("a command", names);
    HbArg chosen;
    HB_TRY(hb_read_any_number(&store->shadow.context, &param, command, false, &chosen));
    HB_TRY(hb_flush_store(store, HB_AFTER_STATEMENT));
    return hb_run_store_job(store, jobs[chosen.integer], HB_AFTER_STATEMENT);
}
