/* Labels. One that belongs to a cell shrinks and wraps to fit it. One that belongs to a marker, or
 * to a cell too small to read it in, floats: it has a fixed size on the page, lies over all layers,
 * and takes a place that no other label has. */
#ifndef HB_DRAW_SVG_LABELS_H
#define HB_DRAW_SVG_LABELS_H

#include "draw/svg_pen.h"

/* Counts a cell's label in `label_count` and `label_font`. */
void hb_measure_cell_label(HbText label, HbSvgBoard *board);

/* Whether the cells' labels are so few, for the size of the board, that they may float. */
bool hb_has_few_labels(const HbSvgBoard *board);

/* Once `unit` and `zoom` are set: fills in `floating`, and widens `inked` to hold them. */
HbStatus hb_float_labels(HbContext *context, const HbPainting *painting, HbSvgBoard *board);

/* The labels of a layer of cells that do not float. */
HbStatus hb_draw_cell_labels(const HbPen *pen, const HbFloatingLabels *floating);

HbStatus hb_draw_floating_labels(const HbPen *pen, const HbFloatingLabels *floating);

#endif
