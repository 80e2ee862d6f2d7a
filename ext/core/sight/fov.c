#include "core/sight/fov.h"

#include "core/packed/reader.h"
#include "core/shapes/disk.h"
#include "core/sight/fov_flat.h"
#include "core/sight/fov_heights.h"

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

HbStatus hb_fov(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *set) {
    radius = hb_min(radius, HB_FARTHEST);
    if (scene->wraps && is_clear_of_seams(&scene->wrap, viewer, radius)) scene->wraps = false;
    if (!scene->wraps && hb_scene_is_empty(scene))
        return open_fov(scene->context, viewer, radius, set);

    HbMarker marker;
    HB_TRY(hb_marker_start(&marker, scene->context, &scene->wrap));
    if (scene->heights.source) {
        HB_TRY(hb_fov_heights(scene, viewer, radius, &marker));
    } else {
        HB_TRY(hb_mark(&marker, viewer));
        HB_TRY(hb_fov_flat(scene, viewer, radius, &marker));
    }
    return hb_marker_finish(&marker, set);
}
