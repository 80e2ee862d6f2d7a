#include "import/raster/asc_words.h"

#include "core/base/number.h"

enum {
    LONGEST_COMMA_NUMBER = 400, /* the largest double, written out in full, has 309 digits */
    DOS_END_OF_FILE = 0x1a
};

static bool parts_asc_words(char c) {
    return hb_is_white(c) || c == DOS_END_OF_FILE;
}

HbStatus hb_next_asc_word(HbAscWords *words) {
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

/* ArcGIS writes numbers as the computer's language does, so with a comma in much of Europe. */
bool hb_asc_number(HbField word, double *number) {
    const char *end = word.bytes + word.size;
    const char *stop = hb_scan_number(word.bytes, end, number);
    if (stop == end) return true;
    if (!stop || *stop != ',' || stop + 1 == end || word.size > LONGEST_COMMA_NUMBER) return false;
    char pointed[LONGEST_COMMA_NUMBER];
    memcpy(pointed, word.bytes, word.size);
    pointed[stop - word.bytes] = '.';
    return hb_scan_number(pointed, pointed + word.size, number) == pointed + word.size;
}

bool hb_is_asc_gap(HbField word) {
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
