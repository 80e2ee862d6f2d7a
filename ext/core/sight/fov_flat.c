/* Each sector is swept a column at a time, keeping the open ranges of slope that are still lit.
 * A line shifted a hair to one side is clear just when the slopes right beside it are lit, so a
 * cell is in view when its centre lies in a beam or on the border of one. */
#include "core/sight/fov_flat.h"

typedef struct Beam {
    HbRayPoint low, high;
    int64_t row; /* the lowest that `low` may meet in the next column; else it is 2 higher */
} Beam;

typedef HB_ARRAY(Beam) Beams;

typedef struct Caster {
    HbScene *scene;
    HbMarker *marker; /* NULL when only measuring */
    HbSector sector;
    int64_t radius, budget;
    int64_t cells, farthest; /* that light has fallen on */
    HbRayPoint last_centre;  /* of the last such cell, which the next beam may fall on too */
    uint32_t last_shut;
    Beams lit, next;
} Caster;

static HbStatus has_tall_wall(HbScene *scene, HbCell cell, int32_t dir, bool *found) {
    double material = 0;
    HB_TRY(hb_scene_get(scene, &scene->walls, cell, dir, found,
                        scene->low_walls.count ? &material : NULL));
    if (*found && scene->low_walls.count) *found = hb_material_height(scene, material) == INFINITY;
    return HB_OK;
}

static HbStatus shut_far_edges(Caster *caster, HbCell cell, uint32_t *shut) {
    HbScene *scene = caster->scene;
    bool found = false;
    if (scene->opaque.source) HB_TRY(hb_scene_get(scene, &scene->opaque, cell, 0, &found, NULL));
    *shut = found ? HB_ALL_FAR_EDGES : 0;
    if (found || !scene->walls.source) return HB_OK;
    for (int32_t edge = 0; edge < HB_FAR_EDGES; edge++) {
        const int32_t dir = hb_far_edge_dir(&caster->sector, edge);
        HB_TRY(has_tall_wall(scene, cell, dir, &found));
        *shut |= (uint32_t)found << edge;
    }
    return HB_OK;
}

/* Looks at a cell that light falls on for the first time. */
static HbStatus enter_lit_cell(Caster *caster, HbCell cell, HbRayPoint centre, int64_t distance) {
    /* Two sectors share the cells on their border. */
    caster->cells += centre.y != -centre.x;
    caster->farthest = hb_max(caster->farthest, distance);
    caster->last_centre = centre;
    return shut_far_edges(caster, cell, &caster->last_shut);
}

static inline HbStatus keep_beam(Caster *caster, const Beam *beam) {
    if (hb_compare_slopes(beam->low, beam->high) < 0)
        HB_PUSH(caster->scene->context, caster->next, *beam);
    return HB_OK;
}

/* Keeps the part of `rest` below each shut edge of the cell, and leaves it the part above. */
static HbStatus shade_beam(Caster *caster, Beam *rest, HbRayPoint centre, uint32_t shut) {
    for (int32_t edge = 0; edge < HB_FAR_EDGES; edge++) {
        const HbRayPoint low = hb_far_corner(centre, edge), high = hb_far_corner(centre, edge + 1);
        if ((shut >> edge & 1) == 0 || hb_compare_slopes(low, rest->high) >= 0 ||
            hb_compare_slopes(high, rest->low) <= 0)
            continue;
        HB_TRY(keep_beam(caster, &(Beam){rest->low, low, rest->row}));
        rest->low = high;
        rest->row = centre.y / 3 - 1;
    }
    return HB_OK;
}

/* Light stops at the radius and at the rim. On a world that wraps it stops at a cell that has a
 * nearer copy, since no line to a nearest copy passes through one. */
static bool is_beyond_light(const Caster *caster, HbCell cell, int64_t distance) {
    const HbScene *scene = caster->scene;
    if (distance > caster->radius) return true;
    if (!scene->wraps) return !hb_in_range(cell);
    return hb_wrap_distance(&scene->wrap, caster->sector.origin, cell) < distance;
}

static HbStatus light_cell(Caster *caster, const Beam *beam, Beam *rest, int64_t x, int64_t row) {
    const HbRayPoint centre = {x, 3 * row};
    const HbCell cell = hb_sector_cell(&caster->sector, x, row);
    const int64_t distance = (x + hb_abs(row)) / 2;
    if (is_beyond_light(caster, cell, distance))
        return shade_beam(caster, rest, centre, HB_ALL_FAR_EDGES);

    if (centre.y != caster->last_centre.y || x != caster->last_centre.x)
        HB_TRY(enter_lit_cell(caster, cell, centre, distance));
    if (caster->marker && hb_compare_slopes(beam->low, centre) <= 0 &&
        hb_compare_slopes(centre, beam->high) <= 0)
        HB_TRY(hb_mark(caster->marker, cell));
    return caster->last_shut ? shade_beam(caster, rest, centre, caster->last_shut) : HB_OK;
}

/* Carries one beam through the cells of column `x` that it falls on. */
static HbStatus advance_beam(Caster *caster, const Beam *beam, int64_t x) {
    const bool passes_over = hb_compare_slopes((HbRayPoint){x, 3 * beam->row + 2}, beam->low) <= 0;
    const int64_t first = beam->row + 2 * (int64_t)passes_over;
    Beam rest = {beam->low, beam->high, first - 1};
    for (int64_t row = first; hb_compare_slopes((HbRayPoint){x, 3 * row - 2}, beam->high) < 0;
         row += 2) {
        HB_TRY(hb_tick(caster->scene->context, 1));
        HB_TRY(light_cell(caster, beam, &rest, x, row));
    }
    return keep_beam(caster, &rest);
}

static HbStatus cast_sector(Caster *caster) {
    /* One edge of the viewer's cell spans the whole sector. */
    const HbSector *sector = &caster->sector;
    bool walled = false;
    HB_TRY(has_tall_wall(caster->scene, sector->origin, sector->dir, &walled));
    caster->next.count = 0;
    caster->last_centre.x = 0;
    if (!walled) HB_TRY(keep_beam(caster, &(Beam){{1, -1}, {1, 1}, 0}));

    for (int64_t x = 2; caster->next.count > 0 && caster->cells <= caster->budget; x++) {
        const Beams spare = caster->lit;
        caster->lit = caster->next;
        caster->next = spare;
        caster->next.count = 0;
        for (size_t i = 0; i < caster->lit.count; i++)
            HB_TRY(advance_beam(caster, &caster->lit.items[i], x));
    }
    return HB_OK;
}

/* Stops early once it is over budget. */
static HbStatus cast_sectors(Caster *caster, HbCell viewer) {
    HB_ASSERT(caster->radius <= HB_FARTHEST);
    caster->cells = 1;
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        caster->sector = hb_sector(viewer, dir);
        HB_TRY(cast_sector(caster));
    }
    return HB_OK;
}

HbStatus hb_fov_flat(HbScene *scene, HbCell viewer, int64_t radius, HbMarker *marker) {
    Caster caster = {.scene = scene,
                     .marker = marker,
                     .radius = radius,
                     .budget = scene->context->host->cell_limit};
    HB_TRY(cast_sectors(&caster, viewer));
    return hb_check_cells(scene->context, caster.cells);
}

HbStatus hb_fov_flat_extent(HbScene *scene, HbCell viewer, int64_t budget, int64_t *radius) {
    Caster caster = {.scene = scene, .radius = *radius, .budget = budget};
    HB_TRY(cast_sectors(&caster, viewer));
    if (caster.cells <= budget) *radius = caster.farthest;
    return HB_OK;
}
