#include "bind/tables/link_table.h"

#include "bind/tables/sql_table.h"
#include "core/packed/wrapped.h"

enum {
    LINK_WINDOW_ROWS = 16,
    MOST_LINK_COPIES = 8
};

/* The links that leave one cell are a list. */
typedef struct FiledLink FiledLink;
struct FiledLink {
    const FiledLink *next;
    HbLink link;
};

struct HbLinkTable {
    HbLinkReader reader; /* first, so that its callback has the rest */
    HbNamedTable *table;
    HbWrap wrap;
    HbHash lists;     /* by the id of the cell that they leave */
    HbHash windows;   /* that have been read, by the id of their first cell */
    HbPool pool;      /* of their links */
    FiledLink *whole; /* once the table has been read whole; each is then under its wrapped cell */
    HB_ARRAY(HbLink) found;
};

static HbStatus file_link(HbLinkTable *links, HbCell cell, HbLink link, FiledLink *room) {
    *room = (FiledLink){hb_hash_get(&links->lists, hb_cell_id(cell)), link};
    HB_TRY(hb_tick(links->table->owner, 1));
    return hb_hash_put(links->table->owner, &links->lists, hb_cell_id(cell), room);
}

static HbStatus file_whole_table(HbLinkTable *links) {
    HbContext *owner = links->table->owner;
    const HbCollected *whole = &links->table->whole;
    hb_free(owner, links->lists.slots);
    links->lists = (HbHash){0};
    HB_TRY(hb_resize(owner, &links->whole, whole->link_count, sizeof(FiledLink)));
    for (size_t i = 0; i < whole->link_count; i++) {
        const HbCell from = hb_wrap(&links->wrap, whole->links[i].from);
        HB_TRY(hb_check_cell(owner, from));
        HB_TRY(file_link(links, from, whole->links[i], &links->whole[i]));
    }
    return HB_OK;
}

/* Reads the table whole instead, if windows turn out not to serve it. */
static HbStatus read_link_window(HbLinkTable *links, HbCell cell) {
    HbNamedTable *table = links->table;
    const int32_t first = (int32_t)(cell.r - hb_floor_mod(cell.r, LINK_WINDOW_ROWS));
    const int64_t id = hb_cell_id((HbCell){cell.q, first});
    if (hb_hash_get(&links->windows, id)) return HB_OK;
    HbRowCollector rows;
    hb_start_collecting(&rows, &table->call->context, &table->shape);
    HB_TRY(hb_read_table_rows(table, (int32_t)cell.q,
                              (HbRowSpan){first, first + LINK_WINDOW_ROWS - 1},
                              (HbRowSink){.collector = &rows}));
    if (!table->source.read_window) return file_whole_table(links);
    for (size_t i = 0; i < rows.links.count; i++) {
        void *room = NULL;
        HB_TRY(hb_pool_take(table->owner, &links->pool, sizeof(FiledLink), &room));
        HB_TRY(file_link(links, rows.links.items[i].from, rows.links.items[i], room));
    }
    hb_free(rows.context, rows.links.items);
    return hb_hash_put(table->owner, &links->windows, id, links);
}

static HbStatus gather_filed_links(HbLinkTable *links, HbCell filed_under, HbCell from) {
    HbContext *owner = links->table->owner;
    const FiledLink *filed = hb_hash_get(&links->lists, hb_cell_id(filed_under));
    for (; filed; filed = filed->next) {
        HbLink link = filed->link;
        link.from = from;
        link.to = hb_wrap(&links->wrap, link.to);
        HB_TRY(hb_check_cell(owner, link.to));
        HB_PUSH(owner, links->found, link);
    }
    return hb_tick(owner, (int64_t)links->found.count);
}

/* On a cylinder, a link may be stored at any copy of its cell among the table's columns. */
static HbStatus gather_from_windows(HbLinkTable *links, HbCell from) {
    const HbNamedTable *table = links->table;
    HbCell periods[2] = {0};
    const bool wraps = hb_wrap_periods(&links->wrap, periods) > 0;
    const int64_t first = wraps ? -hb_floor_div(from.q - table->first_q, periods[0].q) : 0;
    const int64_t last = wraps ? hb_floor_div(table->last_q - from.q, periods[0].q) : 0;
    for (int64_t turns = first; turns <= last && !links->whole; turns++) {
        const HbCell copy = hb_add(from, hb_scale(periods[0], turns));
        if (!hb_in_range(copy)) continue;
        HB_TRY(read_link_window(links, copy));
        HB_TRY(gather_filed_links(links, copy, from));
    }
    return HB_OK;
}

static HbStatus gather_links(HbLinkTable *links, HbCell from) {
    links->found.count = 0;
    if (!links->whole) HB_TRY(gather_from_windows(links, from));
    if (!links->whole) return HB_OK;
    links->found.count = 0;
    return gather_filed_links(links, from, from);
}

static HbStatus read_links_from(HbLinkReader *reader, HbCell from, const HbLink **found,
                                size_t *count) {
    HbLinkTable *links = (HbLinkTable *)reader;
    HB_TRY(hb_explain_table(links->table, gather_links(links, from)));
    *found = links->found.items;
    *count = links->found.count;
    return HB_OK;
}

/* An index finds the copies of a cell only if they are few, and each in a column of its own. */
static bool copies_can_be_sought(const HbNamedTable *table, const HbWrap *wrap) {
    HbCell periods[2];
    const int32_t count = hb_wrap_periods(wrap, periods);
    return count == 0 || (count == 1 && periods[0].q > 0 &&
                          table->last_q - table->first_q < MOST_LINK_COPIES * periods[0].q);
}

HbStatus hb_table_link_reader(HbNamedTable *table, const HbWrap *wrap, HbLinkReader **reader) {
    if (!table->links) HB_TRY(HB_NEW(table->owner, table->links, 1));
    HbLinkTable *links = table->links;
    const bool is_filed = links->whole && hb_is_same_wrap(&links->wrap, wrap);
    links->reader.read_from = read_links_from;
    links->table = table;
    links->wrap = *wrap;
    *reader = &links->reader;
    if (table->source.read_window && !copies_can_be_sought(table, wrap))
        HB_TRY(hb_explain_table(table, hb_read_whole_table(table)));
    if (table->source.read_window || is_filed) return HB_OK;
    return hb_explain_table(table, file_whole_table(links));
}
