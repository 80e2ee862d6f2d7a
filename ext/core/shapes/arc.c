/* Four times a cell's norm is (2 dr + dq)^2 + 3 dq^2, which gives each column its rows. */
#include "core/shapes/arc.h"

#include "core/grid/lattice.h"
#include "core/packed/builder.h"
#include "core/packed/reader.h"
#include "core/shapes/shell.h"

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
