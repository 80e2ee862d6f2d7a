/* Here an edge's two names are its two directions: (cell, dir) leads from the cell's corner `dir`
 * to its corner `dir + 1`. From each edge that is not yet written, its chain is walked backward to
 * find the start, and then forward to write it. */
#include "geometry/chains.h"

#include "core/packed/reader.h"

typedef struct Chains {
    HbCornerWriter *writer;
    HB_ARRAY(int64_t) keys; /* of the edges, ascending */
    bool *written;          /* beside each key */
} Chains;

/* An edge in one direction, and the index of its key. */
typedef struct ChainLink {
    HbEdge edge;
    size_t index;
} ChainLink;

static int64_t chain_key(HbEdge edge) {
    edge = hb_edge(edge.cell, edge.dir);
    return 3 * hb_cell_id(edge.cell) + edge.dir;
}

static ChainLink reversed_link(ChainLink link) {
    const HbEdge edge = link.edge;
    return (ChainLink){{hb_neighbour(edge.cell, edge.dir), hb_opposite(edge.dir)}, link.index};
}

/* Looks outward from `link->index` in doubling steps, since the edge is near that one. */
static bool find_chain_link(const Chains *chains, ChainLink *link) {
    const int64_t key = chain_key(link->edge);
    const int64_t *keys = chains->keys.items;
    size_t low = link->index;
    size_t high = link->index + 1;
    for (size_t step = 1; low > 0 && keys[low] > key; step *= 2)
        low -= low < step ? low : step;
    for (size_t step = 1; high < chains->keys.count && keys[high] <= key; step *= 2)
        high += chains->keys.count - high < step ? chains->keys.count - high : step;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(keys[middle] > key ? &high : &low) = middle;
    }
    link->index = low;
    return keys[low] == key;
}

/* Moves on to the next edge, or gives false at the chain's end. */
static bool follow_chain(const Chains *chains, ChainLink *link) {
    const HbEdge edge = link->edge;
    const int32_t onward = (edge.dir + 1) % HB_DIRS;
    ChainLink round = {{edge.cell, onward}, link->index};
    ChainLink away = {{hb_neighbour(edge.cell, onward), (edge.dir + 5) % HB_DIRS}, link->index};
    const bool goes_round = find_chain_link(chains, &round);
    if (goes_round == find_chain_link(chains, &away)) return false;
    *link = goes_round ? round : away;
    return true;
}

/* Moves back to the first link of the chain, unless it is closed. */
static HbStatus rewind_chain(const Chains *chains, ChainLink *link) {
    ChainLink back = reversed_link(*link);
    while (follow_chain(chains, &back)) {
        HB_TRY(hb_tick(chains->writer->context, 4));
        if (back.index == link->index) return HB_OK;
    }
    *link = reversed_link(back);
    return HB_OK;
}

static double link_end_x(const Chains *chains, ChainLink link) {
    return hb_corner(chains->writer->plane, link.edge.cell, (link.edge.dir + 1) % HB_DIRS).x;
}

/* No two edges in a row lie on the y axis. */
static bool chain_leads_west(const Chains *chains, ChainLink link) {
    if (link_end_x(chains, link) == 0) (void)follow_chain(chains, &link);
    return link_end_x(chains, link) < 0;
}

static HbStatus write_chain(Chains *chains, size_t index) {
    const int64_t key = chains->keys.items[index];
    ChainLink link = {{hb_id_cell(hb_floor_div(key, 3)), (int32_t)hb_floor_mod(key, 3)}, index};
    HB_TRY(rewind_chain(chains, &link));
    HB_TRY(hb_start_path(chains->writer, HB_GEOMETRY_LINE, chain_leads_west(chains, link)));
    HB_TRY(hb_write_corner(chains->writer, link.edge.cell, link.edge.dir));
    do {
        chains->written[link.index] = true;
        HB_TRY(hb_write_corner(chains->writer, link.edge.cell, (link.edge.dir + 1) % HB_DIRS));
    } while (follow_chain(chains, &link) && !chains->written[link.index]);
    return hb_end_path(chains->writer);
}

static HbStatus read_chain_keys(Chains *chains, const HbPacked *edges) {
    HbContext *context = chains->writer->context;
    if (edges->count) HB_TRY(hb_expect_corners(chains->writer, edges->count + 1));
    HbItemReader items = hb_item_reader(context, edges);
    for (HbItem item; hb_next_item(&items, &item);)
        HB_PUSH(context, chains->keys, chain_key((HbEdge){item.cell, item.dir}));
    HB_TRY(items.strips.status);
    return HB_NEW(context, chains->written, chains->keys.count + 1);
}

HbStatus hb_write_chains(HbCornerWriter *writer, const HbPacked *edges) {
    Chains chains = {.writer = writer};
    HB_TRY(read_chain_keys(&chains, edges));
    HB_TRY(hb_start_shape(writer, HB_GEOMETRY_MULTI_LINE));
    for (size_t i = 0; i < chains.keys.count; i++) {
        HB_TRY(hb_tick(writer->context, 1));
        if (!chains.written[i]) HB_TRY(write_chain(&chains, i));
    }
    return hb_end_shape(writer, HB_GEOMETRY_MULTI_LINE);
}
