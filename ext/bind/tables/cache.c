#include "bind/tables/cache.h"

#include "bind/call/quirks.h"

enum {
    MOST_CACHED = 32
};

struct HbCached {
    HbCached *next; /* used less recently */
    HbContext context;
    const HbParam *param; /* the first that it was read for */
    HbField text;
    bool is_valid;
    HbParser parser; /* NULL for a table */
    void *parsed;
    HbNamedTable *table;
};

static void free_cached(HbCached **link) {
    HbCached *cached = *link;
    *link = cached->next;
    if (cached->table) hb_close_table(cached->table);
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
    links->cache = hb_kept_for_statement(links->expression);
    if (links->cache) return HB_OK;
    HbCached **cache = sqlite3_malloc64(sizeof *cache);
    if (!cache) return HB_NOMEM;
    *cache = NULL;
    hb_keep_for_statement(links->expression, cache, free_statement_cache);
    links->cache = hb_kept_for_statement(links->expression);
    /* With STAT4 the planner itself calls functions on constants, and there is no statement yet. */
    if (!links->cache) links->cache = &links->own_cache;
    return HB_OK;
}

static bool is_read_by_window(const HbCached *cached) {
    return cached->table && cached->table->source.read_window;
}

static bool serves(const HbCached *cached, const HbCall *call, const HbParam *param, HbField text,
                   HbParser parser) {
    const HbParam *first = cached->param;
    if (!cached->is_valid || cached->parser != parser || first->kind != param->kind ||
        first->or_map != param->or_map ||
        (first->type == HB_PARAM_LINKS) != (param->type == HB_PARAM_LINKS) ||
        cached->text.size != text.size || memcmp(cached->text.bytes, text.bytes, text.size) != 0)
        return false;
    if (parser) return true;
    if (!hb_table_is_fresh(cached->table, call)) return false;
    return (first->cells_only || !param->cells_only) &&
           (param->type == HB_PARAM_NEARBY || !is_read_by_window(cached)) &&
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

static HbStatus find_cached(HbCall *call, const HbParam *param, HbField text, HbParser parser,
                            HbCached **found) {
    if (!call->links->cache) HB_TRY(find_statement_cache(call->links));
    HbCached **link = call->links->cache;
    while (*link && !serves(*link, call, param, text, parser))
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

HbStatus hb_cached_parse(HbCall *call, const HbParam *param, HbField text, HbParser parser,
                         void **parsed) {
    HbCached *cached = NULL;
    HB_TRY(find_cached(call, param, text, parser, &cached));
    if (!cached) {
        HB_TRY(add_cached(call, param, text, &cached));
        cached->parser = parser;
        cached->text.type = text.type;
        HB_TRY(parser(call, param, cached->text, &cached->context, &cached->parsed));
        cached->is_valid = true;
    }
    *parsed = cached->parsed;
    return HB_OK;
}

HbStatus hb_cached_table(HbCall *call, const HbParam *param, HbField name, HbNamedTable **table) {
    HbCached *cached = NULL;
    HB_TRY(find_cached(call, param, name, NULL, &cached));
    if (cached) HB_TRY(hb_resume_table(cached->table, call, param, &cached->is_valid));
    if (!cached || !cached->is_valid) {
        HB_TRY(add_cached(call, param, name, &cached));
        HB_TRY(HB_NEW(&cached->context, cached->table, 1));
        HB_TRY(hb_open_table(cached->table, &cached->context, call, param, cached->text));
        cached->is_valid = true;
    }
    *table = cached->table;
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
            if (cached->table) hb_suspend_table(cached->table);
        }
        bytes += cached->context.bytes;
        /* Windows are cheap to read again, and nothing refers to them after their call. */
        const bool needed = used && !is_read_by_window(cached);
        const bool crowded = ++count > MOST_CACHED || bytes > hb_memory_budget(&call->context) / 4;
        if (!needed && (crowded || !cached->is_valid))
            free_cached(link);
        else
            link = &cached->next;
    }
}
