#include "core/sight/line_of_sight.h"

#include "core/sight/nearby.h"
#include "core/sight/obstacles.h"

typedef struct Sighting {
    HbScene *scene;
    HbSector sector;
    HbSightLine line;
    HbTries tries;
} Sighting;

/* What the line meets. Cells are offsets from its start -------------------------------------- */

static HbStatus meet_wall(Sighting *sighting, HbEdge wall, uint32_t chains) {
    const HbEdge edge = {hb_add(sighting->sector.origin, wall.cell), wall.dir};
    double top = 0;
    HB_TRY(hb_scene_wall_top(sighting->scene, edge, &top));
    if (top == INFINITY ||
        (top > -INFINITY && hb_wall_blocks(&sighting->line, sighting->tries.end, wall, top)))
        sighting->tries.clear &= ~chains;
    return HB_OK;
}

/* A centre, with its scaled height or -INFINITY, and its cross product with the line. */
typedef struct GroundPoint {
    HbCell cell;
    double height;
    int64_t side;
} GroundPoint;

static HbStatus find_ground_point(Sighting *sighting, HbCell cell, GroundPoint *point) {
    bool found = false;
    *point = (GroundPoint){cell, 0, hb_lattice_cross(sighting->tries.end, cell)};
    HB_TRY(hb_scene_height(sighting->scene, hb_add(sighting->sector.origin, cell), &found,
                           &point->height));
    if (!found) point->height = -INFINITY;
    return HB_OK;
}

/* Smooth ground where the line passes between two neighbours, or through a centre that is given as
 * both. This is the one place that decides it, and it gives the same answer from either end. */
static void meet_smooth_ground(Sighting *sighting, const GroundPoint *a, const GroundPoint *b) {
    if (a->height == -INFINITY || b->height == -INFINITY) return;
    const bool swaps = hb_sorts_before(b->cell, a->cell);
    const GroundPoint *first = swaps ? b : a, *last = swaps ? a : b;
    int64_t part = hb_ring_of(a->cell), whole = sighting->tries.steps;
    if (a != b) {
        part = hb_abs(hb_lattice_cross(a->cell, b->cell));
        whole = hb_abs(a->side - b->side);
    }
    /* Like `part` along the line, this is out of `whole`, from `first` to `last`. */
    const double across = (double)hb_abs(first->side);
    double over = hb_over_line(&sighting->line, part, whole, first->height) +
                  (last->height - first->height) * across;
    /* Lowering each centre by its squared distance comes to this bulge between the ends. */
    if (sighting->scene->curve > 0) {
        const double along =
            (double)part * (double)(whole - part) * (double)hb_lattice_norm(sighting->tries.end);
        over +=
            sighting->scene->curve * (along - across * ((double)whole - across)) / (double)whole;
    }
    if (over > HB_HEIGHT_TOLERANCE * (double)whole) sighting->tries.clear = 0;
}

/* Walking the line, for when it is shorter than the list of what might block it ---------------- */

static HbStatus meet_chain_cell(Sighting *sighting, const HbChain *chain) {
    HbScene *scene = sighting->scene;
    bool hides = false;
    if (scene->opaque.source)
        HB_TRY(hb_scene_get(scene, &scene->opaque, chain->cell, 0, &hides, NULL));
    if (!hides && scene->heights.source && !scene->smooth) {
        double height = 0;
        HB_TRY(hb_scene_height(scene, chain->cell, &hides, &height));
        hides = hides && hb_too_high(&sighting->line, chain->centre, height);
    }
    if (hides) sighting->tries.clear &= ~(uint32_t)chain->side;
    if (hides || !scene->cover.source) return HB_OK;
    bool found = false;
    double value = 0;
    uint64_t cover = 0;
    HB_TRY(hb_scene_get(scene, &scene->cover, chain->cell, 0, &found, &value));
    HB_TRY(hb_cover_amount(scene, chain->cell, value, &cover));
    hb_add_cover(&sighting->tries, chain->side, cover);
    return HB_OK;
}

/* Follows one chain until it is blocked. If it has met no corner by then, so is the other. */
static HbStatus walk_chain(Sighting *sighting, HbChainSide side) {
    HbScene *scene = sighting->scene;
    const uint32_t *clear = &sighting->tries.clear;
    HbChain chain = hb_chain(sighting->sector, sighting->line.end, side);
    while (*clear & side && !hb_chain_ended(&chain)) {
        HB_TRY(hb_tick(scene->context, 1));
        scene->cells_walked++;
        const HbCell left = hb_subtract(chain.cell, sighting->sector.origin);
        const int32_t dir = hb_chain_step(&chain);
        if (scene->walls.source) HB_TRY(meet_wall(sighting, (HbEdge){left, dir}, side));
        if (*clear & side && !hb_chain_ended(&chain)) HB_TRY(meet_chain_cell(sighting, &chain));
    }
    if (!(*clear & side) && !chain.has_parted) sighting->tries.clear = 0;
    return HB_OK;
}

/* From a centre on the line to the next such, through the triangles of centres between them.
 * `along` and `aside` are the two directions that the line runs between. */
static HbStatus walk_triangles(Sighting *sighting, HbCell along, HbCell aside,
                               GroundPoint *centre) {
    GroundPoint right, left;
    HbCell behind = centre->cell;
    HB_TRY(find_ground_point(sighting, hb_add(behind, along), centre));
    if (centre->side == 0) return HB_OK;
    right = *centre;
    HB_TRY(find_ground_point(sighting, hb_add(behind, aside), &left));
    for (;;) {
        HB_TRY(hb_tick(sighting->scene->context, 2));
        meet_smooth_ground(sighting, &left, &right);
        if (!sighting->tries.clear) return HB_OK;
        HB_TRY(find_ground_point(sighting, hb_subtract(hb_add(left.cell, right.cell), behind),
                                 centre));
        if (centre->side == 0) return HB_OK;
        GroundPoint *passed = centre->side > 0 ? &left : &right;
        behind = passed->cell;
        *passed = *centre;
    }
}

static HbStatus walk_smooth_ground(Sighting *sighting) {
    const HbCell end = sighting->tries.end;
    const int32_t dir = (sighting->sector.dir + (sighting->line.end.y < 0)) % HB_DIRS;
    const HbSector between = hb_sector((HbCell){0, 0}, dir);
    GroundPoint centre = {0};
    while (sighting->tries.clear && !hb_same_cell(centre.cell, end)) {
        HB_TRY(hb_tick(sighting->scene->context, 2));
        if (hb_ring_of(centre.cell)) meet_smooth_ground(sighting, &centre, &centre);
        if (sighting->tries.clear)
            HB_TRY(walk_triangles(sighting, between.ahead, between.aside, &centre));
    }
    sighting->scene->cells_walked += hb_ring_of(centre.cell);
    return HB_OK;
}

static HbStatus walk_line(Sighting *sighting) {
    const HbScene *scene = sighting->scene;
    if (!scene->smooth || hb_scene_has_obstacles(scene)) {
        HB_TRY(walk_chain(sighting, HB_CHAIN_BELOW));
        if (sighting->tries.clear == HB_CHAIN_ABOVE) HB_TRY(walk_chain(sighting, HB_CHAIN_ABOVE));
    }
    return scene->smooth ? walk_smooth_ground(sighting) : HB_OK;
}

/* Trying each item against the line, for when the list is the shorter -------------------------- */

/* The item's centre, and the segments from it to the other side of the line. Each segment has one
 * end on the positive side. */
static HbStatus try_smooth_ground(Sighting *sighting, HbCell cell, double height) {
    const HbTries *tries = &sighting->tries;
    const GroundPoint point = {cell, height, hb_lattice_cross(tries->end, cell)};
    if (point.side == 0) meet_smooth_ground(sighting, &point, &point);
    for (int32_t dir = 0; dir < HB_DIRS && point.side > 0; dir++) {
        const HbCell next = hb_neighbour(cell, dir);
        const int64_t side = hb_lattice_cross(tries->end, next),
                      part = hb_lattice_cross(next, cell);
        if (side >= 0 || part <= 0 || part >= point.side - side) continue;
        GroundPoint other;
        HB_TRY(find_ground_point(sighting, next, &other));
        meet_smooth_ground(sighting, &point, &other);
    }
    return HB_OK;
}

static HbStatus try_item(Sighting *sighting, const HbView *view, HbItem item) {
    HbScene *scene = sighting->scene;
    HbTries *tries = &sighting->tries;
    HbEdge at = {hb_subtract(item.cell, sighting->sector.origin), item.dir};
    if (view == &scene->walls) {
        at = hb_facing_outward(at);
        const bool is_between = hb_lattice_dot(hb_wall_middle(at), tries->end) > 0 &&
                                hb_ring_of(at.cell) < tries->steps;
        const uint32_t chains = is_between ? hb_chains_through_wall(tries, at) : 0;
        return chains ? meet_wall(sighting, at, chains) : HB_OK;
    }
    if (hb_lattice_dot(at.cell, tries->end) <= 0 || hb_ring_of(at.cell) >= tries->steps)
        return HB_OK;
    const double height = item.value * HB_HEIGHT_SCALE;
    if (view == &scene->heights && scene->smooth)
        return try_smooth_ground(sighting, at.cell, height);
    const uint32_t chains = hb_chains_through_cell(tries, at.cell);
    if (!chains) return HB_OK;
    uint64_t cover = HB_BLOCKING_COVER;
    if (view == &scene->cover) HB_TRY(hb_cover_amount(scene, item.cell, item.value, &cover));
    if (view != &scene->heights ||
        hb_too_high(&sighting->line, hb_sector_point(&sighting->sector, item.cell), height))
        hb_add_cover(tries, chains, cover);
    return HB_OK;
}

static HbStatus try_each_item(Sighting *sighting, const HbView *view, HbCell to) {
    if (!view->source) return HB_OK;
    const HbCell from = sighting->sector.origin;
    HbPacked packed;
    HB_TRY(hb_read_box(view->source, (HbCell){hb_min(from.q, to.q), hb_min(from.r, to.r)},
                       (HbCell){hb_max(from.q, to.q), hb_max(from.r, to.r)}, &packed));
    HbItemReader items = hb_item_reader(sighting->scene->context, &packed);
    for (HbItem item; sighting->tries.clear && hb_next_item(&items, &item);)
        HB_TRY(try_item(sighting, view, item));
    return items.strips.status;
}

HbStatus hb_line_of_sight_to_copy(HbScene *scene, HbCell from, HbCell to, bool *sees) {
    double from_height = 0, to_height = 0;
    HB_TRY(hb_scene_height(scene, from, sees, &from_height));
    if (*sees) HB_TRY(hb_scene_height(scene, to, sees, &to_height));
    if (!*sees) return HB_OK;

    Sighting sighting = {.scene = scene,
                         .sector = hb_sector_toward(from, to),
                         .tries = hb_tries(hb_subtract(to, from))};
    sighting.line = (HbSightLine){hb_sector_point(&sighting.sector, to), from_height + scene->eye,
                                  to_height + scene->target, hb_sorts_before(to, from)};
    const HbView *const views[] = {&scene->opaque, &scene->walls, &scene->cover, &scene->heights};
    int64_t items = 0;
    for (size_t i = 0; i < HB_COUNT_OF(views); i++)
        items += hb_source_size(views[i]->source);
    if (scene->wraps || sighting.tries.steps <= hb_min(items, scene->context->host->cell_limit)) {
        HB_TRY(walk_line(&sighting));
    } else {
        for (size_t i = 0; i < HB_COUNT_OF(views); i++)
            HB_TRY(try_each_item(&sighting, views[i], to));
    }
    *sees = sighting.tries.clear != 0;
    return HB_OK;
}

HbStatus hb_line_of_sight(HbScene *scene, HbCell from, HbCell to, bool *sees) {
    if (!scene->wraps) return hb_line_of_sight_to_copy(scene, from, to, sees);
    HbCopies copies = hb_nearest_copies(&scene->wrap, from, to);
    *sees = !scene->heights.source && !hb_scene_has_obstacles(scene);
    while (!*sees && hb_next_copy(&copies, &to)) {
        HB_TRY(hb_check_cells(scene->context, scene->cells_walked + copies.steps));
        HB_TRY(hb_line_of_sight_to_copy(scene, from, to, sees));
    }
    return HB_OK;
}
