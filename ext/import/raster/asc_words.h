/* The words of an ESRI ASCII grid, and the ways in which programs spell a number in one. */
#ifndef HB_IMPORT_ASC_WORDS_H
#define HB_IMPORT_ASC_WORDS_H

#include "import/file/map_file.h"

typedef struct HbAscWords {
    const HbMapFile *file;
    HbField word; /* empty at the end of the file */
    int64_t line; /* that the word is on */
} HbAscWords;

/* Before the first word. */
static inline HbAscWords hb_asc_words(const HbMapFile *file) {
    return (HbAscWords){file, hb_text_field(file->start, 0), file->first_line};
}

HbStatus hb_next_asc_word(HbAscWords *words);

/* A finite number, with a decimal point or a decimal comma. */
bool hb_asc_number(HbField word, double *number);

/* Whether the word is one of the spellings of "not a number" or of infinity. */
bool hb_is_asc_gap(HbField word);

#endif
