/* The format lets lines break anywhere, and only ncols says where a row ends. But nearly every file
 * has a row on each line, and there a line of another length is damage that would shear the rest
 * of the map. So the lines' lengths are noted while reading, and judged at the end. */
#include "import/raster/asc.h"

#include "core/base/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* Words ---------------------------------------------------------------------------------------- */

typedef struct AscWords {
    const HbMapFile *file;
    HbField word; /* empty at the end of the file */
    int64_t line; /* that the word is on */
} AscWords;

enum {
    LONGEST_COMMA_NUMBER = 400, /* the largest double, written out in full, has 309 digits */
    DOS_END_OF_FILE = 0x1a
};

static bool parts_asc_words(char c) {
    return hb_is_white(c) || c == DOS_END_OF_FILE;
}

static HbStatus next_asc_word(AscWords *words) {
    const char *const from = words->word.bytes + words->word.size;
    const char *const end = words->file->end;
    const char *at = from;
    for (; at < end && parts_asc_words(*at); at++)
        words->line += hb_ends_line(at, end);
    const char *const start = at;
    while (at < end && !parts_asc_words(*at))
        at++;
    words->word = hb_text_field(start, (size_t)(at - start));
    return hb_tick(words->file->context, 1 + (at - from) / 8);
}

/* A finite number, with a decimal point or, as ArcGIS writes it in much of Europe, a comma. */
static bool asc_number(HbField word, double *number) {
    const char *end = word.bytes + word.size;
    const char *stop = hb_scan_number(word.bytes, end, number);
    if (stop == end) return true;
    if (!stop || *stop != ',' || stop + 1 == end || word.size > LONGEST_COMMA_NUMBER) return false;
    char pointed[LONGEST_COMMA_NUMBER];
    memcpy(pointed, word.bytes, word.size);
    pointed[stop - word.bytes] = '.';
    return hb_scan_number(pointed, pointed + word.size, number) == pointed + word.size;
}

/* Whether the word is one of the spellings of "not a number" or of infinity. */
static bool is_asc_gap(HbField word) {
    /* C's printf, on Unix and on Windows old and new; then R, and survey software. */
    static const char *const spellings[] = {"nan",    "inf",    "infinity", "nan(ind)", "1.#qnan",
                                            "1.#ind", "1.#inf", "na",       "null"};
    if (word.size > 0 && (word.bytes[0] == '-' || word.bytes[0] == '+'))
        word = hb_text_field(word.bytes + 1, word.size - 1);
    /* Old Windows pads with zeros to the precision asked for: 1.#QNAN00. */
    while (word.size > 0 && word.bytes[word.size - 1] == '0')
        word.size--;
    for (size_t i = 0; i < HB_COUNT_OF(spellings); i++)
        if (hb_keyword_is(word, spellings[i])) return true;
    return false;
}

/* The header: keywords, in any order and letter case, each with a number ----------------------- */

/* What stands for a pixel without data. */
typedef struct AscNoData {
    HbField word; /* empty if the header has none */
    double value; /* NAN unless the word is a finite number */
} AscNoData;

typedef enum AscSetting {
    ASC_COLUMNS,
    ASC_ROWS,
    ASC_X,
    ASC_Y,
    ASC_WIDTH,
    ASC_HEIGHT,
    ASC_NO_DATA,
    ASC_SETTING_COUNT
} AscSetting;

typedef struct AscKeyword {
    const char *name;
    AscSetting setting;
    bool is_centre; /* gives the centre of the lower left pixel, not its corner */
    bool is_square; /* gives the height too */
} AscKeyword;

static const AscKeyword asc_keywords[] = {
    {.name = "ncols", .setting = ASC_COLUMNS},
    {.name = "nrows", .setting = ASC_ROWS},
    {.name = "xllcorner", .setting = ASC_X},
    {.name = "yllcorner", .setting = ASC_Y},
    {.name = "xllcenter", .setting = ASC_X, .is_centre = true},
    {.name = "yllcenter", .setting = ASC_Y, .is_centre = true},
    {.name = "cellsize", .setting = ASC_WIDTH, .is_square = true},
    {.name = "dx", .setting = ASC_WIDTH},
    {.name = "dy", .setting = ASC_HEIGHT},
    {.name = "nodata_value", .setting = ASC_NO_DATA}};

typedef struct AscEntry {
    const AscKeyword *keyword; /* NULL until a line gives it */
    int64_t line;
    HbField word;
    double number; /* NAN if the word is none */
} AscEntry;

static const AscKeyword *find_asc_keyword(HbField word) {
    for (size_t i = 0; i < HB_COUNT_OF(asc_keywords); i++)
        if (hb_keyword_is(word, asc_keywords[i].name)) return &asc_keywords[i];
    return NULL;
}

/* NULL if the entry is good, else what it must be. */
static const char *asc_entry_rule(const AscEntry *entry) {
    const double number = entry->number;
    switch (entry->keyword->setting) {
    case ASC_COLUMNS:
    case ASC_ROWS:
        return number >= 1 && number <= INT32_MAX && number == floor(number)
                   ? NULL
                   : "a whole number from 1 to 2147483647";
    case ASC_WIDTH:
    case ASC_HEIGHT:
        return number > 0 ? NULL : "a number above 0";
    case ASC_NO_DATA: /* any word will do, even the largest double rounded up to an overflow */
        return entry->word.size > 0 ? NULL : "a number";
    default:
        return isnan(number) ? "a number" : NULL;
    }
}

static HbStatus put_asc_entry(const HbMapFile *file, AscEntry *kept, const AscEntry *entry) {
    if (kept->keyword)
        return HB_FAIL(file->context, "%s has %s on line %" PRId64 ", after %s on line %" PRId64,
                       file->name, entry->keyword->name, entry->line, kept->keyword->name,
                       kept->line);
    *kept = *entry;
    return HB_OK;
}

static HbStatus read_asc_entry(AscWords *words, const AscKeyword *keyword, AscEntry *entries) {
    const HbMapFile *file = words->file;
    AscEntry entry = {.keyword = keyword, .line = words->line};
    HB_TRY(next_asc_word(words));
    entry.word = words->line == entry.line ? words->word : hb_text_field("", 0);
    if (!asc_number(entry.word, &entry.number)) entry.number = NAN;
    const char *rule = asc_entry_rule(&entry);
    if (rule)
        return HB_FAIL(file->context, "%s: %s on line %" PRId64 " must be %s, got %s", file->name,
                       keyword->name, entry.line, rule, hb_quoted_line(entry.word).text);
    HB_TRY(put_asc_entry(file, &entries[keyword->setting], &entry));
    if (keyword->is_square) HB_TRY(put_asc_entry(file, &entries[ASC_HEIGHT], &entry));
    return next_asc_word(words);
}

static HbStatus require_asc_entries(const AscWords *words, const AscEntry *entries) {
    static const char *const required[ASC_SETTING_COUNT] = {[ASC_COLUMNS] = "ncols",
                                                            [ASC_ROWS] = "nrows",
                                                            [ASC_X] = "xllcorner or xllcenter",
                                                            [ASC_Y] = "yllcorner or yllcenter",
                                                            [ASC_WIDTH] = "cellsize or dx",
                                                            [ASC_HEIGHT] = "cellsize or dy"};
    for (int32_t setting = 0; setting < ASC_SETTING_COUNT; setting++)
        if (required[setting] && !entries[setting].keyword)
            return HB_FAIL(words->file->context,
                           "%s has no %s in its header, which ends on line %" PRId64 " at %s",
                           words->file->name, required[setting], words->line,
                           words->word.size ? hb_quoted_line(words->word).text
                                            : "the end of the file");
    return HB_OK;
}

static double asc_corner(const AscEntry *entry, double pixel) {
    return entry->keyword->is_centre ? entry->number - pixel / 2 : entry->number;
}

/* Places the raster, and leaves `words` on its first pixel. */
static HbStatus read_asc_header(AscWords *words, HbRaster *raster, AscNoData *no_data) {
    const HbMapFile *file = words->file;
    HB_TRY(next_asc_word(words));
    const AscKeyword *keyword = find_asc_keyword(words->word);
    if (!keyword) return hb_fail_wrong_kind(file, "an ESRI ASCII grid (ncols, nrows and so on)");
    AscEntry entries[ASC_SETTING_COUNT] = {[ASC_NO_DATA] = {.number = -9999}}; /* ESRI's default */
    for (; keyword; keyword = find_asc_keyword(words->word))
        HB_TRY(read_asc_entry(words, keyword, entries));
    HB_TRY(require_asc_entries(words, entries));

    const HbPoint pixel = {entries[ASC_WIDTH].number, entries[ASC_HEIGHT].number};
    const HbPoint low = {asc_corner(&entries[ASC_X], pixel.x),
                         asc_corner(&entries[ASC_Y], pixel.y)};
    *raster = (HbRaster){.name = file->name,
                         .columns = (int64_t)entries[ASC_COLUMNS].number,
                         .rows = (int64_t)entries[ASC_ROWS].number,
                         .low = low,
                         .high = {low.x + pixel.x * entries[ASC_COLUMNS].number,
                                  low.y + pixel.y * entries[ASC_ROWS].number},
                         .pixel = pixel};
    *no_data = (AscNoData){entries[ASC_NO_DATA].word, entries[ASC_NO_DATA].number};
    if (isfinite(raster->high.x) && isfinite(raster->high.y)) return HB_OK;
    return HB_FAIL(file->context, "%s: its header puts a corner beyond the largest REAL",
                   file->name);
}

/* Pixels --------------------------------------------------------------------------------------- */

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

static HbStatus read_asc_pixel(const AscWords *words, const AscNoData *no_data, double *value) {
    const HbField word = words->word;
    if (asc_number(word, value)) {
        if (is_no_data(*value, no_data->value)) *value = NAN;
        return HB_OK;
    }
    *value = NAN;
    if (is_asc_gap(word) || (word.size == no_data->word.size &&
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

static HbStatus read_asc_run(const HbRaster *raster, HbPixelRun run, double *values) {
    const double *pixels = raster->reader;
    memcpy(values, pixels + run.row * raster->columns + run.column,
           (size_t)run.count * sizeof *values);
    return HB_OK;
}

HbStatus hb_read_asc_grid(const HbMapFile *file, HbRaster *raster) {
    AscWords words = {file, hb_text_field(file->start, 0), file->first_line};
    AscNoData no_data = {0};
    HB_TRY(read_asc_header(&words, raster, &no_data));

    /* A header can ask for no more memory than the rest of the file could fill. */
    const int64_t room = hb_min(raster->columns * raster->rows, (file->end - file->start) / 2);
    double *pixels = NULL;
    HB_TRY(hb_resize(file->context, &pixels, (uint64_t)room, sizeof *pixels));
    raster->block_columns = raster->columns;
    raster->block_rows = raster->rows;
    raster->reader = pixels;
    raster->read = read_asc_run;
    AscTally tally = {.last.number = words.line};
    while (words.word.size > 0) {
        AscLine line = {.number = words.line};
        for (; words.word.size > 0 && words.line == line.number; line.values++, tally.values++) {
            double value = 0;
            HB_TRY(read_asc_pixel(&words, &no_data, &value));
            if (tally.values < room) pixels[tally.values] = value;
            HB_TRY(next_asc_word(&words));
        }
        tally_asc_line(&tally, raster, line);
    }
    return check_asc_shape(file, raster, &tally);
}
