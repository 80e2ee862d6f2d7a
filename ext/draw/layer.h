/* A picture's layer, as it passes from an aggregate to hex_svg.
 *
 * Little-endian: the prefix of type 'L', the kind (1 byte), the marks, and a checksum (4) of all
 * that. A mark is q (4), r (4), dir (1), whether the value is a number (1), then the number (8) or
 * a text, then the label's text. A text is its size (4) and its bytes. */
#ifndef HB_DRAW_LAYER_H
#define HB_DRAW_LAYER_H

#include "core/grid/cell.h"
#include "draw/latest.h"
#include "draw/unicode.h"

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

/* Empty when zeroed. */
typedef struct HbLayerRows {
    HbLatest order; /* from a sort key to the mark's offset in `marks` */
    HbBuffer marks;
} HbLayerRows;

/* A cell or an edge, which replaces any earlier mark in the same place. */
HbStatus hb_layer_add(HbContext *context, HbLayerRows *rows, HbMark mark);

/* A route may come back to a cell, so all of its stops are kept. */
HbStatus hb_layer_add_stop(HbContext *context, HbLayerRows *rows, HbCell cell, int64_t step);

HbStatus hb_layer_finish(HbContext *context, HbLayerRows *rows, HbLayerKind kind, HbBuffer *bytes);

/* Does not own its bytes. */
typedef struct HbLayer {
    HbLayerKind kind;
    HbText marks;
    int64_t count;
} HbLayer;

/* Checks every byte, so that reading the marks cannot fail. */
HbStatus hb_layer_open(HbContext *context, HbText bytes, HbLayer *layer);

/* Takes the first mark off `marks`; false if it does not start with a whole one. */
bool hb_take_mark(HbText *marks, HbMark *mark);

#endif
