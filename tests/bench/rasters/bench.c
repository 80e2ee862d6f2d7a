/* tiff_cells on 16 million deflated pixels, beside GDAL. rasters.py does the work. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _POSIX_C_SOURCE 200809L

#include "../kit/report.h"

#include <stdio.h>
#include <stdlib.h>

static void race_rasters(Report *report) {
    static const char *const names[] = {"tiff_cells by 'mean', into 10,000 cells",
                                        "tiff_cells by 'mean', into a million cells"};
    char *command = sqlite3_mprintf("/usr/bin/python3 -B tests/bench/rasters/rasters.py %s %s",
                                    report->extension, report->shell);
    FILE *output = command ? popen(command, "r") : NULL;
    char line[300];
    if (!output || !fgets(line, sizeof line, output)) give_up("rasters.py", "it gave no times");
    pclose(output);
    sqlite3_free(command);
    char *rest = line;
    print_race_header();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Runner runners[2] = {0};
        runners[0].seconds = strtod(rest, &rest);
        runners[1].seconds = strtod(rest, &rest);
        report_within(report, names[i], "GDAL's warp by 'average'", runners, 2);
    }
    puts("\n| Memory | MB | Target |\n|---|---|---|");
    report_at_most(report, "tiff_cells into 10,000 cells, beyond the file", strtod(rest, NULL), 50);
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    if (is_picked(&report, "tiff_cells")) race_rasters(&report);
    report_end(&report);
    return 0;
}
