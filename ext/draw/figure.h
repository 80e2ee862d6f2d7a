/* The geometry of a marker, a line or a shape. It lies among the cells, but not on their lattice.
 *
 * In a layer, a figure is a list of nodes: a role (1 byte), then q and r as little-endian doubles.
 */
#ifndef HB_DRAW_FIGURE_H
#define HB_DRAW_FIGURE_H

#include "core/grid/wrap.h"
#include "draw/unicode.h"
#include "geometry/sink.h"

/* Axial coordinates with fractions. */
typedef struct HbAxial {
    double q, r;
} HbAxial;

static inline HbAxial hb_axial(HbCell cell) {
    return (HbAxial){(double)cell.q, (double)cell.r};
}

typedef enum HbNodeRole {
    HB_NODE_POINT,
    HB_NODE_LINE,    /* starts a line */
    HB_NODE_POLYGON, /* starts a polygon's first ring */
    HB_NODE_RING,    /* starts another ring of that polygon */
    HB_NODE_NEXT     /* goes on with the line or ring */
} HbNodeRole;

typedef struct HbNode {
    HbNodeRole role;
    HbAxial at;
} HbNode;

enum {
    HB_NODE_SIZE = 17
};

HbStatus hb_append_node(HbContext *context, HbBuffer *figure, HbNode node);

/* Takes the first node off a figure. False at its end, or if the node is damaged. */
bool hb_take_node(HbText *figure, HbNode *node);

/* Turns a geometry into a figure. On a geogrid, what is straight in degrees gets the nodes that it
 * needs to curve. */
typedef struct HbFigureSink {
    HbGeometrySink sink;
    HbPlane plane;
    HbBuffer *figure;
    HbNodeRole role; /* of the next node */
    bool in_polygon; /* its first ring has come */
} HbFigureSink;

/* The figure is empty. */
HbFigureSink hb_figure_sink(HbContext *context, HbPlane plane, HbBuffer *figure);

enum {
    HB_MOST_LINE_PARTS = 8
};

/* A straight line as it is drawn: whole, or cut at the seams of a world that wraps. */
typedef struct HbLineParts {
    int32_t count; /* 1 or more */
    HbAxial from[HB_MOST_LINE_PARTS], to[HB_MOST_LINE_PARTS];
} HbLineParts;

/* Goes the short way round, and moves each piece into the world. */
HbLineParts hb_cut_at_seams(const HbWrap *wrap, HbAxial from, HbAxial to);

#endif
