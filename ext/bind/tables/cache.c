#include "bind/tables/cache.h"

#include "bind/json/json_rows.h"
#include "bind/tables/named_table.h"

/* SQLite keeps auxiliary data with a negative index until the statement or trigger ends, even if
 * the arguments change. Its own JSON functions rely on that. */
enum {
    STATEMENT_CACHE_INDEX = -0x484558,
    MOST_CACHED = 32
};

struct HbCached {
    HbCached *next; /* used less recently */
    HbContext context;
    const HbParam *param; /* the first that it was read for */
    HbField text;
    bool is_table, is_valid;
    HbNamedTable table; /* for JSON, only its source */
};

static void free_cached(HbCached **link) {
    HbCached *cached = *link;
    *link = cached->next;
    HbContext context = cached->context; /* it holds the entry itself */
    hb_context_close(&context);
}

void hb_cache_free(HbCached **cache) {
    while (*cache)
        free_cached(cache);
}

static void free_statement_cache(void *cache) {
    hb_cache_free(cache);
    sqlite3_free(cache);
}

static HbStatus find_statement_cache(HbCallLinks *links) {
    links->cache = sqlite3_get_auxdata(links->expression, STATEMENT_CACHE_INDEX);
    if (links->cache) return HB_OK;
    HbCached **cache = sqlite3_malloc64(sizeof *cache);
    if (!cache) return HB_NOMEM;
    *cache = NULL;
    sqlite3_set_auxdata(links->expression, STATEMENT_CACHE_INDEX, cache, free_statement_cache);
    links->cache = sqlite3_get_auxdata(links->expression, STATEMENT_CACHE_INDEX);
    /* With STAT4 the planner itself calls functions on constants, and there is no statement yet. */
    if (!links->cache) links->cache = &links->own_cache;
    return HB_OK;
}

static bool serves(const HbCached *cached, const HbCall *call, const HbParam *param, HbField text) {
    const HbParam *first = cached->param;
    if (!cached->is_valid || first->kind != param->kind || cached->text.size != text.size ||
        memcmp(cached->text.bytes, text.bytes, text.size) != 0)
        return false;
    if (!cached->is_table) return true;
    if (!hb_table_is_fresh(&cached->table, call)) return false;
    return (first->cells_only || !param->cells_only) &&
           (param->type == HB_PARAM_NEARBY || !cached->table.source.read_window) &&
           strcmp(first->column ? first->column : "", param->column ? param->column : "") == 0;
}

/* Puts the entry first, and counts its memory against this call. */
static void use_cached(HbCall *call, HbCached *cached) {
    cached->next = *call->links->cache;
    *call->links->cache = cached;
    if (cached->context.payer) return;
    cached->context.payer = &call->context;
    call->context.bytes += cached->context.bytes;
}

static HbStatus find_cached(HbCall *call, const HbParam *param, HbField text, HbCached **found) {
    if (!call->links->cache) HB_TRY(find_statement_cache(call->links));
    HbCached **link = call->links->cache;
    while (*link && !serves(*link, call, param, text))
        link = &(*link)->next;
    *found = *link;
    if (!*found) return HB_OK;
    *link = (*found)->next;
    use_cached(call, *found);
    return HB_OK;
}

static HbStatus add_cached(HbCall *call, const HbParam *param, HbField text, HbCached **added) {
    HbContext context = hb_context(call->context.host);
    char *memory = NULL;
    HB_TRY(hb_resize(&context, &memory, (uint64_t)sizeof(HbCached) + text.size, 1));
    char *copy = memory + sizeof(HbCached);
    memcpy(copy, text.bytes, text.size);
    *added = (HbCached *)(void *)memory;
    **added =
        (HbCached){.context = context, .param = param, .text = hb_text_field(copy, text.size)};
    use_cached(call, *added);
    return HB_OK;
}

HbStatus hb_cached_json(HbCall *call, const HbParam *param, HbField text, HbSource **source) {
    HbCached *cached = NULL;
    HB_TRY(find_cached(call, param, text, &cached));
    if (!cached) {
        HB_TRY(add_cached(call, param, text, &cached));
        HB_TRY(hb_pack_json(call, param, text, &cached->context, &cached->table.source.packed));
        cached->is_valid = true;
    }
    *source = &cached->table.source;
    return HB_OK;
}

HbStatus hb_cached_table(HbCall *call, const HbParam *param, HbField name, HbSource **source) {
    HbCached *cached = NULL;
    HB_TRY(find_cached(call, param, name, &cached));
    if (cached) HB_TRY(hb_resume_table(&cached->table, call, param, &cached->is_valid));
    if (!cached || !cached->is_valid) {
        HB_TRY(add_cached(call, param, name, &cached));
        cached->is_table = true;
        HB_TRY(hb_open_table(&cached->table, &cached->context, call, param, cached->text));
        cached->is_valid = true;
    }
    *source = &cached->table.source;
    return HB_OK;
}

void hb_cache_end_call(HbCall *call) {
    hb_end_callback(call);
    uint64_t bytes = 0;
    int32_t count = 0;
    for (HbCached **link = call->links->cache; *link;) {
        HbCached *cached = *link;
        const bool used = cached->context.payer != NULL;
        if (used) {
            call->context.bytes -= cached->context.bytes;
            cached->context.payer = NULL;
            if (cached->is_table) hb_suspend_table(&cached->table);
        }
        bytes += cached->context.bytes;
        /* Windows are cheap to read again, and nothing refers to them after their call. */
        const bool needed = used && !cached->table.source.read_window;
        const bool crowded = ++count > MOST_CACHED || bytes > hb_memory_budget(&call->context) / 4;
        if (!needed && (crowded || !cached->is_valid))
            free_cached(link);
        else
            link = &cached->next;
    }
}
