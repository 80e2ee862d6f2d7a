/* GDAL's viewshed, on a square raster in memory. */
#ifndef BENCH_GDAL_H
#define BENCH_GDAL_H

#include <stdint.h>

typedef struct Viewshed {
    void *raster;
    int32_t side;
    double eye, target;
} Viewshed;

/* `heights` is by row, then column. The viewer stands in the middle. */
Viewshed viewshed_open(const double *heights, int32_t side, double eye, double target);
void viewshed_close(Viewshed *viewshed);

/* A Runner's function. It makes the raster of what is visible, and gives 0. */
double viewshed_run(void *peer);

#endif
