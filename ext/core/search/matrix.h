/* The least cost from each of some cells to each of some others. */
#ifndef HB_CORE_MATRIX_H
#define HB_CORE_MATRIX_H

#include "core/search/rules/board.h"

typedef struct HbMatrix {
    HbSortedCells sources, targets; /* the caller's, in the world */
    /* For each source in turn, the targets that it reaches, sorted, each with its total. */
    HbSortedCells reached;
    size_t *ends; /* of each source's part of `reached` */
} HbMatrix;

/* `steps` is from 0 to infinity. */
HbStatus hb_fill_matrix(HbMatrix *matrix, HbBoard *board, double steps);

#endif
