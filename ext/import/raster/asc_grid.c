/* The format lets lines break anywhere, and only ncols says where a row ends. But nearly every file
 * has a row on each line, and there a line of another length is damage that would shear the rest
 * of the map. So the lines' lengths are noted while reading, and judged at the end. */
#include "import/raster/asc_grid.h"

#include "import/raster/asc_header.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

typedef struct AscLine {
    int64_t number, values;
} AscLine;

typedef struct AscTally {
    int64_t values, lines;
    int64_t row_lines;    /* of exactly ncols values */
    int64_t column_lines; /* of exactly nrows */
    AscLine first_odd;    /* the first that is not a row; zeroed if all are */
    AscLine last;
} AscTally;

/* The header and the pixels may spell one 32-bit float to different numbers of digits: -9999.9 and
 * -9999.900390625, or -3.40282e+38 and -3.4028234663852886e+38. A code that a 32-bit
 * integer could hold matches only itself and its float, since its neighbours may be codes too. */
static bool is_no_data(double value, double no_data) {
    const double size = fabs(no_data);
    if (size <= UINT32_MAX && no_data == floor(no_data))
        return value == no_data || value == (double)(float)no_data;
    return fabs(value - no_data) <= size * (size > 1e30 ? 1e-4 : FLT_EPSILON);
}

static HbStatus read_asc_pixel(const HbAscWords *words, const HbNoData *no_data, double *value) {
    const HbField word = words->word;
    if (hb_asc_number(word, value)) {
        if (is_no_data(*value, no_data->value)) *value = NAN;
        return HB_OK;
    }
    *value = NAN;
    if (hb_is_asc_gap(word) || (word.size == no_data->word.size &&
                                memcmp(word.bytes, no_data->word.bytes, word.size) == 0))
        return HB_OK;
    const HbMapFile *file = words->file;
    HbPosition position;
    HB_TRY(hb_find_position(file, word.bytes, &position));
    return HB_FAIL(file->context,
                   "%s: line %" PRId64 ", column %" PRId64
                   " must have a pixel's number, with only spaces between numbers, got %s",
                   file->name, position.line, position.column, hb_quoted_line(word).text);
}

static void tally_asc_line(AscTally *tally, const HbRaster *raster, AscLine line) {
    tally->lines++;
    tally->row_lines += line.values == raster->columns;
    tally->column_lines += line.values == raster->rows;
    if (line.values != raster->columns && tally->first_odd.values == 0) tally->first_odd = line;
    tally->last = line;
}

static HbStatus check_asc_shape(const HbMapFile *file, const HbRaster *raster,
                                const AscTally *tally) {
    HbContext *context = file->context;
    const int64_t wanted = raster->columns * raster->rows;
    const AscLine odd = tally->first_odd;
    const bool is_cut_short =
        tally->values < wanted && tally->lines < raster->rows && odd.number == tally->last.number;
    if (tally->lines == raster->columns && tally->column_lines == tally->lines &&
        tally->lines > 1 && raster->columns % raster->rows != 0)
        return HB_FAIL(context,
                       "%s has %" PRId64 " lines of %" PRId64
                       " values, but its header says the reverse; are ncols and nrows swapped?",
                       file->name, tally->lines, raster->rows);
    if (odd.values > 0 && !is_cut_short &&
        (tally->lines == raster->rows || (tally->values != wanted && tally->row_lines > 0)))
        return HB_FAIL(
            context, "%s is ragged: line %" PRId64 " has %" PRId64 " values, and ncols is %" PRId64,
            file->name, odd.number, odd.values, raster->columns);
    if (tally->values == wanted) return HB_OK;
    return HB_FAIL(context,
                   "%s %s: it has %" PRId64 " values when it ends on line %" PRId64
                   ", and ncols %" PRId64 " by nrows %" PRId64 " makes %" PRId64,
                   file->name, tally->values < wanted ? "is cut short" : "is too long",
                   tally->values, tally->last.number, raster->columns, raster->rows, wanted);
}

HbStatus hb_read_asc_grid(const HbMapFile *file, HbRaster *raster) {
    HbAscWords words = hb_asc_words(file);
    HbNoData no_data;
    HB_TRY(hb_read_asc_header(&words, raster, &no_data));

    /* A header can ask for no more memory than the rest of the file could fill. */
    const int64_t room = hb_min(raster->columns * raster->rows, (file->end - file->start) / 2);
    HB_TRY(hb_resize(file->context, &raster->values, (uint64_t)room, sizeof *raster->values));
    AscTally tally = {.last.number = words.line};
    while (words.word.size > 0) {
        AscLine line = {.number = words.line};
        for (; words.word.size > 0 && words.line == line.number; line.values++, tally.values++) {
            double value = 0;
            HB_TRY(read_asc_pixel(&words, &no_data, &value));
            if (tally.values < room) raster->values[tally.values] = value;
            HB_TRY(hb_next_asc_word(&words));
        }
        tally_asc_line(&tally, raster, line);
    }
    return check_asc_shape(file, raster, &tally);
}
