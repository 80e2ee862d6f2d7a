#include "bind/vtab/cursor_memory.h"

#include "bind/tables/cache.h"

static void free_unless_held(HbCursorMemory *memory) {
    if (memory->is_on_shelf || memory->has_cursor) return;
    hb_cache_end_run(&memory->cache);
    hb_clear_memo(&memory->memo);
    sqlite3_free(memory);
}

void hb_leave_cursor_memory(HbCursorMemory *memory) {
    if (!memory) return;
    memory->has_cursor = false;
    free_unless_held(memory);
}

static void take_memory_off_shelf(HbShelved *shelved) {
    HbCursorMemory *memory = (HbCursorMemory *)shelved;
    memory->is_on_shelf = false;
    free_unless_held(memory);
}

static bool keeps_same_rows(HbPlan a, HbPlan b) {
    return a.keys == b.keys && a.grouping == b.grouping;
}

static HbCursorMemory *find_shelved_memory(HbShelved *shelved, const HbBinding *binding,
                                           HbPlan plan) {
    for (; shelved; shelved = shelved->next) {
        HbCursorMemory *memory = (HbCursorMemory *)shelved;
        if (!memory->has_cursor && memory->binding == binding &&
            keeps_same_rows(memory->plan, plan))
            return memory;
    }
    return NULL;
}

static HbStatus find_cursor_memory(const HbBinding *binding, HbPlan plan, HbCursorMemory **found) {
    HbConnection *connection = binding->connection;
    HbShelved **shelf = connection->sink ? connection->sink->shelf : NULL;
    HbCursorMemory *memory = shelf ? find_shelved_memory(*shelf, binding, plan) : NULL;
    if (!memory) {
        memory = sqlite3_malloc64(sizeof *memory);
        if (!memory) return HB_NOMEM;
        *memory = (HbCursorMemory){.is_on_shelf = shelf != NULL,
                                   .binding = binding,
                                   .plan = plan,
                                   .memo.context = hb_context(&connection->host)};
        if (shelf) {
            memory->shelved = (HbShelved){*shelf, take_memory_off_shelf};
            *shelf = &memory->shelved;
        }
    }
    memory->has_cursor = true;
    *found = memory;
    return HB_OK;
}

/* Such a function's work may be far more than its rows. */
static bool reads_a_board(const HbBinding *binding) {
    for (int32_t i = 0; i < binding->param_count; i++) {
        const HbParamType type = binding->function->params[i].type;
        if (type == HB_PARAM_NEARBY || type == HB_PARAM_BOARD) return true;
    }
    return false;
}

/* Only a statement that is run more than once has its tables kept. */
static int64_t note_plan_run(HbConnection *connection, int serial) {
    const int64_t number = (int64_t)serial + 1;
    int64_t *slot = &connection->run_plans[serial % HB_REMEMBERED_PLANS];
    const bool has_run = *slot == number;
    *slot = number;
    return has_run ? number : 0;
}

HbStatus hb_fit_cursor_memory(HbCursorMemory **memory, const HbBinding *binding, int serial,
                              const char *spelt_plan, bool is_inherited) {
    if (*memory && (*memory)->serial == serial) return HB_OK;
    if (is_inherited) {
        hb_leave_cursor_memory(*memory);
        *memory = NULL;
    }
    const HbPlan plan = hb_read_plan(binding, spelt_plan);
    if (!*memory) HB_TRY(find_cursor_memory(binding, plan, memory));
    HbCursorMemory *own = *memory;
    /* The sides of an OR take turns with one cursor. */
    if (!keeps_same_rows(own->plan, plan)) hb_clear_memo(&own->memo);
    own->statement = own->is_on_shelf ? 0 : note_plan_run(binding->connection, serial);
    own->serial = serial;
    own->plan = plan;
    own->uses_memo =
        plan.keys || (binding->function->result != HB_RESULT_CELL && reads_a_board(binding));
    return HB_OK;
}
