/* This is Takahashi and Matsuyama's shortest-path heuristic for a Steiner tree.
 *
 * One run of Dijkstra's search serves every road. It keeps each cell's least total from the joined
 * cells, and pauses as soon as the cheapest site is sure. The new road's cells then go into its
 * heap at 0, so it visits again only the cells that they bring nearer.
 *
 * The search notes no sources. A road's source is found by walking back from its site, along all
 * the moves that give a cell its total, and hb_find_route then gives the one route between them. */
#include "core/search/network.h"

#include "core/base/heap.h"
#include "core/search/rules/graph.h"

/* A search of an endless board cannot run out of cells. So once it has come to this many, and each
 * time that they double, it checks that some site has a route. */
enum {
    CELLS_BEFORE_ROUTE_CHECK = 256
};

typedef struct NetworkNotes {
    uint32_t site;   /* 1 + its index, while it is a site that is not joined; else 0 */
    uint32_t walked; /* the last road whose walk back came here */
    bool is_joined;
} NetworkNotes;

typedef struct Network {
    HbContext *context; /* for the search's own work */
    HbBoard *board;
    const HbSortedCells *sites;
    HbRoads *roads;
    uint32_t road_count;

    HbGraph graph;
    HbHeap open; /* nodes by total; one whose total has fallen since is passed over */
    HB_ARRAY(HbGraphNode) walk;
    int64_t cells_reached;
    bool has_overflowed; /* a move was left out, which matters only if the nodes run out */

    /* A tournament tree of the sites' totals. Site i is at `leaves + i`, infinite once it is
     * joined, and entry k is the lower of 2k and 2k + 1. */
    double *offers;
    size_t leaves;
    bool *is_joined;     /* for each site */
    size_t sites_wanted; /* those that are passable and not joined */

    /* The *root* is the site from which the present part of the network has grown. */
    size_t root;
    int64_t cells_before_root, next_route_check; /* values of `cells_reached` */
} Network;

static HbStatus network_notes(Network *network, HbGraphNode node, NetworkNotes **notes) {
    void *memory = NULL;
    HB_TRY(hb_node_notes(&network->graph, node, sizeof **notes, &memory));
    *notes = memory;
    return HB_OK;
}

/* The sites ------------------------------------------------------------------------------------ */

static bool is_passable_site(HbGraphNode node) {
    return hb_is_among(node.tile->passable, hb_node_cell(node));
}

static void set_site_offer(Network *network, size_t site, double total) {
    double *offers = network->offers;
    size_t at = network->leaves + site;
    offers[at] = total;
    for (at /= 2; at > 0; at /= 2)
        offers[at] = hb_lower(offers[2 * at], offers[2 * at + 1]);
}

static double least_site_offer(const Network *network) {
    return network->offers[1];
}

/* Of the sites that tie for the least total, the one that sorts first. */
static size_t cheapest_site(const Network *network) {
    size_t at = 1;
    while (at < network->leaves)
        at = 2 * at + !hb_is_as_cheap(network->offers[2 * at], least_site_offer(network));
    return at - network->leaves;
}

static HbStatus list_network_sites(Network *network) {
    const HbSortedCells *sites = network->sites;
    network->leaves = 1;
    while (network->leaves < sites->count)
        network->leaves *= 2;
    HB_TRY(HB_NEW(network->context, network->is_joined, sites->count));
    HB_TRY(HB_NEW(network->context, network->offers, 2 * network->leaves));
    for (size_t i = 0; i < 2 * network->leaves; i++)
        network->offers[i] = HUGE_VAL;
    for (size_t i = 0; i < sites->count; i++) {
        HbGraphNode node;
        NetworkNotes *notes = NULL;
        HB_TRY(hb_read_node(&network->graph, hb_sorted_cell(sites, i), 0, &node));
        HB_TRY(network_notes(network, node, &notes));
        notes->site = (uint32_t)i + 1;
        network->sites_wanted += is_passable_site(node);
        HB_TRY(hb_tick(network->context, 4));
    }
    return HB_OK;
}

static void plan_route_check(Network *network) {
    const int64_t reached = network->cells_reached;
    const int64_t more = hb_min(reached - network->cells_before_root + CELLS_BEFORE_ROUTE_CHECK,
                                (network->context->host->cell_limit - reached) / 2 + 1);
    network->next_route_check = hb_is_endless(&network->board->rules) ? reached + more : INT64_MAX;
}

/* Gives HB_DONE if no site that is left has a route. Every joined cell has one from the root, so it
 * is enough to try from there. */
static HbStatus check_for_route(Network *network) {
    HbTrip trip = {.start = hb_sorted_cell(network->sites, network->root),
                   .facing = HB_NO_DIR,
                   .last_facing = HB_NO_DIR};
    HbRoute route;
    for (size_t i = network->root; i < network->sites->count; i++)
        if (!network->is_joined[i]) HB_PUSH(network->context, trip.goals, network->sites->items[i]);
    HB_TRY(hb_tick(network->context, (int64_t)(network->sites->count - network->root)));
    HB_TRY(hb_find_route(network->context, network->board, trip, &route));
    hb_free(network->context, trip.goals.items);
    hb_free(network->context, route.steps);
    plan_route_check(network);
    return route.count ? HB_OK : HB_DONE;
}

/* The search ----------------------------------------------------------------------------------- */

static HbStatus lower_network_total(Network *network, HbGraphNode node, double total) {
    double *known = hb_node_total(&network->graph, node);
    if (total >= *known) return HB_OK;
    if (isinf(*known)) HB_TRY(hb_check_cells(network->context, ++network->cells_reached));
    *known = total;
    const NetworkNotes *notes = node.tile->notes; /* a tile that has a site has notes */
    if (notes && notes[node.index].site) set_site_offer(network, notes[node.index].site - 1, total);
    return hb_heap_push(network->context, &network->open,
                        (HbHeapItem){hb_real_key(total), node.tile, node.index});
}

static HbStatus join_network_cell(Network *network, HbCell cell) {
    HbGraphNode node;
    NetworkNotes *notes = NULL;
    HB_TRY(hb_read_node(&network->graph, cell, 0, &node));
    HB_TRY(network_notes(network, node, &notes));
    notes->is_joined = true;
    if (notes->site) {
        set_site_offer(network, notes->site - 1, HUGE_VAL);
        network->is_joined[notes->site - 1] = true;
        network->sites_wanted -= is_passable_site(node);
        notes->site = 0;
    }
    return lower_network_total(network, node, 0);
}

static HbStatus expand_network_node(Network *network, HbHeapItem item) {
    HbGraph *graph = &network->graph;
    const HbGraphNode node = {item.pointer, (uint32_t)item.number, 0};
    const double total = hb_key_real(item.key);
    if (total > *hb_node_total(graph, node)) return HB_OK;
    HB_TRY(hb_list_moves(graph, node, total, 0, true));
    for (size_t i = 0; i < graph->moves.count; i++) {
        const HbMove *move = &graph->moves.items[i];
        network->has_overflowed |= isinf(move->total);
        HB_TRY(lower_network_total(network, move->to, move->total));
    }
    return HB_OK;
}

/* Goes on until every cell that is as cheap as the cheapest site has its least total. Gives HB_DONE
 * if no site that is left has a route. */
static HbStatus settle_to_cheapest_site(Network *network) {
    HbHeap *open = &network->open;
    for (;;) {
        if (!network->sites_wanted) return HB_DONE;
        const double least = least_site_offer(network);
        if (isinf(least) && network->cells_reached >= network->next_route_check)
            HB_TRY(check_for_route(network));
        if (!open->count && isinf(least))
            return network->has_overflowed ? hb_refuse_overflow(network->context) : HB_DONE;
        if (!open->count || !hb_is_as_cheap(hb_key_real(open->items[0].key), least)) return HB_OK;
        HB_TRY(expand_network_node(network, hb_heap_pop(open)));
        HB_TRY(hb_tick(network->context, 4));
    }
}

/* Roads ---------------------------------------------------------------------------------------- */

/* Of the joined cells from which the site is cheapest, the one that sorts first. */
static HbStatus find_road_source(Network *network, HbCell site, HbCell *source) {
    HbGraph *graph = &network->graph;
    HbGraphNode node;
    NetworkNotes *notes = NULL;
    uint64_t first = UINT64_MAX;
    HB_TRY(hb_read_node(graph, site, 0, &node));
    HB_PUSH(network->context, network->walk, node);
    while (network->walk.count) {
        node = network->walk.items[--network->walk.count];
        HB_TRY(network_notes(network, node, &notes));
        if (notes->walked == network->road_count) continue;
        notes->walked = network->road_count;
        const HbCell cell = hb_axial_cell(hb_node_cell(node));
        if (notes->is_joined && hb_cell_key(cell) < first) {
            first = hb_cell_key(cell);
            *source = cell;
        }
        const double total = *hb_node_total(graph, node);
        HB_TRY(hb_list_moves_into(graph, node));
        for (size_t i = 0; i < graph->moves.count; i++) {
            const HbMove *move = &graph->moves.items[i];
            if (hb_is_as_cheap(*hb_node_total(graph, move->to) + move->cost, total))
                HB_PUSH(network->context, network->walk, move->to);
        }
        HB_TRY(hb_tick(network->context, 8));
    }
    HB_ASSERT(first != UINT64_MAX);
    return HB_OK;
}

static HbStatus add_network_road(Network *network, HbCell site) {
    HbPair room;
    HbTrip trip = {
        .facing = HB_NO_DIR, .goals = hb_only_cell(site, &room), .last_facing = HB_NO_DIR};
    HbRoute route;
    network->road_count++;
    HB_TRY(find_road_source(network, site, &trip.start));
    HB_TRY(hb_find_route(network->context, network->board, trip, &route));
    HB_ASSERT(route.count > 1);
    HB_TRY(hb_check_cells(network->context, (int64_t)(network->roads->count + route.count)));
    HbRoadStep next = {.road = network->road_count};
    for (; hb_next_route_step(&route, &next.at); next.step++) {
        HB_PUSH(network->board->context, *network->roads, next);
        HB_TRY(join_network_cell(network, (HbCell){next.at.q, next.at.r}));
        HB_TRY(hb_tick(network->context, 4));
    }
    hb_free(network->context, route.steps);
    return HB_OK;
}

/* Adds roads until no site is in reach, and then gives HB_DONE. The totals from earlier roots can
 * stay: no cell that has one leads to a site that is left. */
static HbStatus grow_network(Network *network) {
    network->open.count = 0;
    network->cells_before_root = network->cells_reached;
    plan_route_check(network);
    HB_TRY(join_network_cell(network, hb_sorted_cell(network->sites, network->root)));
    for (;;) {
        HB_TRY(settle_to_cheapest_site(network));
        HB_TRY(add_network_road(network, hb_sorted_cell(network->sites, cheapest_site(network))));
    }
}

static HbStatus join_network_sites(Network *network) {
    const HbGraphKind kind = {.has_start = true,
                              .start = hb_sorted_cell(network->sites, 0),
                              .origins = network->sites,
                              .always_rises = hb_is_endless(&network->board->rules)};
    HB_TRY(hb_open_graph(&network->graph, network->context, network->board, kind));
    HB_TRY(list_network_sites(network));
    for (; network->sites_wanted; network->root++) {
        if (network->is_joined[network->root]) continue;
        const HbStatus status = grow_network(network);
        if (status != HB_DONE) return status;
    }
    return HB_OK;
}

HbStatus hb_build_network(HbBoard *board, const HbSortedCells *sites, HbRoads *roads) {
    if (!sites->count) return HB_OK;
    HbContext scratch = hb_scratch(board->context);
    Network network = {.context = &scratch, .board = board, .sites = sites, .roads = roads};
    return hb_close_scratch(board->context, &scratch, join_network_sites(&network));
}
