#include "core/sight/fov.h"

#include "core/packed/reader.h"
#include "core/shapes/disk.h"
#include "core/sight/fov_flat.h"
#include "core/sight/fov_heights.h"
#include "core/sight/nearby.h"
#include "core/sight/screen.h"

enum {
    ROOM_BUDGET = 65536 /* cells spent on learning whether the viewer is shut in */
};

/* The part of column `q` that is both within the radius and in range. */
static HbRun open_fov_column(HbCell viewer, int64_t radius, int64_t q) {
    const int64_t first = viewer.r + hb_disk_first(radius, q - viewer.q);
    const int64_t last = viewer.r + hb_disk_last(radius, q - viewer.q);
    return (HbRun){(int32_t)q, (int32_t)hb_max(first, -HB_COORD_MAX),
                   (int32_t)hb_min(last, HB_COORD_MAX)};
}

/* The disk, cut off at the rim. */
static HbStatus open_fov(HbContext *context, HbCell viewer, int64_t radius, HbPacked *set) {
    const int64_t first_q = hb_max(viewer.q - radius, -HB_COORD_MAX);
    const int64_t last_q = hb_min(viewer.q + radius, HB_COORD_MAX);
    int64_t cells = 0;
    for (int64_t q = first_q; q <= last_q; q++) {
        const HbRun run = open_fov_column(viewer, radius, q);
        cells += hb_max(run.last - run.first + 1, 0);
        HB_TRY(hb_check_cells(context, cells));
        HB_TRY(hb_tick(context, 1));
    }
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    for (int64_t q = first_q; q <= last_q; q++) {
        const HbRun run = open_fov_column(viewer, radius, q);
        HB_TRY(hb_add_run(&builder, q, run.first, run.last));
    }
    return hb_builder_finish(&builder, set);
}

/* With two steps to spare, since the sides of the world zigzag. */
static bool is_clear_of_seams(const HbWrap *wrap, HbCell viewer, int64_t radius) {
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        if (!hb_in_world(wrap, hb_add(viewer, hb_scale(hb_direction(dir), radius + 2))))
            return false;
    return true;
}

/* Lowers the radius to the distance of the set's farthest cell. */
static HbStatus shrink_to_farthest(HbContext *context, const HbPacked *cells, HbCell viewer,
                                   int64_t *radius) {
    HbReader reader = hb_reader(context, cells);
    HbStrip strip;
    int64_t farthest = 0;
    while (farthest < *radius && hb_next_strip(&reader, &strip)) {
        const HbCell first = {strip.q, strip.r + hb_lowest_bit(strip.bits)};
        const HbCell last = {strip.q, strip.r + hb_highest_bit(strip.bits)};
        farthest = hb_max(farthest, hb_max(hb_distance(viewer, first), hb_distance(viewer, last)));
    }
    *radius = hb_min(*radius, farthest);
    return reader.status;
}

static HbStatus mark_over_heights(HbScene *scene, HbCell viewer, int64_t radius, HbMarker *marker) {
    HbViewshed viewshed = {scene, viewer, .radius = radius, .marker = marker};
    bool found = false;
    HB_TRY(hb_scene_height(scene, viewer, &found, &viewshed.eye));
    if (!found) return HB_OK;
    viewshed.eye += scene->eye;
    if (scene->opaque.source || scene->walls.source)
        HB_TRY(hb_fov_flat_extent(scene, viewer, hb_min(radius * radius / 2, ROOM_BUDGET),
                                  &viewshed.radius));
    const HbWrap *wrap = scene->wraps ? &scene->wrap : NULL;
    HB_TRY(hb_read_around(&scene->heights, wrap, viewer, viewshed.radius, &viewshed.heights));
    if (!wrap)
        HB_TRY(hb_unpack_relief(scene->context, &viewshed.heights, viewer, &viewshed.relief));
    HB_TRY(scene->smooth ? hb_sweep_smooth(&viewshed) : hb_sweep_steps(&viewshed));
    if (!viewshed.relief.heights) return hb_mark(marker, viewer);
    hb_note_seen(&viewshed.relief, hb_relief_index(&viewshed.relief, viewer), true);
    hb_free(scene->context, viewshed.relief.heights);
    return hb_add_seen(scene->context, &viewshed.relief, &marker->builder);
}

static HbStatus sweep_view(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *set) {
    if (!scene->wraps && !scene->heights.source && !scene->opaque.source && !scene->walls.source)
        return open_fov(scene->context, viewer, radius, set);
    HbMarker marker;
    HB_TRY(hb_marker_start(&marker, scene->context, &scene->wrap));
    if (scene->heights.source) {
        HB_TRY(mark_over_heights(scene, viewer, radius, &marker));
    } else {
        HB_TRY(hb_mark(&marker, viewer));
        HB_TRY(hb_fov_flat(scene, viewer, radius, &marker));
    }
    return hb_marker_finish(&marker, set);
}

HbStatus hb_fov(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *set) {
    radius = hb_min(radius, HB_FARTHEST);
    if (scene->wraps && is_clear_of_seams(&scene->wrap, viewer, radius)) scene->wraps = false;
    HB_TRY(sweep_view(scene, viewer, radius, set));
    const bool needs_screen = scene->heights.source ? hb_scene_has_obstacles(scene)
                                                    : scene->cover.source || scene->low_walls.count;
    if (!needs_screen || set->count <= 1) return HB_OK;
    /* No copy is further than the cell itself, so this serves a world that wraps too. */
    HB_TRY(shrink_to_farthest(scene->context, set, viewer, &radius));
    return hb_screen_view(scene, viewer, radius, set);
}
