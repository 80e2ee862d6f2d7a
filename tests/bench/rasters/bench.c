/* tiff_cells on 16 million deflated pixels, beside GDAL. rasters.py does the work. */
#include "../kit/report.h"

#include <stdio.h>

static void race_rasters(Report *report) {
    static const char *const names[] = {"tiff_cells by 'mean', into 10,000 cells",
                                        "tiff_cells by 'mean', into a million cells"};
    double figures[5]; /* two times for each name, and then the megabytes */
    read_python_figures(
        sqlite3_mprintf("rasters/rasters.py %s %s", report->extension, report->shell), figures, 5);
    print_race_header();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const Runner runners[2] = {{.seconds = figures[2 * i]}, {.seconds = figures[2 * i + 1]}};
        report_within(report, names[i], "GDAL's warp by 'average'", runners, 2);
    }
    puts("\n| Memory | MB | Target |\n|---|---|---|");
    report_at_most(report, "tiff_cells into 10,000 cells, beyond the file", figures[4], 50);
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    if (is_picked(&report, "tiff_cells")) race_rasters(&report);
    report_end(&report);
    return 0;
}
