#include "core/sight/line_of_sight.h"

#include "core/packed/reader.h"
#include "core/sight/chain.h"
#include "core/sight/nearby.h"

typedef struct Sighting {
    HbScene *scene;
    HbSector sector;
    HbSightLine line;
    uint32_t clear; /* the chains that nothing has blocked so far */
} Sighting;

/* The chains that pass between two corners. */
static uint32_t chains_between(HbRayPoint end, HbRayPoint low, HbRayPoint high) {
    const int64_t over_low = hb_compare_slopes(end, low), under_high = hb_compare_slopes(high, end);
    return (over_low > 0 && under_high >= 0 ? HB_CHAIN_BELOW : 0U) |
           (over_low >= 0 && under_high > 0 ? HB_CHAIN_ABOVE : 0U);
}

/* Walking the line, for when it is shorter than the list of what might block it ---------------- */

static HbStatus cell_hides(Sighting *sighting, HbCell cell, HbRayPoint centre, bool *hides) {
    HbScene *scene = sighting->scene;
    *hides = false;
    if (scene->opaque.source) HB_TRY(hb_scene_get(scene, &scene->opaque, cell, 0, hides, NULL));
    if (*hides || !scene->heights.source) return HB_OK;
    double height = 0;
    HB_TRY(hb_scene_height(scene, cell, hides, &height));
    *hides = *hides && hb_too_high(&sighting->line, centre, height);
    return HB_OK;
}

/* Follows one chain until it is blocked. If it has met no corner by then, so is the other. */
static HbStatus walk_chain(Sighting *sighting, HbChainSide side) {
    HbScene *scene = sighting->scene;
    HbChain chain = hb_chain(sighting->sector, sighting->line.end, side);
    bool blocked = false;
    while (!blocked && !hb_chain_ended(&chain)) {
        HB_TRY(hb_tick(scene->context, 1));
        scene->cells_walked++;
        const HbCell left = chain.cell;
        const int32_t dir = hb_chain_step(&chain);
        if (scene->walls.source)
            HB_TRY(hb_scene_get(scene, &scene->walls, left, dir, &blocked, NULL));
        if (!blocked && !hb_chain_ended(&chain))
            HB_TRY(cell_hides(sighting, chain.cell, chain.centre, &blocked));
    }
    if (blocked) sighting->clear &= ~(uint32_t)(chain.has_parted ? side : HB_BOTH_CHAINS);
    return HB_OK;
}

static HbStatus walk_chains(Sighting *sighting) {
    HB_TRY(walk_chain(sighting, HB_CHAIN_BELOW));
    return sighting->clear == HB_CHAIN_ABOVE ? walk_chain(sighting, HB_CHAIN_ABOVE) : HB_OK;
}

/* Trying each item against the line, for when the list is the shorter -------------------------- */

static uint32_t chains_through_wall(const Sighting *sighting, HbCell cell, int32_t dir) {
    const HbFarEdge wall = hb_far_edge(&sighting->sector, cell, dir);
    const HbRayPoint centre = hb_sector_point(&sighting->sector, wall.cell),
                     end = sighting->line.end;
    if (centre.x < 0 || centre.x >= end.x) return 0;
    return chains_between(end, hb_far_corner(centre, wall.edge),
                          hb_far_corner(centre, wall.edge + 1));
}

static uint32_t chains_blocked_by(const Sighting *sighting, HbKind kind, const HbItem *item) {
    if (kind == HB_EDGES) return chains_through_wall(sighting, item->cell, item->dir);
    const HbRayPoint centre = hb_sector_point(&sighting->sector, item->cell),
                     end = sighting->line.end;
    if (centre.x <= 0 || centre.x >= end.x) return 0;
    const uint32_t chains =
        chains_between(end, hb_far_corner(centre, 0), hb_far_corner(centre, HB_FAR_EDGES));
    if (chains == 0 || kind == HB_SET) return chains;
    return hb_too_high(&sighting->line, centre, item->value * HB_HEIGHT_SCALE) ? chains : 0;
}

static HbStatus try_each_item(Sighting *sighting, HbSource *source, HbCell to) {
    if (!source) return HB_OK;
    const HbCell from = sighting->sector.origin;
    HbPacked packed;
    HB_TRY(hb_read_box(source, (HbCell){hb_min(from.q, to.q), hb_min(from.r, to.r)},
                       (HbCell){hb_max(from.q, to.q), hb_max(from.r, to.r)}, &packed));
    HbItemReader items = hb_item_reader(sighting->scene->context, &packed);
    HbItem item;
    while (sighting->clear && hb_next_item(&items, &item))
        sighting->clear &= ~chains_blocked_by(sighting, packed.kind, &item);
    return items.strips.status;
}

static bool worth_walking(const HbScene *scene, int64_t distance) {
    const int64_t items = hb_source_size(scene->opaque.source) +
                          hb_source_size(scene->walls.source) +
                          hb_source_size(scene->heights.source);
    return distance <= items && distance <= scene->context->host->cell_limit;
}

HbStatus hb_line_of_sight_to_copy(HbScene *scene, HbCell from, HbCell to, bool *sees) {
    double from_height = 0, to_height = 0;
    HB_TRY(hb_scene_height(scene, from, sees, &from_height));
    if (*sees) HB_TRY(hb_scene_height(scene, to, sees, &to_height));
    if (!*sees) return HB_OK;

    Sighting sighting = {
        .scene = scene, .sector = hb_sector_toward(from, to), .clear = HB_BOTH_CHAINS};
    sighting.line = (HbSightLine){hb_sector_point(&sighting.sector, to), from_height + scene->eye,
                                  to_height + scene->target, hb_sorts_before(to, from)};
    if (scene->wraps || worth_walking(scene, hb_distance(from, to))) {
        HB_TRY(walk_chains(&sighting));
    } else {
        HB_TRY(try_each_item(&sighting, scene->opaque.source, to));
        HB_TRY(try_each_item(&sighting, scene->walls.source, to));
        HB_TRY(try_each_item(&sighting, scene->heights.source, to));
    }
    *sees = sighting.clear != 0;
    return HB_OK;
}

HbStatus hb_line_of_sight(HbScene *scene, HbCell from, HbCell to, bool *sees) {
    if (!scene->wraps) return hb_line_of_sight_to_copy(scene, from, to, sees);
    HbCopies copies = hb_nearest_copies(&scene->wrap, from, to);
    *sees = hb_scene_is_empty(scene);
    while (!*sees && hb_next_copy(&copies, &to)) {
        HB_TRY(hb_check_cells(scene->context, scene->cells_walked + copies.steps));
        HB_TRY(hb_line_of_sight_to_copy(scene, from, to, sees));
    }
    return HB_OK;
}
