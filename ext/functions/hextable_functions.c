/* What a hextable holds. */
#include "core/base/short_text.h"
#include "functions/table.h"
#include "hextable/index.h"
#include "hextable/lookup.h"

static HbStatus add_hextable_info_row(HbCall *call, HbStore *store) {
    static const char *const state_names[] = {
        [HB_INDEX_NONE] = "none", [HB_INDEX_READY] = "ready", [HB_INDEX_STALE] = "stale"};
    int64_t cells = 0;
    HbShadowSize chunks;
    HbShadowSize index;
    HbIndexState state = HB_INDEX_NONE;
    HB_TRY(hb_count_stored_cells(store, &cells));
    HB_TRY(hb_measure_shadow_rows(&store->shadow, HB_SHADOW_CHUNKS, INT64_MIN, INT64_MAX, &chunks));
    HB_TRY(hb_measure_shadow_rows(&store->shadow, HB_SHADOW_INDEX, INT64_MIN, INT64_MAX, &index));
    HB_TRY(hb_stored_index_state(store, &state));
    return hb_add_row(call, (HbField[]){hb_integer_field(cells), hb_integer_field(chunks.bytes),
                                        hb_integer_field(index.bytes),
                                        hb_string_field(state_names[state])});
}

static HbStatus run_hextable_info(HbCall *call) {
    const HbField given = call->args[0].field;
    HbTableName name;
    HbStore *store = NULL;
    HB_TRY(hb_split_table_name(call, given, &call->context, &name));
    HB_TRY(hb_look_up_store(call, &name, NULL, &store));
    if (!store)
        return HB_FAIL(&call->context, "name must be that of a hextable, got %s",
                       hb_quoted(given.bytes, given.size).text);
    return hb_store_status(call, store, add_hextable_info_row(call, store));
}

static const HbFunction hextable_functions[] = {
    {.name = "hextable_info",
     .params = {HB_TEXT("name")},
     .result = HB_RESULT_ROWS,
     .columns = {"cells INTEGER", "bytes INTEGER", "index_bytes INTEGER", "index_state TEXT"},
     .help = "The size of a hextable, and the size and state of its route index.",
     .run = run_hextable_info,
     .reads_tables = true},
};

const HbSection hb_hextable_section = HB_SECTION(hextable_functions);
