/* A map file's contents as text, however it was saved. */
#ifndef HB_IMPORT_MAP_FILE_H
#define HB_IMPORT_MAP_FILE_H

#include "import/file/scalar.h"

/* Not empty, with no NUL, byte-order mark or leading white space. */
typedef struct HbMapFile {
    HbContext *context;
    const char *name; /* of the argument, for messages */
    const char *start, *end;
    const char *lead;     /* the byte-order mark and white space that come before `start` */
    int64_t first_line;   /* the line that `start` is on */
    const char *not_utf8; /* the first byte that is not UTF-8, or NULL */
} HbMapFile;

/* UTF-16 is converted. The contents outlive the file. */
HbStatus hb_open_map_file(HbCall *call, const char *name, HbField contents, HbMapFile *file);

static inline HbField hb_file_text(const HbMapFile *file) {
    return hb_text_field(file->start, (size_t)(file->end - file->start));
}

/* An error that gives the line, unless the whole file is UTF-8. */
HbStatus hb_require_utf8(const HbMapFile *file);

/* The error for a file that does not start as `wanted` does: "a Tiled map". */
HbStatus hb_fail_wrong_kind(const HbMapFile *file, const char *wanted);

typedef struct HbPosition {
    int64_t line, column; /* from 1; columns count characters */
} HbPosition;

HbStatus hb_find_position(const HbMapFile *file, const char *at, HbPosition *position);

/* Whether this byte is the last of an LF, a CR or a CRLF. */
static inline bool hb_ends_line(const char *at, const char *end) {
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

#endif
