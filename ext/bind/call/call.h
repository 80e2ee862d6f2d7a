/* One call of a function: its checked arguments, its memory and its result. */
#ifndef HB_BIND_CALL_H
#define HB_BIND_CALL_H

#include "bind/call/function.h"
#include "core/base/buffer.h"
#include "core/packed/view.h"

typedef enum HbFieldType {
    HB_FIELD_NULL,
    HB_FIELD_INTEGER,
    HB_FIELD_REAL,
    HB_FIELD_TEXT,
    HB_FIELD_BLOB
} HbFieldType;

/* An SQL value. It does not own its bytes, which may hold NULs and need not end with one. */
typedef struct HbField {
    HbFieldType type;
    uint32_t size;
    union {
        int64_t integer;
        double real;
        const char *bytes;
    };
} HbField;

static inline HbField hb_null_field(void) {
    return (HbField){.type = HB_FIELD_NULL};
}

static inline HbField hb_integer_field(int64_t value) {
    return (HbField){.type = HB_FIELD_INTEGER, .integer = value};
}

static inline HbField hb_real_field(double value) {
    return (HbField){.type = HB_FIELD_REAL, .real = value};
}

static inline HbField hb_text_field(const char *text, size_t size) {
    return (HbField){.type = HB_FIELD_TEXT, .size = (uint32_t)size, .bytes = text};
}

static inline HbField hb_blob_field(const void *bytes, size_t size) {
    return (HbField){.type = HB_FIELD_BLOB, .size = (uint32_t)size, .bytes = bytes};
}

static inline bool hb_has_bytes(HbField field) {
    return field.type == HB_FIELD_TEXT || field.type == HB_FIELD_BLOB;
}

/* NULL gives a NULL field. */
static inline HbField hb_string_field(const char *text) {
    return text ? hb_text_field(text, strlen(text)) : hb_null_field();
}

/* HbParamType says which member is set. Bytes and `packed` last until the final row has been
 * read, `source` only while `run` does, and in an aggregate all of them for one row. */
typedef struct HbArg {
    bool given;    /* false where the default stands in */
    bool is_board; /* of a parameter that takes one: `field` is a board (functions/board.h) */
    bool is_json;  /* of an option: `field` is the text of an array or an object */
    union {
        int64_t integer;
        struct {
            double real;
            const HbProjection *projection; /* NULL unless `real` is a geogrid's side */
        };
        HbField field;
        const HbPacked *packed;
        HbSource *source;
    };
} HbArg;

/* Fills the next row's columns, or gives HB_DONE. Their bytes last until it is called again. */
typedef HbStatus (*HbNextRow)(void *state, HbField *row);

typedef enum HbGrouping {
    HB_UNGROUPED,
    HB_GROUPS_ASCENDING,
    HB_GROUPS_DESCENDING
} HbGrouping;

typedef struct HbConnection HbConnection;
typedef struct HbCallLinks HbCallLinks;

struct HbCall {
    HbContext context; /* lasts until the final row, or through all rows of an aggregate */
    const HbFunction *function;
    void *state; /* an aggregate's own, or what `next_row` is given */
    int32_t argument_count;
    HbGrouping grouping; /* set only in FROM */
    HbArg args[HB_MAX_PARAMS];

    /* The rest belongs to the bind layer. */
    HbField result;
    HbNextRow next_row;
    bool in_from;
    HbCallLinks *links;
    HbProjection projection; /* of the one argument that may be a geogrid */
};

/* The cell that arguments `first` and `first + 1` give. */
static inline HbCell hb_arg_cell(const HbCall *call, int32_t first) {
    return (HbCell){call->args[first].integer, call->args[first + 1].integer};
}

/* What HB_PLANE_PARAMS gives, from argument `first`. */
static inline HbPlane hb_arg_plane(const HbCall *call, int32_t first) {
    return (HbPlane){.size = call->args[first].real,
                     .orientation = (HbOrientation)call->args[first + 1].integer,
                     .projection = call->args[first].projection};
}

/* An argument of a variadic function, from 0 to argument_count - 1, as given. */
HbStatus hb_raw_argument(HbCall *call, int32_t index, HbField *field);

/* The same for any argument, with numeric text turned into its number. */
HbStatus hb_numeric_argument(HbCall *call, int32_t index, HbField *field);

/* Puts some words in front of the message of an HB_INVALID or HB_HOST_ERROR, and returns the
 * status. */
HbStatus hb_explain(HbCall *call, HbStatus status, const char *format, ...) HB_PRINTF(3, 4);

/* Results ---------------------------------------------------------------------------------------
 * A function that sets none gives NULL, or no rows. Bytes are the context's, or outlive the call.
 */

static inline HbStatus hb_return(HbCall *call, HbField field) {
    call->result = field;
    return HB_OK;
}

static inline HbStatus hb_return_integer(HbCall *call, int64_t value) {
    return hb_return(call, hb_integer_field(value));
}

/* An error unless the value is finite. */
HbStatus hb_return_real(HbCall *call, double value);

HbStatus hb_return_text(HbCall *call, const HbBuffer *text);
HbStatus hb_return_blob(HbCall *call, const void *bytes, size_t size);

/* An id in an expression and a row in FROM; an error outside the coordinate range. */
HbStatus hb_return_cell(HbCall *call, HbCell cell);

/* A BLOB in an expression, and sorted rows in FROM. */
HbStatus hb_return_packed(HbCall *call, const HbPacked *packed);

/* Rows made one at a time. `state` lives in the call's context. */
static inline HbStatus hb_return_rows(HbCall *call, HbNextRow next_row, void *state) {
    call->next_row = next_row;
    call->state = state;
    return HB_OK;
}

/* Or rows stored up front: adds one, with a field for each column. Bytes are not copied. */
HbStatus hb_add_row(HbCall *call, const HbField *row);

#endif
