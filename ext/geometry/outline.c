/* The set is read as runs: cells that follow each other along r in one column. Runs that touch are
 * joined into connected parts, by union-find. Then each ring is walked side by side, with the set
 * on its left. Three cells meet at each corner, so rings never touch, and the one cell ahead says
 * which way to turn.
 *
 * Every ring passes along the side in direction 2 of some run's first cell, and belongs to the part
 * that holds that run. So a part's rings are found by trying that side of each of its runs. */
#include "geometry/outline.h"

#include "core/packed/reader.h"

enum {
    RUN_START_DIR = 2
};

typedef struct OutlineRun {
    size_t part; /* an earlier run of its part, or itself if it is the first */
    size_t next; /* the part's next run, or 0 */
} OutlineRun;

typedef struct Outline {
    HbContext *context;
    HbRuns runs;
    OutlineRun *links;
    bool *traced; /* the side at the start of each run */
    HbCornerWriter *writer;
} Outline;

static size_t first_run_of_part(OutlineRun *links, size_t run) {
    while (links[run].part != run)
        run = links[run].part = links[links[run].part].part;
    return run;
}

static void join_outline_parts(OutlineRun *links, size_t a, size_t b) {
    a = first_run_of_part(links, a);
    b = first_run_of_part(links, b);
    links[a < b ? b : a].part = a < b ? a : b;
}

/* Finds the runs of the column before that each run touches, and counts the sides that no two cells
 * share. With `links`, it also joins their parts. */
static HbStatus meet_touching_runs(const Outline *outline, OutlineRun *links, int64_t *sides) {
    const HbRun *runs = outline->runs.items;
    size_t behind = 0;
    *sides = 0;
    for (size_t i = 0; i < outline->runs.count; i++) {
        const HbRun run = runs[i];
        HB_TRY(hb_tick(outline->context, 2));
        if (links) links[i].part = i;
        *sides += 4 * ((int64_t)run.last - run.first + 1) + 2;
        while (runs[behind].q < run.q - 1 ||
               (runs[behind].q < run.q && runs[behind].last < run.first))
            behind++;
        for (size_t j = behind; runs[j].q < run.q && runs[j].first <= run.last + 1; j++) {
            HB_TRY(hb_tick(outline->context, 1));
            for (int32_t shift = 0; shift < 2; shift++)
                *sides -= 2 * (hb_min(runs[j].last, run.last + shift) -
                               hb_max(runs[j].first, run.first + shift) + 1);
            if (links) join_outline_parts(links, i, j);
        }
    }
    return HB_OK;
}

/* Threads each part's runs onto its first, in order. */
static HbStatus thread_outline_parts(Outline *outline) {
    OutlineRun *links = outline->links;
    for (size_t i = outline->runs.count; i-- > 0;) {
        HB_TRY(hb_tick(outline->context, 1));
        const size_t first = first_run_of_part(links, i);
        if (first == i) continue;
        links[i].next = links[first].next;
        links[first].next = i;
    }
    return HB_OK;
}

/* Points `run` at the run that holds the cell, if any does. */
static bool find_outline_run(const HbRuns *runs, HbCell cell, size_t *run) {
    const HbRun near = runs->items[*run];
    if (cell.q == near.q) return cell.r >= near.first && cell.r <= near.last;
    size_t low = 0;
    for (size_t high = runs->count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (hb_sorts_before(cell, (HbCell){runs->items[middle].q, runs->items[middle].first}))
            high = middle;
        else
            low = middle;
    }
    const HbRun found = runs->items[low];
    if (found.q != cell.q || cell.r < found.first || cell.r > found.last) return false;
    *run = low;
    return true;
}

static HbStatus start_outline_ring(HbCornerWriter *writer, HbCell cell) {
    return hb_start_path(writer, HB_GEOMETRY_POLYGON, hb_centre(writer->plane, cell).x < 0);
}

/* Walked with its cell on the left, the side in direction d ends at corner d. */
static HbStatus trace_outline_ring(Outline *outline, size_t run) {
    HbEdge edge = {{outline->runs.items[run].q, outline->runs.items[run].first}, RUN_START_DIR};
    HB_TRY(start_outline_ring(outline->writer, edge.cell));
    while (edge.dir != RUN_START_DIR || !outline->traced[run]) {
        if (edge.dir == RUN_START_DIR) outline->traced[run] = true;
        HB_TRY(hb_write_corner(outline->writer, edge.cell, edge.dir));
        const int32_t onward = (edge.dir + HB_DIRS - 1) % HB_DIRS;
        const HbCell ahead = hb_neighbour(edge.cell, onward);
        edge = find_outline_run(&outline->runs, ahead, &run)
                   ? (HbEdge){ahead, (edge.dir + 1) % HB_DIRS}
                   : (HbEdge){edge.cell, onward};
    }
    HB_TRY(hb_write_corner(outline->writer, edge.cell, edge.dir));
    return hb_end_path(outline->writer);
}

/* Nothing of a part lies before its first cell, so the first ring is the outer one. */
static HbStatus trace_outline_part(Outline *outline, size_t first) {
    HB_TRY(hb_start_shape(outline->writer, HB_GEOMETRY_POLYGON));
    HB_TRY(trace_outline_ring(outline, first));
    for (size_t run = outline->links[first].next; run; run = outline->links[run].next) {
        HB_TRY(hb_tick(outline->context, 1));
        if (outline->traced[run]) continue;
        HB_TRY(trace_outline_ring(outline, run));
    }
    return hb_end_shape(outline->writer, HB_GEOMETRY_POLYGON);
}

static HbStatus prepare_outline(Outline *outline) {
    HbContext *context = outline->context;
    int64_t corners = 0;
    HB_TRY(meet_touching_runs(outline, NULL, &corners));
    HB_TRY(hb_expect_corners(outline->writer, corners));
    HB_TRY(HB_NEW(context, outline->links, outline->runs.count));
    HB_TRY(HB_NEW(context, outline->traced, outline->runs.count));
    HB_TRY(meet_touching_runs(outline, outline->links, &corners));
    return thread_outline_parts(outline);
}

HbStatus hb_write_outline(HbCornerWriter *writer, const HbPacked *set) {
    HbContext *context = writer->context;
    Outline outline = {.context = context, .writer = writer};
    HB_TRY(hb_read_runs(context, set, &outline.runs));
    if (outline.runs.count) HB_TRY(prepare_outline(&outline));
    HB_TRY(hb_start_shape(writer, HB_GEOMETRY_MULTI_POLYGON));
    for (size_t run = 0; run < outline.runs.count; run++) {
        HB_TRY(hb_tick(context, 1));
        if (outline.links[run].part == run) HB_TRY(trace_outline_part(&outline, run));
    }
    return hb_end_shape(writer, HB_GEOMETRY_MULTI_POLYGON);
}

HbStatus hb_write_hexagon(HbCornerWriter *writer, HbCell cell) {
    HB_TRY(hb_expect_corners(writer, HB_DIRS));
    HB_TRY(hb_start_shape(writer, HB_GEOMETRY_POLYGON));
    HB_TRY(start_outline_ring(writer, cell));
    for (int32_t i = 0; i <= HB_DIRS; i++)
        HB_TRY(hb_write_corner(writer, cell, (RUN_START_DIR + HB_DIRS - i) % HB_DIRS));
    HB_TRY(hb_end_path(writer));
    return hb_end_shape(writer, HB_GEOMETRY_POLYGON);
}
