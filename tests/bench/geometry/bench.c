/* Geogrids, shares, GeoJSON text and GeoPackage layers. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _POSIX_C_SOURCE 200809L

#include "../kit/report.h"

#include <stdlib.h>
#include <sys/resource.h>

/* A million points at random over the United States, and a coast of a million vertices round a
 * million cells, with one a tenth as large in both. */
static const char setup[] =
    "CREATE TABLE points AS SELECT -125 + 58 * (step * 7919 % 1000003) / 1000003.0 AS x,"
    "    25 + 24 * (step * step % 999983) / 999983.0 AS y FROM hex_line(0, 0, 999999, 0);"
    "CREATE TABLE coasts AS"
    "    SELECT n, 'POLYGON((' || group_concat(printf('%.6f %.6f', far * cos(turn), far * "
    "sin(turn)))"
    "              || '))' AS wkt"
    "    FROM (SELECT n, turn, sqrt(n * 0.82) * (1 + sin(turn * 9) / 9) + sin(turn * n / 20) AS far"
    "          FROM (SELECT column1 AS n, step % column1 * 2 * pi() / column1 AS turn"
    "                FROM (VALUES (100000), (1000000)), hex_line(0, 0, column1, 0)))"
    "    GROUP BY n;"
    "CREATE TABLE shapes AS SELECT wall_cells(0, 0, 0, 999999) AS line,"
    "    wall_cells(0, 0, 0, 99999) AS short_line, wall_edges(0, 0, 0, 0, 500000) AS wall,"
    "    wall_edges(0, 0, 0, 0, 50000) AS short_wall";

typedef struct Row {
    const char *name, *rival, *queries[2];
    double target;
} Row;

static const Row rows[] = {
    {"`hex_at` on a geogrid, a million points",
     "on the plane",
     {"SELECT max(hex_at(x, y, hex_geogrid(-96, 38, 25000))) FROM points",
      "SELECT max(hex_at(x, y, 0.25)) FROM points"},
     2},
    {"`hex_at` on a geogrid, in `FROM`",
     "on the plane",
     {"SELECT max(q) FROM points, hex_at(x, y, hex_geogrid(-96, 38, 25000))",
      "SELECT max(q) FROM points, hex_at(x, y, 0.25)"},
     2},
    {"`hex_at` on a geogrid, a million points",
     "a tenth as many",
     {"SELECT max(hex_at(x, y, hex_geogrid(-96, 38, 25000))) FROM points WHERE rowid <= 1000000",
      "SELECT max(hex_at(x, y, hex_geogrid(-96, 38, 25000))) FROM points WHERE rowid <= 100000"},
     13},
    {"`hex_cover`, a million vertices of WKT and a million cells",
     "a tenth of each",
     {"SELECT sum(share) FROM coasts, hex_cover(wkt) WHERE n = 1000000",
      "SELECT sum(share) FROM coasts, hex_cover(wkt) WHERE n = 100000"},
     13},
    {"`hex_cover`, a box in degrees of a million cells",
     "listing a disk as large",
     {"SELECT sum(share) FROM hex_cover('POLYGON((-109 37, -102 37, -102 41, -109 41, -109 37))',"
      " hex_geogrid(-96, 38, 322))",
      "SELECT sum(q) FROM hex_disk(0, 0, 577)"},
     NO_TARGET},
    {"`hex_geojson`, a line of a million cells",
     "a tenth as long",
     {"SELECT hex_geojson(line) IS NULL FROM shapes",
      "SELECT hex_geojson(short_line) IS NULL FROM shapes"},
     13},
    {"`hex_geojson`, that line on a geogrid",
     "on the plane",
     {"SELECT hex_geojson(line, hex_geogrid(-96, 38, 1)) IS NULL FROM shapes",
      "SELECT hex_geojson(line) IS NULL FROM shapes"},
     NO_TARGET},
    {"`hex_geojson`, a wall of a million edges",
     "a tenth as long",
     {"SELECT hex_geojson(wall) IS NULL FROM shapes",
      "SELECT hex_geojson(short_wall) IS NULL FROM shapes"},
     13},
};

static double seconds_of_children(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

/* The CPU time of a shell command from sqlite3_mprintf, which it frees. */
static double time_command(char *command) {
    const double start = seconds_of_children();
    /* NOLINTNEXTLINE(cert-env33-c) */
    if (system(command) != 0) give_up(command, "it failed");
    sqlite3_free(command);
    return seconds_of_children() - start;
}

/* Neither makes a spatial index, which would take ogr2ogr longer. */
static void race_layer(Report *report, const char *name, const char *size, int32_t system) {
    if (!is_picked(report, name)) return;
    char folder[] = "build/bench_layer_XXXXXX";
    if (!mkdtemp(folder)) give_up(folder, "it cannot be made");
    Runner runners[2] = {0};
    runners[0].seconds = time_command(sqlite3_mprintf(
        "%s -bail -init /dev/null %s/ours.gpkg '.load %s' '.read sql/geopackage.sql' \""
        "CREATE TABLE cells(fid INTEGER PRIMARY KEY, q INT, r INT, value REAL, geom POLYGON);"
        "INSERT INTO cells SELECT NULL, q, r, q * 0.5,"
        "    gpkg_geometry(hex_wkb(hex_cell(q, r), %s), %d) FROM hex_rect(0, 0, 1000, 1000);"
        "INSERT INTO gpkg_layers VALUES ('cells', %d)\"",
        report->shell, folder, report->extension, size, system, system));
    runners[1].seconds = time_command(sqlite3_mprintf(
        "ogr2ogr -lco SPATIAL_INDEX=NO %s/copy.gpkg %s/ours.gpkg cells", folder, folder));
    (void)time_command(sqlite3_mprintf("rm -r %s", folder));
    report_within(report, name, "`ogr2ogr` copying it", runners, 0.5);
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    Board board = {0};
    print_race_header();
    for (const Row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        if (!is_picked(&report, row->name)) continue;
        if (!board.db) {
            board = board_open(report.extension, 1);
            board_run(&board, setup);
        }
        Runner runners[2] = {{.statement = board_prepare(&board, row->queries[0])},
                             {.statement = board_prepare(&board, row->queries[1])}};
        race(runners, 2);
        report_within(&report, row->name, row->rival, runners, row->target);
    }
    race_layer(&report, "A million cells into a GeoPackage layer", "100", 32618);
    race_layer(&report, "A million cells of a geogrid into a GeoPackage layer",
               "hex_geogrid(10, 52, 100)", 4326);
    board_close(&board);
    report_end(&report);
    return 0;
}
