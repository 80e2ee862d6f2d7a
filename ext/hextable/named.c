#include "hextable/named.h"

#include "bind/tables/named_table.h"
#include "hextable/lookup.h"
#include "hextable/module.h"
#include "hextable/scan.h"
#include "hextable/source.h"

/* It lasts through the calls of one statement, with what they have read. */
typedef struct NamedLayer {
    HbIndexRows index; /* first, so that its callback has the rest */
    HbNamedTable *table;
    HbStore *store;
    bool holds_store; /* in this call. Until then the store may be gone */
    int32_t layer;
    uint64_t version; /* of the store, for all that has been read */
    HbChunkCache cache;
    HbHash strips;        /* by the id of their first cell */
    int64_t calls, cells; /* that have used it, and that the table has, if that has been asked */
} NamedLayer;

/* `*store` is NULL unless the table is a hextable whose chunks can serve. */
static HbStatus look_up_layer(const HbNamedTable *table, HbStore **store, int32_t *layer) {
    const char *column = table->shape.kind == HB_MAP ? table->shape.columns[2].name : NULL;
    HB_TRY(hb_look_up_store(table->call, &table->name, column, store));
    if (!*store) return HB_OK;
    const HbDeclaration *declaration = &(*store)->declaration;
    *layer = column ? hb_declared_layer(declaration, column) : HB_CELL_LAYER;
    /* Reading it as any other table gives the errors for these. */
    if (*layer == HB_NOT_DECLARED || (table->param->cells_only && !column &&
                                      hb_declared_layer(declaration, "dir") != HB_NOT_DECLARED))
        *store = NULL;
    return HB_OK;
}

static HbStatus read_named_index(HbIndexRows *rows, int64_t id, const uint8_t **bytes,
                                 size_t *size);

static HbStatus take_least_cost_and_index(NamedLayer *named) {
    HbStore *store = named->store;
    HbSource *source = &named->table->source;
    named->index.read = read_named_index;
    source->knows_least = named->layer == store->declaration.cost_layer;
    /* An index knows nothing of costs that are not yet written. */
    source->index = source->knows_least && !store->edits.sets_costs ? &named->index : NULL;
    return source->knows_least ? hb_least_stored_cost(store, &source->least) : HB_OK;
}

/* Holds none if the name has come to mean a table of another kind, or with other columns. */
static HbStatus find_named_store_again(NamedLayer *named) {
    HbStore *store = NULL;
    int32_t layer = 0;
    HB_TRY(look_up_layer(named->table, &store, &layer));
    named->holds_store = store && layer == named->layer;
    named->table->is_outdated |=
        !named->holds_store || store != named->store || store->version != named->version;
    if (named->holds_store) named->store = store;
    return HB_OK;
}

static HbStatus hold_named_store(NamedLayer *named) {
    if (!named->holds_store) HB_TRY(find_named_store_again(named));
    if (named->holds_store) return HB_OK;
    return HB_FAIL(&named->table->call->context, "it changed while the statement was running");
}

/* A failure after the store was found is the store's, and one before is the call's own. */
static HbStatus named_status(const NamedLayer *named, HbStatus status) {
    return named->holds_store ? hb_store_status(named->table->call, named->store, status) : status;
}

/* The source's callbacks ----------------------------------------------------------------------- */

static NamedLayer *layer_of_source(HbSource *source) {
    return ((HbNamedTable *)source)->stored;
}

static HbStatus explain_named(const NamedLayer *named, HbStatus status) {
    return status == HB_OK ? HB_OK : hb_explain_table(named->table, named_status(named, status));
}

/* A call that needs only what earlier ones have read runs no SQL. */
static HbStatus hold_store_for_chunk(NamedLayer *named, HbCell cell) {
    if (named->holds_store ||
        hb_hash_get(&named->cache.chunks, hb_chunk_id(named->layer, hb_chunk_key(cell))))
        return HB_OK;
    return hold_named_store(named);
}

static HbStatus read_named_chunk(HbSource *source, int32_t q, int32_t r, const HbMapChunk **chunk) {
    NamedLayer *named = layer_of_source(source);
    const HbCell corner = {q, r};
    HbStatus status = hb_in_range(corner) ? hold_store_for_chunk(named, corner) : HB_OK;
    if (status == HB_OK)
        status = hb_read_map_chunk(named->store, &named->cache, named->layer, corner, chunk);
    return explain_named(named, status);
}

static HbStatus add_named_strip(NamedLayer *named, HbCell first, HbStrip *strip) {
    HbChunkCache *cache = &named->cache;
    HB_TRY(hold_store_for_chunk(named, first));
    HB_TRY(hold_store_for_chunk(named, (HbCell){first.q, first.r + HB_CHUNK_SIDE}));
    HB_TRY(hb_read_layer_strip(named->store, cache, named->layer, first, strip));
    /* One that was joined from two chunks took memory, so it is made only once. */
    if (!(strip->bits & UINT32_MAX) || !(strip->bits >> HB_CHUNK_SIDE)) return HB_OK;
    void *kept = NULL;
    HB_TRY(hb_pool_take(cache->context, &cache->pool, sizeof *strip, &kept));
    return hb_hash_put(cache->context, &named->strips, hb_cell_id(first),
                       memcpy(kept, strip, sizeof *strip));
}

static HbStatus read_named_window(HbSource *source, int32_t q, int32_t r, HbRowSpan expected,
                                  HbStrip *strips) {
    (void)expected;
    NamedLayer *named = layer_of_source(source);
    const HbStrip *known = hb_hash_get(&named->strips, hb_cell_id((HbCell){q, r}));
    if (!known) return explain_named(named, add_named_strip(named, (HbCell){q, r}, strips));
    *strips = *known;
    return HB_OK;
}

static HbStatus read_named_box(HbSource *source, HbCell low, HbCell high, HbPacked *packed) {
    NamedLayer *named = layer_of_source(source);
    HbStatus status = hold_named_store(named);
    if (status == HB_OK)
        status = hb_pack_layer(named->store, named->layer, (HbScanBox){low, high},
                               &named->table->call->context, packed);
    return explain_named(named, status);
}

static HbStatus read_named_index(HbIndexRows *rows, int64_t id, const uint8_t **bytes,
                                 size_t *size) {
    NamedLayer *named = (NamedLayer *)rows;
    HbStatus status = hold_named_store(named);
    if (status == HB_OK) status = named->store->index.read(&named->store->index, id, bytes, size);
    return explain_named(named, status);
}

/* Opening -------------------------------------------------------------------------------------- */

static const HbScanBox whole_layer = {{-HB_COORD_MAX, -HB_COORD_MAX}, {HB_COORD_MAX, HB_COORD_MAX}};

static HbStatus start_named_source(NamedLayer *named) {
    HbSource *source = &named->table->source;
    if (named->table->param->type != HB_PARAM_NEARBY)
        return hb_pack_layer(named->store, named->layer, whole_layer, named->table->owner,
                             &source->packed);
    *source = (HbSource){.packed.kind = named->table->shape.kind,
                         .read_window = read_named_window,
                         .read_box = read_named_box,
                         .read_chunk = named->layer == HB_CELL_LAYER ? NULL : read_named_chunk};
    return take_least_cost_and_index(named);
}

static HbStatus open_named_hextable(HbNamedTable *table, bool *opened) {
    HbStore *store = NULL;
    int32_t layer = 0;
    bool may_be = false;
    if (table->shape.kind == HB_SET || table->shape.kind == HB_MAP)
        HB_TRY(hb_may_be_hextable(table->call, &table->name, &may_be));
    if (may_be) HB_TRY(look_up_layer(table, &store, &layer));
    if (!store) return HB_OK;
    NamedLayer *named = NULL;
    HB_TRY(HB_NEW(table->owner, named, 1));
    *named = (NamedLayer){.table = table,
                          .store = store,
                          .holds_store = true,
                          .layer = layer,
                          .version = store->version,
                          .cache.context = table->owner};
    table->stored = named;
    *opened = true;
    return named_status(named, start_named_source(named));
}

static bool store_is_unchanged(const NamedLayer *named) {
    for (const HbStore *store = hb_connection(named->table->call)->stores; store;
         store = store->next)
        if (store == named->store) return store->version == named->version;
    return false;
}

/* Only `cost` has its least value stored. Another column that serves as costs is read whole to find
 * it, once the calls that it would guide are enough to repay that. */
static HbStatus find_least_when_worth_it(NamedLayer *named) {
    enum {
        CELLS_PER_CALL = 4096
    };
    HbNamedTable *table = named->table;
    HbSource *source = &table->source;
    if (source->knows_least || !source->read_window || table->looked_up || !table->param->column ||
        strcmp(table->param->column, "cost") != 0)
        return HB_OK;
    if (named->calls++ == 0) {
        HB_TRY(hold_named_store(named));
        HB_TRY(hb_count_stored_cells(named->store, &named->cells));
    }
    if (named->calls * CELLS_PER_CALL < named->cells) return HB_OK;
    HB_TRY(hold_named_store(named));
    HbContext scratch = hb_context(table->owner->host);
    HbPacked costs;
    HbStatus status = hb_pack_layer(named->store, named->layer, whole_layer, &scratch, &costs);
    if (status == HB_OK) status = hb_least_value(&scratch, &costs, &source->least);
    hb_context_close(&scratch);
    source->knows_least = true;
    if (status != HB_OK) source->least = 0;
    return status == HB_LIMIT ? HB_OK : status;
}

static HbStatus resume_named_hextable(HbNamedTable *table) {
    NamedLayer *named = table->stored;
    named->holds_store = false;
    if (!table->snapshot_held || !store_is_unchanged(named)) HB_TRY(find_named_store_again(named));
    return table->is_outdated ? HB_OK : named_status(named, find_least_when_worth_it(named));
}

const HbStorage hb_hextable_storage = {"hextable", &hb_hextable_module, open_named_hextable,
                                       resume_named_hextable};
