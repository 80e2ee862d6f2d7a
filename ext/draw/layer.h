/* A picture's layer, as it passes from an aggregate to hex_svg.
 *
 * Little-endian: the prefix of an HB_STORED_LAYER, the kind (1 byte), the style's JSON as a text if
 * the kind has its top bit set, the marks, and a checksum (4) of all that. A mark is q (4), r (4),
 * dir (1), whether the value is a number (1), then the number (8) or a text, then the label's text.
 * A text is its size (4) and its bytes. */
#ifndef HB_DRAW_LAYER_H
#define HB_DRAW_LAYER_H

#include "core/grid/cell.h"
#include "draw/latest.h"
#include "draw/style.h"

typedef enum HbLayerKind {
    HB_LAYER_CELLS,
    HB_LAYER_EDGES,
    HB_LAYER_PATH
} HbLayerKind;

/* A cell, an edge or a stop on a route. Empty text is no value, or no label. */
typedef struct HbMark {
    HbCell cell;
    int32_t dir;
    bool is_number;
    double number; /* finite */
    HbText text, label;
} HbMark;

/* A cell (with dir 0) or an edge (with dir 0 to 2) as one number, which sorts as they do. */
static inline uint64_t hb_mark_id(HbEdge mark) {
    return hb_sort_key(hb_cell_id(mark.cell) * 4 + mark.dir);
}

static inline HbEdge hb_id_mark(uint64_t id) {
    return (HbEdge){hb_id_cell((int64_t)(id / 4) - (int64_t)(hb_sort_key(0) / 4)),
                    (int32_t)(id % 4)};
}

/* Empty when zeroed. */
typedef struct HbLayerRows {
    HbLatest order; /* from a sort key to the mark's offset in `marks` */
    HbBuffer marks;
    HbBuffer style_json;
    bool has_style; /* a row has set `style_json`, perhaps to nothing */
} HbLayerRows;

/* A cell or an edge, which replaces any earlier mark of the same cell or edge. */
HbStatus hb_layer_add(HbContext *context, HbLayerRows *rows, HbMark mark);

/* A route may come back to a cell, so all of its stops are kept. */
HbStatus hb_layer_add_stop(HbContext *context, HbLayerRows *rows, HbCell cell, int64_t step);

HbStatus hb_layer_finish(HbContext *context, HbLayerRows *rows, HbLayerKind kind, HbBuffer *bytes);

/* Does not own its bytes. */
typedef struct HbLayer {
    HbLayerKind kind;
    HbText marks;
    int64_t count;
    HbText style_json;
    HbStyle style; /* plain, until the caller reads `style_json` into it */
} HbLayer;

/* Checks every byte, so that reading the marks cannot fail. */
HbStatus hb_layer_open(HbContext *context, HbText bytes, HbLayer *layer);

/* Takes the first mark off `marks`; false if it does not start with a whole one. */
bool hb_take_mark(HbText *marks, HbMark *mark);

#endif
