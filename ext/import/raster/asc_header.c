#include "import/raster/asc_header.h"

#include <inttypes.h>
#include <math.h>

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

static HbStatus read_asc_entry(HbAscWords *words, const AscKeyword *keyword, AscEntry *entries) {
    const HbMapFile *file = words->file;
    AscEntry entry = {.keyword = keyword, .line = words->line};
    HB_TRY(hb_next_asc_word(words));
    entry.word = words->line == entry.line ? words->word : hb_text_field("", 0);
    if (!hb_asc_number(entry.word, &entry.number)) entry.number = NAN;
    const char *rule = asc_entry_rule(&entry);
    if (rule)
        return HB_FAIL(file->context, "%s: %s on line %" PRId64 " must be %s, got %s", file->name,
                       keyword->name, entry.line, rule, hb_quoted_line(entry.word).text);
    HB_TRY(put_asc_entry(file, &entries[keyword->setting], &entry));
    if (keyword->is_square) HB_TRY(put_asc_entry(file, &entries[ASC_HEIGHT], &entry));
    return hb_next_asc_word(words);
}

static HbStatus require_asc_entries(const HbAscWords *words, const AscEntry *entries) {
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

HbStatus hb_read_asc_header(HbAscWords *words, HbRaster *raster, HbNoData *no_data) {
    const HbMapFile *file = words->file;
    HB_TRY(hb_next_asc_word(words));
    const AscKeyword *keyword = find_asc_keyword(words->word);
    if (!keyword) return hb_fail_wrong_kind(file, "an ESRI ASCII grid (ncols, nrows and so on)");
    AscEntry entries[ASC_SETTING_COUNT] = {[ASC_NO_DATA] = {.number = NAN}};
    for (; keyword; keyword = find_asc_keyword(words->word))
        HB_TRY(read_asc_entry(words, keyword, entries));
    HB_TRY(require_asc_entries(words, entries));

    const HbPoint pixel = {entries[ASC_WIDTH].number, entries[ASC_HEIGHT].number};
    const HbPoint low = {asc_corner(&entries[ASC_X], pixel.x),
                         asc_corner(&entries[ASC_Y], pixel.y)};
    *raster = (HbRaster){.columns = (int64_t)entries[ASC_COLUMNS].number,
                         .rows = (int64_t)entries[ASC_ROWS].number,
                         .low = low,
                         .high = {low.x + pixel.x * entries[ASC_COLUMNS].number,
                                  low.y + pixel.y * entries[ASC_ROWS].number},
                         .pixel = pixel};
    *no_data = (HbNoData){entries[ASC_NO_DATA].word, entries[ASC_NO_DATA].number};
    if (isfinite(raster->high.x) && isfinite(raster->high.y)) return HB_OK;
    return HB_FAIL(file->context, "%s: its header puts a corner beyond the largest REAL",
                   file->name);
}
