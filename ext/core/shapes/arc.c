/* Four times a cell's norm is (2 dr + dq)^2 + 3 dq^2, which gives each column its rows. */
#include "core/shapes/arc.h"

#include "core/grid/lattice.h"
#include "core/packed/builder.h"
#include "core/packed/reader.h"

/* Arcs ----------------------------------------------------------------------------------------- */

typedef struct ArcColumn {
    int64_t first, last;
} ArcColumn;

static int64_t arc_reach(int64_t norm) {
    return hb_whole_root(4 * norm / 3);
}

static ArcColumn arc_column(int64_t norm, int64_t dq) {
    const int64_t half_rows = hb_whole_root(4 * norm - 3 * dq * dq);
    return (ArcColumn){hb_ceil_div(-half_rows - dq, 2), hb_floor_div(half_rows - dq, 2)};
}

/* Stops counting once it has passed `enough`. */
static HbStatus count_arc(HbContext *context, int64_t norm, int64_t enough, int64_t *cells) {
    const int64_t reach = arc_reach(norm);
    *cells = 0;
    for (int64_t dq = 0; dq <= reach && *cells <= enough; dq++) {
        const ArcColumn column = arc_column(norm, dq);
        *cells += (column.last - column.first + 1) * (dq == 0 ? 1 : 2);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_arc_fill(HbContext *context, HbCell centre, int64_t shell, HbPacked *set) {
    const int64_t norm = shell / HB_SHELL_PER_NORM;
    int64_t cells = 0;
    HB_TRY(count_arc(context, norm, context->host->cell_limit, &cells));
    HB_TRY(hb_check_cells(context, cells));

    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    const int64_t reach = arc_reach(norm);
    for (int64_t dq = -reach; dq <= reach; dq++) {
        const ArcColumn column = arc_column(norm, dq);
        HB_TRY(
            hb_add_run(&builder, centre.q + dq, centre.r + column.first, centre.r + column.last));
    }
    return hb_builder_finish(&builder, set);
}

static int64_t shell_between(HbCell a, HbCell b) {
    return HB_SHELL_PER_NORM * hb_lattice_norm(hb_subtract(a, b));
}

HbStatus hb_farthest_shell(HbContext *context, const HbPacked *set, HbCell centre, int64_t *shell) {
    HbRunReader runs = hb_run_reader(context, set);
    *shell = -1;
    for (HbRun run; hb_next_run(&runs, &run);) {
        *shell = hb_max(*shell, shell_between((HbCell){run.q, run.first}, centre));
        *shell = hb_max(*shell, shell_between((HbCell){run.q, run.last}, centre));
    }
    return runs.strips.status;
}

/* An arc is symmetric, so its centre is halfway from its first cell to its last. */
static HbStatus middle_of_set(HbContext *context, const HbPacked *set, HbCell *middle) {
    HbRunReader runs = hb_run_reader(context, set);
    HbRun first = {0};
    if (!hb_next_run(&runs, &first)) return runs.strips.status;
    HbRun last = first;
    for (HbRun run; hb_next_run(&runs, &run);)
        last = run;
    *middle = (HbCell){(first.q + last.q) / 2, (first.first + last.last) / 2};
    return runs.strips.status;
}

HbStatus hb_arc_centre(HbContext *context, const HbPacked *set, bool *is_arc, HbCell *centre) {
    *is_arc = false;
    *centre = (HbCell){0, 0};
    HB_TRY(middle_of_set(context, set, centre));
    int64_t shell = 0;
    HB_TRY(hb_farthest_shell(context, set, *centre, &shell));
    if (shell < 0) return HB_OK;

    /* The set lies within that shell's arc, so it is that arc if it is as large. */
    int64_t cells = 0;
    HB_TRY(count_arc(context, shell / HB_SHELL_PER_NORM, set->count, &cells));
    *is_arc = cells == set->count;
    return HB_OK;
}

/* Shells --------------------------------------------------------------------------------------- */

/* A walk along the convex hull of the cells within a circle, from bearing 0 to 30 degrees. The
 * farthest of those cells is a vertex of it, and there are only about radius^(2/3) vertices.
 * `headings` is a path down the Stern-Brocot tree: each points further inward than the next. */
typedef struct ShellHull {
    int64_t bound; /* on the norm */
    HbCell at;
    HB_ARRAY(HbCell) headings;
} ShellHull;

static int64_t norm_after(const ShellHull *hull, HbCell step) {
    return hb_lattice_norm(hb_add(hull->at, step));
}

static bool stays_in_circle(const ShellHull *hull, HbCell step) {
    return norm_after(hull, step) <= hull->bound;
}

static HbCell top_heading(const ShellHull *hull) {
    return hull->headings.items[hull->headings.count - 1];
}

/* Replaces the top heading, which leaves the circle, by the most outward one that does not. */
static HbStatus turn_along_hull(HbContext *context, ShellHull *hull) {
    HbCell outer;
    do {
        outer = top_heading(hull);
        hull->headings.count--;
    } while (!stays_in_circle(hull, top_heading(hull)));

    for (;;) {
        HB_TRY(hb_tick(context, 1));
        const HbCell inner = top_heading(hull);
        const HbCell between = hb_add(inner, outer);
        if (stays_in_circle(hull, between))
            HB_PUSH(context, hull->headings, between);
        else if (norm_after(hull, hb_add(between, inner)) < norm_after(hull, between))
            outer = between;
        else
            return HB_OK;
    }
}

HbStatus hb_shell_at_most(HbContext *context, int64_t bound, int64_t *shell) {
    HB_ASSERT(bound >= 0);
    ShellHull hull = {.bound = bound / HB_SHELL_PER_NORM};
    hull.at.q = hb_whole_root(hull.bound);
    HB_PUSH(context, hull.headings, (HbCell){-1, 0});
    HB_PUSH(context, hull.headings, (HbCell){0, 1});
    int64_t farthest = hb_lattice_norm(hull.at);
    while (hull.at.r < hull.at.q && farthest < hull.bound) {
        if (!stays_in_circle(&hull, top_heading(&hull))) HB_TRY(turn_along_hull(context, &hull));
        hull.at = hb_add(hull.at, top_heading(&hull));
        farthest = hb_max(farthest, hb_lattice_norm(hull.at));
    }
    *shell = farthest * HB_SHELL_PER_NORM;
    return HB_OK;
}

/* The count of norms up to n falls toward 0.6389 n / sqrt(ln n), from above. */
static int64_t fewest_shells(int64_t norm) {
    return (int64_t)(0.63 * (double)norm / sqrt(log((double)norm + 3)));
}

HbStatus hb_list_shells(HbContext *context, int64_t bound, HbShells *shells) {
    const int64_t last_norm = bound / HB_SHELL_PER_NORM;
    HB_TRY(hb_check_cells(context, fewest_shells(last_norm)));
    const uint64_t word_count = (uint64_t)last_norm / 64 + 1;
    uint64_t *words = NULL;
    HB_TRY(HB_NEW(context, words, word_count));

    int64_t count = 0;
    for (int64_t r = 0; 3 * r * r <= last_norm; r++) {
        HbCell cell = {r, r};
        for (int64_t norm; (norm = hb_lattice_norm(cell)) <= last_norm; cell.q++) {
            const uint64_t bit = hb_bit((int32_t)(norm % 64));
            count += (words[norm / 64] & bit) == 0;
            words[norm / 64] |= bit;
        }
        HB_TRY(hb_check_cells(context, count));
        HB_TRY(hb_tick(context, cell.q - r));
    }
    *shells = (HbShells){words, (size_t)word_count, 0};
    return HB_OK;
}

bool hb_next_shell(HbShells *shells, int64_t *shell) {
    for (; shells->next_word < shells->word_count; shells->next_word++) {
        uint64_t *word = &shells->words[shells->next_word];
        if (*word == 0) continue;
        *shell = ((int64_t)shells->next_word * 64 + hb_lowest_bit(*word)) * HB_SHELL_PER_NORM;
        *word &= *word - 1;
        return true;
    }
    return false;
}
