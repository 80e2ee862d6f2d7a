/* A picture's layer, as it passes from an aggregate to hex_svg.
 *
 * Little-endian: the prefix of an HB_STORED_LAYER, the kind (1 byte), the style's JSON as a text if
 * the kind has its top bit set, the marks, and a checksum (4) of all that. A mark is q (4), r (4),
 * dir (1), flags (1), the value as a number (8) if flag 1 is set or else as a text, and the label's
 * text. If flag 2 is set, a width (8) and a figure, as a text, follow. A text is its size (4) and
 * its bytes. */
#ifndef HB_DRAW_LAYER_H
#define HB_DRAW_LAYER_H

#include "draw/figure.h"
#include "draw/latest.h"
#include "draw/style.h"

typedef enum HbLayerKind {
    HB_LAYER_CELLS,
    HB_LAYER_EDGES,
    HB_LAYER_PATH,
    HB_LAYER_MARKERS,
    HB_LAYER_LINES,
    HB_LAYER_SHAPES
} HbLayerKind;

static inline bool hb_holds_figures(HbLayerKind kind) {
    return kind >= HB_LAYER_MARKERS;
}

/* A cell, an edge, a stop on a route or a figure. Empty text is no value, or no label. */
typedef struct HbMark {
    HbCell cell;
    int32_t dir;
    bool is_number;
    double number; /* finite */
    HbText text, label;
    HbText figure; /* a marker's one node, a line's two, or a shape's */
    double width;  /* of a line, in pixels; below 0 for the default */
} HbMark;

HbAxial hb_mark_node(const HbMark *mark, size_t index);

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
    HbBuffer figure; /* room in which to build the next */
    HbBuffer style_json;
    bool has_style; /* a row has set `style_json`, perhaps to nothing */
} HbLayerRows;

/* A cell or an edge, which replaces any earlier mark of the same cell or edge. */
HbStatus hb_layer_add(HbContext *context, HbLayerRows *rows, HbMark mark);

/* A stop on a route, or a figure. All are kept, in order of `step` and then as they came. */
HbStatus hb_layer_add_in_order(HbContext *context, HbLayerRows *rows, HbMark mark, int64_t step);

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
