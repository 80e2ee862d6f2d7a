/* Whole maps, and small sets against large ones. */
#include "../kit/report.h"

#include <stdio.h>

enum {
    MILLION_SIDE = 1000,
    TENTH_SIDE = 316
};

#define SQUARE " FROM hex_parallelogram(0, 0, :last + 1, :last + 1)"
/* Whole heights, as in most elevation models. Sums of them are exact, so SciPy's must be equal. */
#define HILLS "hexmap(q, r, round(1000 + 900 * hex_noise(q, r, 150, 1, 6)))"

static const char maps_query[] =
    "SELECT " HILLS " AS [:hills], hexmap(q, r, hex_random(q, r, 2)) AS [:static],"
    " hexset(q, r) AS [:cells],"
    " (SELECT hexmap(q, r, hex_random(q, r, 2)) FROM hex_rect(0, 0, :last + 1, :last + 1)) AS "
    "[:torus],"
    " hexset(q, r) FILTER (WHERE hex_random(q, r, 4) < 0.001) AS [:towns],"
    " hexset(q, r) FILTER (WHERE hex_random(q, r, 4) < 0.3) AS [:trees],"
    " hexset(q, r) FILTER (WHERE abs(hex_noise(q, r, 150, 5, 3)) < 0.004) AS [:roads]" SQUARE;

static const char sets_query[] =
    "SELECT cells AS [:large], combine_cut(cells, 1, cells, 1) AS [:outline],"
    " hex_disk(9, 9, 3) AS [:small], combine_cut(hex_disk(9, 9, 3), 1, '[]', 1) AS [:fence]"
    " FROM (SELECT hex_random_walls(:last, 0.5, 1) AS cells LIMIT 1 OFFSET 0)";

/* A board with no tables, whose bound values are the columns of this query. */
static Board open_values(const Report *report, int32_t side, const char *query) {
    Board board = board_connect(report->extension, ":memory:");
    board.side = side;
    sqlite3_stmt *values = board_prepare(&board, query);
    if (sqlite3_step(values) != SQLITE_ROW) give_up(query, sqlite3_errmsg(board.db));
    board.packed = values;
    return board;
}

/* Runs one of convolve.py's races. */
static void race_in_python(const Report *report, const char *job, const char *map, int32_t side,
                           int32_t radius, Runner runners[2]) {
    double figures[4];
    read_python_figures(sqlite3_mprintf("terrain/convolve.py %s %s '%s' %d %d", report->extension,
                                        job, map, side, radius),
                        figures, 4);
    for (size_t i = 0; i < 2; i++)
        runners[i] = (Runner){.answer = figures[2 * i], .seconds = figures[2 * i + 1]};
}

static void race_scipy(Report *report) {
    Runner runners[2] = {0};
    const char *name = "hex_focal, radius 10";
    if (is_picked(report, name)) {
        race_in_python(report, "focal", "SELECT " HILLS SQUARE, MILLION_SIDE, 10, runners);
        report_faster(report, name, "SciPy's ndimage.convolve", runners, 2);
    }
    name = "hex_smooth, 90,000 points on 600 x 600 cells, radius 15";
    if (is_picked(report, name)) {
        race_in_python(report, "smooth",
                       "SELECT hexmap(q, r, 1 + hex_random(q, r, 2)) FROM (SELECT *" SQUARE
                       " ORDER BY hex_random(q, r, 1) LIMIT 90000)",
                       600, 15, runners);
        check_answer(name, runners[0].answer, runners[1].answer);
        report_within(report, name, "SciPy's fftconvolve", runners, 5);
    }
}

typedef struct Work {
    const char *name, *query;
    const char *rival_name, *rival;
    double target;
    bool is_wide; /* would span most of the smaller map, so the two do not compare */
} Work;

#define LISTING "hexmap_each", "SELECT sum(value) FROM hexmap_each(:hills)"
#define RADIUS_1 "radius 1", "SELECT sum(sum) FROM hex_focal(:hills, 1)"
#define FLOW "hex_flow", "SELECT sum(flow) FROM hex_flow(:hills)"

static const Work map_work[] = {
    {"hex_focal, radius 10", "SELECT sum(sum) FROM hex_focal(:hills, 10)", RADIUS_1, 2, false},
    {"hex_focal, radius 100", "SELECT sum(sum) FROM hex_focal(:hills, 100)", RADIUS_1, NO_TARGET,
     true},
    {"hex_focal, radius 300", "SELECT sum(sum) FROM hex_focal(:hills, 300)", RADIUS_1, NO_TARGET,
     true},
    {"hex_focal, radius 10, on a torus",
     "SELECT sum(sum) FROM hex_focal(:torus, 10, NULL, json_object('wrap_cols', :last + 1, "
     "'wrap_rows', :last + 1))",
     "no wrap", "SELECT sum(sum) FROM hex_focal(:torus, 10)", NO_TARGET, false},
    {"hex_focal, round a whole torus",
     "SELECT sum(sum) FROM hex_focal(:torus, (:last + 1) / 2, NULL, json_object('wrap_cols', "
     ":last + 1, 'wrap_rows', :last + 1))",
     RADIUS_1, NO_TARGET, false},
    {"hex_smooth, radius 15", "SELECT sum(density) FROM hex_smooth(:hills, 15)", LISTING, NO_TARGET,
     false},
    {"hex_contour", "SELECT length(CAST(hex_contour(:hills, 1000) AS BLOB))", LISTING, 10, false},
    {"hex_band", "SELECT length(CAST(hex_band(:hills, 900, 1100) AS BLOB))", LISTING, 10, false},
    {"hex_contour, random heights", "SELECT length(CAST(hex_contour(:static, 0.5) AS BLOB))",
     LISTING, 10, false},
    {"hex_band, random heights", "SELECT length(CAST(hex_band(:static, 0.4, 0.6) AS BLOB))",
     LISTING, 10, false},
    {"hex_streams", "SELECT sum(strahler) FROM hex_streams(:hills, 100)", FLOW, 1.5, false},
    {"hex_basins", "SELECT sum(above) FROM hex_basins(:hills, :trees)", FLOW, 1.5, false},
    {"hex_spaced, 2 steps", "SELECT hexset_count(hex_spaced(:static, 2))", LISTING, NO_TARGET,
     false},
    {"hex_spaced, 10 steps", "SELECT hexset_count(hex_spaced(:static, 10))", LISTING, NO_TARGET,
     false},
    {"hex_slope", "SELECT sum(slope) FROM hex_slope(:hills, 30)", LISTING, 3, false},
    {"hex_flow, hills", "SELECT sum(flow) FROM hex_flow(:hills)", LISTING, 12, false},
    {"hex_flow, random heights", "SELECT sum(flow) FROM hex_flow(:static)", LISTING, 12, false},
    {"hex_proximity, 0.1% sources", "SELECT sum(distance) FROM hex_proximity(:towns, :cells)",
     LISTING, 12, false},
    {"hex_proximity, 30% sources", "SELECT sum(distance) FROM hex_proximity(:trees, :cells)",
     LISTING, 12, false},
    {"hex_proximity, winding lines", "SELECT sum(distance) FROM hex_proximity(:roads, :cells)",
     LISTING, 12, false}};

static const char *const set_work[] = {"hexset_intersect(:small, :large)",
                                       "hexset_intersect(:large, :small)",
                                       "hexset_except(:small, :large)",
                                       "edgeset_except(:fence, :outline)",
                                       "leak_count(:small, :large)",
                                       "leak_count(:large, :small)",
                                       "shared_marked(:small, :large, :outline)",
                                       "shared_marked(:large, :small, :outline)",
                                       "shared_marked(:large, :large, :fence)"};

static void race_maps(Report *report) {
    Board large = open_values(report, MILLION_SIDE, maps_query);
    Board small = open_values(report, TENTH_SIDE, maps_query);
    for (size_t i = 0; i < sizeof map_work / sizeof *map_work; i++) {
        const Work *work = &map_work[i];
        if (!is_picked(report, work->name)) continue;
        Runner runners[] = {{.statement = board_prepare(&large, work->query)},
                            {.statement = board_prepare(&large, work->rival)},
                            {.statement = board_prepare(&small, work->query)}};
        race(runners, 3);
        report_within(report, work->name, work->rival_name, runners, work->target);
        if (work->is_wide) continue;
        report_within(report, work->name, "a tenth of the cells",
                      (Runner[]){runners[0], runners[2]}, 13);
    }
    board_close(&large);
    board_close(&small);
}

/* Cells anywhere in the coordinate range, where a bounding box would be of no use. */
static void race_scattered(Report *report) {
    static const char query[] = "SELECT hexmap(q, r, 1) AS [:map], hexset(q, r) AS [:cells], "
                                "hexset(r, q) AS [:sources] FROM ("
                                "SELECT CAST(6e7 * hex_random(q, r, 3) - 3e7 AS INT) AS q,"
                                " CAST(6e7 * hex_random(q, r, 4) - 3e7 AS INT) AS r" SQUARE ")";
    static const Work work[] = {
        {.name = "hex_focal, 100,000 scattered cells, radius 1,000,000",
         .query = "SELECT sum(sum) FROM hex_focal(:map, 1000000)"},
        {.name = "hex_proximity, 100,000 scattered cells and sources",
         .query = "SELECT sum(distance) FROM hex_proximity(:sources, :cells)"}};
    Board large = open_values(report, TENTH_SIDE, query);
    Board small = open_values(report, MILLION_SIDE / 10, query);
    for (size_t i = 0; i < sizeof work / sizeof *work; i++) {
        if (!is_picked(report, work[i].name)) continue;
        Runner runners[] = {{.statement = board_prepare(&large, work[i].query)},
                            {.statement = board_prepare(&small, work[i].query)}};
        race(runners, 2);
        report_within(report, work[i].name, "a tenth of the cells", runners, NO_TARGET);
    }
    board_close(&large);
    board_close(&small);
}

/* The same small set, against speckled disks of 1.5 million and 15,000 cells. */
static void race_sets(Report *report) {
    Board large = open_values(report, MILLION_SIDE, sets_query);
    Board small = open_values(report, MILLION_SIDE / 10, sets_query);
    for (size_t i = 0; i < sizeof set_work / sizeof *set_work; i++) {
        if (!is_picked(report, set_work[i])) continue;
        char query[200];
        (void)snprintf(query, sizeof query, "SELECT length(%s)", set_work[i]);
        Runner runners[] = {{.statement = board_prepare(&large, query)},
                            {.statement = board_prepare(&small, query)}};
        race(runners, 2);
        check_answer(set_work[i], runners[0].answer, runners[1].answer);
        report_within(report, set_work[i], "a hundredth of the large one", runners, 2);
    }
    board_close(&large);
    board_close(&small);
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    print_race_header();
    race_scipy(&report);
    race_maps(&report);
    race_scattered(&report);
    race_sets(&report);
    report_end(&report);
    return 0;
}
