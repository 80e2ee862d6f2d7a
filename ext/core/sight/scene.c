#include "core/sight/scene.h"

#include "core/base/short_text.h"
#include "core/sight/nearby.h"

#include <inttypes.h>

/* How far the Earth falls away over a metre, less a seventh for refraction. */
#define EARTH_DROP (6.0 / 7 / 12756274)

static HbView view_unless_empty(HbContext *context, HbSource *source) {
    return hb_view(context, hb_source_size(source) ? source : NULL);
}

HbScene hb_scene(HbContext *context, const HbSightRules *rules) {
    HB_ASSERT(isfinite(rules->eye) && isfinite(rules->target));
    return (HbScene){.context = context,
                     .opaque = view_unless_empty(context, rules->opaque),
                     .walls = view_unless_empty(context, rules->walls),
                     .cover = view_unless_empty(context, rules->cover),
                     .heights = hb_view(context, rules->heights),
                     .smooth = rules->heights && !rules->steps,
                     .eye = rules->eye * HB_HEIGHT_SCALE,
                     .target = rules->target * HB_HEIGHT_SCALE,
                     .curve = EARTH_DROP * 3 * rules->earth * rules->earth * HB_HEIGHT_SCALE,
                     .low_walls = rules->low_walls,
                     .wrap = rules->wrap,
                     .wraps = hb_wraps(&rules->wrap)};
}

HbStatus hb_scene_height(HbScene *scene, HbCell cell, bool *found, double *height) {
    *found = true;
    *height = 0;
    if (scene->heights.source) HB_TRY(hb_scene_get(scene, &scene->heights, cell, 0, found, height));
    *height *= HB_HEIGHT_SCALE;
    return HB_OK;
}

double hb_material_height(const HbScene *scene, double material) {
    const HbPair *walls = scene->low_walls.items;
    size_t after = 0; /* the last of that material, which is the one that holds */
    for (size_t end = scene->low_walls.count; after < end;) {
        const size_t middle = after + (end - after) / 2;
        if ((double)walls[middle].key <= material)
            after = middle + 1;
        else
            end = middle;
    }
    if (!after || (double)walls[after - 1].key != material) return INFINITY;
    return hb_bits_double(walls[after - 1].value) * HB_HEIGHT_SCALE;
}

HbStatus hb_scene_wall_top(HbScene *scene, HbEdge wall, double *top) {
    bool found = false;
    double material = 0, near = 0, far = 0;
    HB_TRY(hb_scene_get(scene, &scene->walls, wall.cell, wall.dir, &found,
                        scene->low_walls.count ? &material : NULL));
    *top = found ? hb_material_height(scene, material) : -INFINITY;
    if (!isfinite(*top) || !scene->heights.source) return HB_OK;
    HB_TRY(hb_scene_height(scene, wall.cell, &found, &near));
    HB_TRY(hb_scene_height(scene, hb_neighbour(wall.cell, wall.dir), &found, &far));
    *top += fmax(near, far);
    return HB_OK;
}

HbStatus hb_cover_amount(const HbScene *scene, HbCell cell, double value, uint64_t *cover) {
    if (value >= 0) {
        *cover = (uint64_t)(int64_t)((value < 1 ? value : 1) * (double)HB_FULL_COVER);
        return HB_OK;
    }
    cell = hb_wrap(&scene->wrap, cell);
    return HB_FAIL(scene->context, "cover must be 0 or more, got %s at (%" PRId64 ", %" PRId64 ")",
                   hb_real_text(value).text, cell.q, cell.r);
}
