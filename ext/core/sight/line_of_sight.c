#include "core/sight/line_of_sight.h"

#include "core/packed/reader.h"
#include "core/sight/nearby.h"

/* The two chains: the segment shifted toward lower y, and toward higher. */
enum {
    CHAIN_BELOW = 1,
    CHAIN_ABOVE = 2,
    BOTH_CHAINS = CHAIN_BELOW | CHAIN_ABOVE
};

typedef struct Sighting {
    HbScene *scene;
    HbSector sector;
    HbSightLine line;
    uint32_t clear; /* the chains that nothing has blocked so far */
} Sighting;

HbScene hb_scene(HbContext *context, HbSource *opaque, HbSource *walls, HbSource *heights,
                 double eye, double target) {
    return (HbScene){.context = context,
                     .opaque = hb_view(context, hb_source_size(opaque) ? opaque : NULL),
                     .walls = hb_view(context, hb_source_size(walls) ? walls : NULL),
                     .heights = hb_view(context, heights),
                     .eye = eye * HB_HEIGHT_SCALE,
                     .target = target * HB_HEIGHT_SCALE};
}

HbStatus hb_scene_height(HbScene *scene, HbCell cell, bool *found, double *height) {
    *found = true;
    *height = 0;
    if (scene->heights.source) HB_TRY(hb_view_get(&scene->heights, cell, 0, found, height));
    *height *= HB_HEIGHT_SCALE;
    return HB_OK;
}

/* The chains that pass between two corners. */
static uint32_t chains_between(HbRayPoint end, HbRayPoint low, HbRayPoint high) {
    const int64_t over_low = hb_compare_slopes(end, low), under_high = hb_compare_slopes(high, end);
    return (over_low > 0 && under_high >= 0 ? CHAIN_BELOW : 0U) |
           (over_low >= 0 && under_high > 0 ? CHAIN_ABOVE : 0U);
}

/* Walking the line, for when it is shorter than the list of what might block it ---------------- */

static HbStatus cell_hides(Sighting *sighting, HbCell cell, HbRayPoint centre, bool *hides) {
    HbScene *scene = sighting->scene;
    *hides = false;
    if (scene->opaque.source) HB_TRY(hb_view_get(&scene->opaque, cell, 0, hides, NULL));
    if (*hides || !scene->heights.source) return HB_OK;
    double height = 0;
    HB_TRY(hb_scene_height(scene, cell, hides, &height));
    *hides = *hides && hb_too_high(&sighting->line, centre, height);
    return HB_OK;
}

/* Follows one chain until it is blocked. If it has met no corner by then, so is the other. */
static HbStatus walk_chain(Sighting *sighting, uint32_t chain) {
    HbScene *scene = sighting->scene;
    const HbRayPoint end = sighting->line.end;
    const int64_t shift = chain == CHAIN_ABOVE;
    HbRayPoint centre = {0, 0};
    HbCell cell = sighting->sector.origin;
    uint32_t together = BOTH_CHAINS;
    bool blocked = false;
    while (!blocked && centre.x < end.x) {
        HB_TRY(hb_tick(scene->context, 1));
        const int64_t over_low = hb_compare_slopes(end, hb_far_corner(centre, 1));
        const int64_t over_high = hb_compare_slopes(end, hb_far_corner(centre, 2));
        if (over_low == 0 || over_high == 0) together = chain;
        const int32_t edge = (over_low + shift > 0) + (over_high + shift > 0);
        const int32_t dir = hb_far_edge_dir(&sighting->sector, edge);
        if (scene->walls.source) HB_TRY(hb_view_get(&scene->walls, cell, dir, &blocked, NULL));
        cell = hb_neighbour(cell, dir);
        centre = (HbRayPoint){centre.x + (edge == 1 ? 2 : 1), centre.y + 3 * (int64_t)(edge - 1)};
        if (!blocked && centre.x < end.x) HB_TRY(cell_hides(sighting, cell, centre, &blocked));
    }
    if (blocked) sighting->clear &= ~together;
    return HB_OK;
}

static HbStatus walk_chains(Sighting *sighting) {
    HB_TRY(walk_chain(sighting, CHAIN_BELOW));
    return sighting->clear == CHAIN_ABOVE ? walk_chain(sighting, CHAIN_ABOVE) : HB_OK;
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

static HbSector sector_toward(HbCell from, HbCell to) {
    HbSector sector = hb_sector(from, 0);
    while (!hb_in_sector(hb_sector_point(&sector, to)))
        sector = hb_sector(from, sector.dir + 1);
    return sector;
}

HbStatus hb_line_of_sight(HbScene *scene, HbCell from, HbCell to, bool *sees) {
    double from_height = 0, to_height = 0;
    HB_TRY(hb_scene_height(scene, from, sees, &from_height));
    if (*sees) HB_TRY(hb_scene_height(scene, to, sees, &to_height));
    if (!*sees) return HB_OK;

    Sighting sighting = {.scene = scene, .sector = sector_toward(from, to), .clear = BOTH_CHAINS};
    sighting.line = (HbSightLine){hb_sector_point(&sighting.sector, to), from_height + scene->eye,
                                  to_height + scene->target, hb_sorts_before(to, from)};
    if (worth_walking(scene, hb_distance(from, to))) {
        HB_TRY(walk_chains(&sighting));
    } else {
        HB_TRY(try_each_item(&sighting, scene->opaque.source, to));
        HB_TRY(try_each_item(&sighting, scene->walls.source, to));
        HB_TRY(try_each_item(&sighting, scene->heights.source, to));
    }
    *sees = sighting.clear != 0;
    return HB_OK;
}
