#include "bind/tables/cache.h"

#include "bind/call/loan.h"
#include "bind/call/quirks.h"
#include "bind/tables/sql_table.h"

enum {
    MOST_CACHED = 48,
    MOST_KEPT = 160,
    MOST_KEPT_BYTES = 16000000,
    LONGEST_KEPT_TEXT = 10000,
    MOST_READERS = 8
};

struct HbCached {
    HbCached *next; /* used less recently */
    HbContext context;
    const HbParam *param; /* the first that it was read for */
    HbField text;
    bool is_valid;
    uint32_t forgettings; /* the connection's count, when it was read */
    HbParser parser;      /* NULL for a table */
    void *parsed;
    HbNamedTable *table;
    int64_t readers[MOST_READERS]; /* statements that have each opened the table, and then 0s */
};

static HbCached *unlink_cached(HbCached **link) {
    HbCached *cached = *link;
    *link = cached->next;
    return cached;
}

static void free_cached(HbCached *cached) {
    if (cached->table) hb_close_table(cached->table);
    HbContext context = cached->context; /* it holds the entry itself */
    hb_context_close(&context);
}

/* What the connection keeps ---------------------------------------------------------------------*/

static HbConnection *cached_connection(const HbCached *cached) {
    return (HbConnection *)cached->context.host;
}

static HbCached *take_kept(HbConnection *connection, HbCached **link) {
    connection->kept_count--;
    connection->kept_bytes -= (*link)->context.bytes;
    return unlink_cached(link);
}

void hb_forget_kept(HbConnection *connection) {
    connection->forgettings++;
    while (connection->kept)
        free_cached(take_kept(connection, &connection->kept));
}

void hb_release_connection(void *connection) {
    HbConnection *released = connection;
    if (--released->references > 0) return;
    hb_forget_kept(released);
    hb_forget_loans(released);
    sqlite3_free(released->locked_schema);
    sqlite3_free(released);
}

/* An entry counts against the calls that use it, so it must leave them room. */
static uint64_t most_kept_bytes(const HbCached *cached) {
    const uint64_t share = hb_memory_budget(&cached->context) / 16;
    return share < MOST_KEPT_BYTES ? share : MOST_KEPT_BYTES;
}

static bool is_worth_keeping(const HbCached *cached) {
    return cached->is_valid && cached->forgettings == cached_connection(cached)->forgettings &&
           cached->text.size <= LONGEST_KEPT_TEXT &&
           cached->context.bytes <= most_kept_bytes(cached) &&
           (cached->parser || (cached->readers[0] && hb_table_can_be_kept(cached->table)));
}

static void keep_cached(HbCached *cached) {
    HbConnection *connection = cached_connection(cached);
    cached->next = connection->kept;
    connection->kept = cached;
    connection->kept_count++;
    connection->kept_bytes += cached->context.bytes;
    const uint64_t most_bytes = most_kept_bytes(cached);
    while (connection->kept &&
           (connection->kept_count > MOST_KEPT || connection->kept_bytes > most_bytes)) {
        HbCached **oldest = &connection->kept;
        while ((*oldest)->next)
            oldest = &(*oldest)->next;
        free_cached(take_kept(connection, oldest));
    }
}

void hb_cache_end_run(HbCached **cache) {
    while (*cache) {
        HbCached *cached = unlink_cached(cache);
        if (is_worth_keeping(cached))
            keep_cached(cached);
        else
            free_cached(cached);
    }
}

/* A statement's own cache -----------------------------------------------------------------------*/

static void free_statement_cache(void *cache) {
    hb_cache_end_run(cache);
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

static bool serves(const HbCached *cached, const HbParam *param, HbField text, HbParser parser) {
    const HbParam *first = cached->param;
    if (cached->text.size != text.size || cached->parser != parser || !cached->is_valid ||
        first->kind != param->kind || first->or_map != param->or_map ||
        (first->type == HB_PARAM_LINKS) != (param->type == HB_PARAM_LINKS) ||
        memcmp(cached->text.bytes, text.bytes, text.size) != 0)
        return false;
    if (parser) return cached->text.type == text.type;
    return (first->cells_only || !param->cells_only) &&
           (hb_is_read_nearby(param) || !is_read_by_window(cached)) &&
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

static bool has_reader(const HbCached *cached, int64_t statement) {
    for (size_t i = 0; i < MOST_READERS && cached->readers[i]; i++)
        if (cached->readers[i] == statement) return true;
    return false;
}

/* The statement has just opened the table with its own rights. The new entry takes the place of one
 * that is kept for other statements, and serves those too. */
static void become_shared_entry(HbCall *call, HbCached *cached) {
    HbConnection *connection = hb_connection(call);
    cached->readers[0] = call->links->statement;
    for (HbCached **link = &connection->kept; cached->readers[0] && *link; link = &(*link)->next) {
        if (!serves(*link, cached->param, cached->text, NULL)) continue;
        memcpy(cached->readers + 1, (*link)->readers, (MOST_READERS - 1) * sizeof(int64_t));
        free_cached(take_kept(connection, link));
        return;
    }
}

typedef enum CacheFind {
    FOUND_NOTHING,
    FOUND_IN_CALL,
    FOUND_IN_RUN,
    FOUND_KEPT
} CacheFind;

/* What it finds becomes the first entry of the statement's cache. */
static CacheFind find_cached(HbCall *call, const HbParam *param, HbField text, HbParser parser) {
    for (HbCached **link = call->links->cache; *link; link = &(*link)->next) {
        if (!serves(*link, param, text, parser)) continue;
        const CacheFind find = (*link)->context.payer ? FOUND_IN_CALL : FOUND_IN_RUN;
        use_cached(call, unlink_cached(link));
        return find;
    }
    HbConnection *connection = hb_connection(call);
    for (HbCached **link = &connection->kept; *link; link = &(*link)->next) {
        if (!serves(*link, param, text, parser) ||
            (!parser && !has_reader(*link, call->links->statement)))
            continue;
        use_cached(call, take_kept(connection, link));
        return FOUND_KEPT;
    }
    return FOUND_NOTHING;
}

static HbStatus add_cached(HbCall *call, const HbParam *param, HbField text, HbCached **added) {
    HbContext context = hb_context(call->context.host);
    char *memory = NULL;
    HB_TRY(hb_resize(&context, &memory, (uint64_t)sizeof(HbCached) + text.size, 1));
    text.bytes = memcpy(memory + sizeof(HbCached), text.bytes, text.size);
    *added = (HbCached *)(void *)memory;
    **added = (HbCached){.context = context,
                         .param = param,
                         .text = text,
                         .forgettings = hb_connection(call)->forgettings};
    use_cached(call, *added);
    return HB_OK;
}

HbStatus hb_cached_parse(HbCall *call, const HbParam *param, HbField text, HbParser parser,
                         void **parsed) {
    if (!call->links->cache) HB_TRY(find_statement_cache(call->links));
    if (find_cached(call, param, text, parser) != FOUND_NOTHING) {
        *parsed = (*call->links->cache)->parsed;
        return HB_OK;
    }
    HbCached *cached = NULL;
    HB_TRY(add_cached(call, param, text, &cached));
    cached->parser = parser;
    HB_TRY(parser(call, param, cached->text, &cached->context, &cached->parsed));
    cached->is_valid = true;
    *parsed = cached->parsed;
    return HB_OK;
}

HbStatus hb_cached_table(HbCall *call, const HbParam *param, HbField text, HbNamedTable **table) {
    if (!call->links->cache) HB_TRY(find_statement_cache(call->links));
    const CacheFind find = find_cached(call, param, text, NULL);
    HbCached *cached = find == FOUND_NOTHING ? NULL : *call->links->cache;
    if (find == FOUND_IN_RUN)
        HB_TRY(hb_resume_table(cached->table, call, param, &cached->is_valid));
    if (find == FOUND_KEPT) HB_TRY(hb_revive_table(cached->table, call, param, &cached->is_valid));
    if (!cached || !cached->is_valid) {
        const HbCached *stale = cached;
        HbNamedTable *earlier = stale ? stale->table : NULL;
        if (find == FOUND_KEPT && hb_has_deserialized(hb_connection(call)->db)) earlier = NULL;
        HB_TRY(add_cached(call, param, text, &cached));
        HB_TRY(HB_NEW(&cached->context, cached->table, 1));
        if (find == FOUND_IN_RUN) cached->table->writes = earlier->writes;
        HB_TRY(hb_open_table(cached->table, &cached->context, call, param, cached->text, earlier));
        if (stale)
            memcpy(cached->readers, stale->readers, sizeof cached->readers);
        else
            become_shared_entry(call, cached);
        cached->is_valid = true;
    }
    *table = cached->table;
    return HB_OK;
}

HbStatus hb_find_cache_writes(HbCall *call, HbCached *cache, HbWrites *writes) {
    *writes = HB_WRITES_NONE;
    for (; cache; cache = cache->next) {
        if (!cache->table || !cache->is_valid) continue;
        HB_TRY(hb_learn_table_writes(cache->table, call));
        if (cache->table->writes > *writes) *writes = cache->table->writes;
    }
    return HB_OK;
}

void hb_cache_end_call(HbCall *call, bool has_failed) {
    hb_end_callback(call);
    for (HbCached *cached = *call->links->cache; cached; cached = cached->next)
        if (cached->table && cached->context.payer) hb_end_table_queries(cached->table);
    uint64_t bytes = 0;
    int32_t count = 0;
    for (HbCached **link = call->links->cache; *link;) {
        HbCached *cached = *link;
        const bool used = cached->context.payer != NULL;
        if (used) {
            call->context.bytes -= cached->context.bytes;
            cached->context.payer = NULL;
            if (cached->table) hb_suspend_table(cached->table, call, has_failed);
        }
        bytes += cached->context.bytes;
        /* Windows are cheap to read again, and nothing refers to them after their call. */
        const bool needed = used && cached->is_valid && !is_read_by_window(cached);
        const bool crowded = ++count > MOST_CACHED || bytes > hb_memory_budget(&call->context) / 4;
        if (!needed && (crowded || !cached->is_valid))
            free_cached(unlink_cached(link));
        else
            link = &cached->next;
    }
}
