/* A game's turn, called from Python: many small searches on a board made of several tables.
 * world.sql makes the world, turn.py times the work and compares answers, and rival.py is the same
 * work without hexboard. Work is warm if nothing is written between its statements, which then
 * keep what they have read of the tables. */
#include "../kit/report.h"

typedef struct Work {
    const char *key; /* in turn.py's WORK */
    const char *name, *rival;
    double target;
} Work;

static const Work works[] = {
    {"turn", "a whole turn of 475 units, warm", "plain Python", 0.2},
    {"turn-cold", "a whole turn, cold: each unit moves", "plain Python", NO_TARGET},
    {"links", "reach of 3, with 14,000 links, warm", "plain Python", 1.5},
    {"links-cold", "a write and a reach of 3, with links", "plain Python", NO_TARGET},
    {"roads", "reach of 3, with roads, warm", "plain Python", 0.5},
    {"roads-cold", "a write and a reach of 3, with roads", "plain Python", NO_TARGET},
    {"lookup-reach", "reach of 3, costs by a lookup", "the column cost", 1.3},
    {"lookup-route", "route, costs by a lookup", "the column cost", 1.3},
    {"column-reach", "reach of 3, costs in another column", "the column cost", 1.3},
    {"column-route", "route, costs in another column", "the column cost", 1.3},
    {"extra", "route, with 1,000 cells of extra", "without them", 2},
    {"network", "hex_network of 200 sites", "a reach of the whole world", 10}};

static void race_in_python(Report *report, const Work *work) {
    double seconds[2];
    read_python_figures(sqlite3_mprintf("turn/turn.py %s %s", report->extension, work->key),
                        seconds, 2);
    const Runner runners[2] = {{.seconds = seconds[0]}, {.seconds = seconds[1]}};
    report_within(report, work->name, work->rival, runners, work->target);
}

int main(int count, char **arguments) {
    Report report = report_start(count, arguments);
    print_race_header();
    for (size_t i = 0; i < sizeof works / sizeof *works; i++)
        if (is_picked(&report, works[i].name)) race_in_python(&report, &works[i]);
    report_end(&report);
    return 0;
}
