/* The full turn round the viewer is cut into slices, each about a cell wide at the edge of the
 * view. A slice lists the obstacles that reach into it, from near to far. A line of sight then
 * tries only those of its own slice, and stops when both its chains are blocked. */
#include "core/sight/screen.h"

#include "core/packed/builder.h"
#include "core/sight/line_of_sight.h"
#include "core/sight/nearby.h"
#include "core/sight/obstacles.h"

/* A cell, or a wall that faces outward. */
typedef struct Obstacle {
    int32_t q, r; /* from the viewer */
    int32_t dir;  /* HB_NO_DIR for a cell */
    int32_t ring;
    int32_t first_slice, slices;
    union {
        uint64_t cover; /* of a cell, or of an endlessly tall wall */
        double top;     /* of a low wall */
    };
} Obstacle;

typedef struct ObstacleFan {
    HB_ARRAY(Obstacle) obstacles;
    size_t *starts;   /* of each slice in `listed`, and the end of the last */
    uint32_t *listed; /* indexes of obstacles */
    double *steepest; /* of low walls: bounds the elevation of the one listed and all before it */
} ObstacleFan;

typedef struct Screen {
    HbScene *scene;
    HbCell viewer;
    int64_t radius;
    double eye;     /* scaled */
    int32_t slices; /* a multiple of 6 */
    ObstacleFan solid, low;
} Screen;

static HbEdge obstacle_edge(const Obstacle *obstacle) {
    return (HbEdge){{obstacle->q, obstacle->r}, obstacle->dir};
}

/* How far round its ring an offset lies, from 0 up to 6: a whole number at each direction. */
static double turn_of(HbCell offset, int64_t ring) {
    const int64_t q = offset.q, r = offset.r, s = -q - r;
    const int64_t place = s == -ring   ? r
                          : r == ring  ? ring - q
                          : q == -ring ? 2 * ring + s
                          : s == ring  ? 3 * ring - r
                          : r == -ring ? 4 * ring + q
                                       : 5 * ring - s;
    return (double)place / (double)ring;
}

static int32_t slice_at(const Screen *screen, double turn) {
    return (int32_t)((turn + HB_DIRS) * (screen->slices / (double)HB_DIRS));
}

/* Listing obstacles ---------------------------------------------------------------------------- */

static HbStatus add_obstacle(Screen *screen, ObstacleFan *fan, HbEdge at, Obstacle obstacle) {
    /* `spread` is a little more than the turn from its middle to either side. */
    const int64_t ring = hb_ring_of(at.cell);
    const bool is_wall = at.dir != HB_NO_DIR;
    const HbCell middle = is_wall ? hb_wall_middle(at) : hb_scale(at.cell, 2);
    const int64_t middle_ring = hb_ring_of(middle);
    const double spread =
        is_wall ? 0.7 / ((double)middle_ring - 1.0 / 3) : 1.4 / ((double)middle_ring - 2.0 / 3);
    const double turn = turn_of(middle, middle_ring);
    const int32_t first = slice_at(screen, turn - spread);
    obstacle.q = (int32_t)at.cell.q;
    obstacle.r = (int32_t)at.cell.r;
    obstacle.dir = at.dir;
    obstacle.ring = (int32_t)ring;
    obstacle.first_slice = first % screen->slices;
    obstacle.slices = slice_at(screen, turn + spread) - first + 1;
    HB_PUSH(screen->scene->context, fan->obstacles, obstacle);
    return HB_OK;
}

static HbStatus add_wall_obstacle(Screen *screen, HbItem item) {
    const HbEdge wall =
        hb_facing_outward((HbEdge){hb_subtract(item.cell, screen->viewer), item.dir});
    double top = INFINITY;
    if (screen->scene->low_walls.count)
        HB_TRY(hb_scene_wall_top(screen->scene, (HbEdge){item.cell, item.dir}, &top));
    if (top < INFINITY) return add_obstacle(screen, &screen->low, wall, (Obstacle){.top = top});
    if (!screen->scene->heights.source) return HB_OK;
    return add_obstacle(screen, &screen->solid, wall, (Obstacle){.cover = HB_BLOCKING_COVER});
}

static HbStatus gather_obstacles(Screen *screen, HbView *view) {
    HbScene *scene = screen->scene;
    HbPacked packed;
    HB_TRY(hb_read_around(view, scene->wraps ? &scene->wrap : NULL, screen->viewer, screen->radius,
                          &packed));
    if (!packed.count) return HB_OK;
    HbCopyReader items = hb_copy_reader(scene, &packed, screen->viewer, screen->radius);
    for (HbItem item; hb_next_item_copy(&items, &item);) {
        if (packed.kind == HB_EDGES) {
            HB_TRY(add_wall_obstacle(screen, item));
            continue;
        }
        const HbEdge at = {hb_subtract(item.cell, screen->viewer), HB_NO_DIR};
        Obstacle obstacle = {.cover = HB_BLOCKING_COVER};
        if (packed.kind == HB_MAP)
            HB_TRY(hb_cover_amount(scene, item.cell, item.value, &obstacle.cover));
        if (obstacle.cover && hb_ring_of(at.cell))
            HB_TRY(add_obstacle(screen, &screen->solid, at, obstacle));
    }
    return items.items.strips.status;
}

/* Above the elevation of a low wall's top anywhere along it: its rise over its distance in rings.
 */
static double wall_elevation(const Screen *screen, const Obstacle *wall) {
    const double rise = wall->top - screen->eye;
    const double middle = (double)hb_ring_of(hb_wall_middle(obstacle_edge(wall))) / 2;
    return rise / (middle + (rise > 0 ? -0.34 : 0.34));
}

static HbStatus slice_fan(const Screen *screen, ObstacleFan *fan) {
    HbContext *context = screen->scene->context;
    const Obstacle *obstacles = fan->obstacles.items;
    const size_t count = fan->obstacles.count;
    if (!count) return HB_OK;
    HbPair *order = NULL;
    HB_TRY(hb_resize(context, &order, count, sizeof *order));
    HB_TRY(HB_NEW(context, fan->starts, (uint64_t)screen->slices + 1));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(context, obstacles[i].slices));
        order[i] = (HbPair){(uint64_t)obstacles[i].ring, i};
        for (int32_t n = 0, slice = obstacles[i].first_slice; n < obstacles[i].slices; n++, slice++)
            fan->starts[slice < screen->slices ? slice : slice - screen->slices]++;
    }
    HB_TRY(hb_sort_pairs(context, order, count));
    /* Each slice is filled from its end, which leaves `starts` at its start. */
    for (int32_t slice = 1; slice <= screen->slices; slice++)
        fan->starts[slice] += fan->starts[slice - 1];
    HB_TRY(hb_resize(context, &fan->listed, fan->starts[screen->slices], sizeof *fan->listed));
    for (size_t i = count; i-- > 0;) {
        const Obstacle *obstacle = &obstacles[order[i].value];
        HB_TRY(hb_tick(context, obstacle->slices));
        for (int32_t n = 0, slice = obstacle->first_slice; n < obstacle->slices; n++, slice++)
            fan->listed[--fan->starts[slice < screen->slices ? slice : slice - screen->slices]] =
                (uint32_t)order[i].value;
    }
    hb_free(context, order);
    return HB_OK;
}

static HbStatus bound_low_walls(Screen *screen) {
    ObstacleFan *fan = &screen->low;
    if (!fan->starts) return HB_OK;
    HB_TRY(hb_resize(screen->scene->context, &fan->steepest, fan->starts[screen->slices],
                     sizeof *fan->steepest));
    for (int32_t slice = 0; slice < screen->slices; slice++) {
        double steepest = -INFINITY;
        for (size_t i = fan->starts[slice]; i < fan->starts[slice + 1]; i++) {
            const double elevation = wall_elevation(screen, &fan->obstacles.items[fan->listed[i]]);
            fan->steepest[i] = steepest = elevation > steepest ? elevation : steepest;
        }
        HB_TRY(hb_tick(screen->scene->context,
                       1 + (int64_t)(fan->starts[slice + 1] - fan->starts[slice])));
    }
    return HB_OK;
}

/* Trying lines --------------------------------------------------------------------------------- */

static HbStatus try_solid_obstacles(const Screen *screen, int32_t slice, HbTries *tries) {
    const ObstacleFan *fan = &screen->solid;
    size_t i = fan->starts[slice];
    for (; i < fan->starts[slice + 1] && tries->clear; i++) {
        const Obstacle *obstacle = &fan->obstacles.items[fan->listed[i]];
        if (obstacle->ring >= tries->steps) break;
        const HbEdge at = obstacle_edge(obstacle);
        const uint32_t chains = at.dir == HB_NO_DIR ? hb_chains_through_cell(tries, at.cell)
                                                    : hb_chains_through_wall(tries, at);
        if (chains) hb_add_cover(tries, chains, obstacle->cover);
    }
    return hb_tick(screen->scene->context, (int64_t)(i - fan->starts[slice]));
}

/* From the far end back, until the line is above all the walls that are left. */
static HbStatus try_low_walls(const Screen *screen, int32_t slice, HbTries *tries) {
    const ObstacleFan *fan = &screen->low;
    const size_t first = fan->starts[slice];
    size_t end = first;
    for (size_t beyond = fan->starts[slice + 1]; end < beyond;) {
        const size_t middle = end + (beyond - end) / 2;
        if (fan->obstacles.items[fan->listed[middle]].ring < tries->steps)
            end = middle + 1;
        else
            beyond = middle;
    }
    if (end == first) return HB_OK;
    const HbCell target = hb_add(screen->viewer, tries->end);
    bool found = false;
    double height = 0;
    HB_TRY(hb_scene_height(screen->scene, target, &found, &height));
    const HbSightLine line = {.start_height = screen->eye,
                              .end_height = height + screen->scene->target,
                              .end_sorts_first = hb_sorts_before(target, screen->viewer)};
    const double elevation = (line.end_height - line.start_height) / (double)tries->steps;
    const double surely_below = elevation - fabs(elevation) * 1e-12;
    for (; end > first && tries->clear && fan->steepest[end - 1] > surely_below; end--) {
        HB_TRY(hb_tick(screen->scene->context, 1));
        const Obstacle *wall = &fan->obstacles.items[fan->listed[end - 1]];
        const uint32_t chains = hb_chains_through_wall(tries, obstacle_edge(wall));
        if (chains && hb_wall_blocks(&line, tries->end, obstacle_edge(wall), wall->top))
            tries->clear &= ~chains;
    }
    return HB_OK;
}

/* `is_only_copy` says that the sweep saw this very copy, along one chain at least. */
static HbStatus screen_copy(const Screen *screen, HbCell copy, bool is_only_copy, bool *sees) {
    HbTries tries = hb_tries(hb_subtract(copy, screen->viewer));
    *sees = true;
    if (!tries.steps) return HB_OK;
    const int32_t slice = slice_at(screen, turn_of(tries.end, tries.steps)) % screen->slices;
    if (screen->solid.starts) HB_TRY(try_solid_obstacles(screen, slice, &tries));
    if (screen->low.starts && tries.clear) HB_TRY(try_low_walls(screen, slice, &tries));
    *sees = tries.clear != 0;
    HbScene *scene = screen->scene;
    const bool has_only_cover =
        !scene->heights.source && !scene->opaque.source && !scene->walls.source;
    if (!*sees || has_only_cover ||
        (is_only_copy && (tries.clear == HB_BOTH_CHAINS || scene->smooth)))
        return HB_OK;
    return hb_line_of_sight_to_copy(scene, screen->viewer, copy, sees);
}

static HbStatus screen_cell(const Screen *screen, HbCell cell, bool *sees) {
    if (!screen->scene->wraps) return screen_copy(screen, cell, true, sees);
    HbCopies copies = hb_nearest_copies(&screen->scene->wrap, screen->viewer, cell);
    const bool is_only_copy = copies.left[0] + copies.left[1] == 1;
    *sees = false;
    while (!*sees && hb_next_copy(&copies, &cell)) {
        HB_TRY(hb_tick(screen->scene->context, 2));
        HB_TRY(screen_copy(screen, cell, is_only_copy, sees));
    }
    return HB_OK;
}

HbStatus hb_screen_view(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *view) {
    Screen screen = {scene, viewer, radius,
                     .slices = HB_DIRS * (1 + (int32_t)hb_whole_root(view->count / 3))};
    bool found = false;
    HB_TRY(hb_scene_height(scene, viewer, &found, &screen.eye));
    screen.eye += scene->eye;
    HB_TRY(gather_obstacles(&screen, &scene->cover));
    if (scene->heights.source) HB_TRY(gather_obstacles(&screen, &scene->opaque));
    if (scene->heights.source || scene->low_walls.count)
        HB_TRY(gather_obstacles(&screen, &scene->walls));
    if (!screen.solid.obstacles.count && !screen.low.obstacles.count) return HB_OK;
    HB_TRY(slice_fan(&screen, &screen.solid));
    HB_TRY(slice_fan(&screen, &screen.low));
    HB_TRY(bound_low_walls(&screen));

    HbBuilder builder;
    hb_builder_start(&builder, scene->context, HB_SET);
    HbReader reader = hb_reader(scene->context, view);
    for (HbStrip strip; hb_next_strip(&reader, &strip);) {
        uint64_t seen = 0;
        for (uint64_t bits = strip.bits; bits; bits &= bits - 1) {
            const int32_t bit = hb_lowest_bit(bits);
            bool sees = false;
            HB_TRY(screen_cell(&screen, (HbCell){strip.q, strip.r + bit}, &sees));
            seen |= (uint64_t)sees << bit;
        }
        HB_TRY(hb_tick(scene->context, HB_STRIP_CELLS));
        HB_TRY(hb_add_bits(&builder, strip.q, strip.r, seen));
    }
    HB_TRY(reader.status);
    return hb_builder_finish(&builder, view);
}
