/* The function that the hextable target damages shadow tables with. */
#ifndef HB_TESTS_DAMAGE_H
#define HB_TESTS_DAMAGE_H

#include <sqlite3.h>

/* Adds hextable_damage(patches), which puts the rows of `sound_rows` in the shadow tables of
 * `fuzzed`, with some changes. It gives 1 if it gave a changed row a right checksum, after which
 * any answer may come; otherwise 0.
 *
 * A patch is five bytes: an action, a row, a position in two bytes, and a value. */
void add_damage_function(sqlite3 *db);

#endif
