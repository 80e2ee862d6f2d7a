/* The library is opened at run time, and its few functions are declared here, because its headers
 * would bring in those of every format that it reads. */
#include "gdal.h"

#include "../kit/board.h"

#include <dlfcn.h>
#include <glob.h>
#include <string.h>

enum {
    GDT_FLOAT64 = 7,
    GF_WRITE = 1,
    GVM_EDGE = 2,
    GVOT_NORMAL = 1
};

typedef struct Gdal {
    void (*register_memory_driver)(void);
    void *(*driver)(const char *name);
    void *(*create)(void *driver, const char *path, int width, int height, int bands, int type,
                    char **options);
    int (*set_transform)(void *raster, double *transform);
    void *(*band)(void *raster, int number);
    int (*transfer)(void *band, int direction, int x, int y, int width, int height,
                    const void *data, int data_width, int data_height, int type, int pixel_space,
                    int line_space);
    void *(*viewshed)(void *band, const char *driver, const char *path, char **options, double x,
                      double y, double eye, double target, double visible, double hidden,
                      double out_of_range, double no_data, double curvature, int mode,
                      double max_distance, void *progress, void *progress_state, int output,
                      char **more_options);
    void (*close)(void *raster);
} Gdal;

static Gdal gdal;

static void find_function(void *library, const char *name, void *pointer_address) {
    void *function = dlsym(library, name);
    if (!function) give_up(name, "GDAL lacks it");
    memcpy(pointer_address, (const void *)&function, sizeof function);
}

static void load_gdal(void) {
    glob_t found;
    if (glob("/usr/lib/*/libgdal.so.*", 0, NULL, &found) != 0)
        give_up("GDAL", "it is not installed: run make setup bench");
    void *library = dlopen(found.gl_pathv[0], RTLD_NOW);
    globfree(&found);
    if (!library) give_up("GDAL", dlerror());
    find_function(library, "GDALRegister_MEM", (void *)&gdal.register_memory_driver);
    find_function(library, "GDALGetDriverByName", (void *)&gdal.driver);
    find_function(library, "GDALCreate", (void *)&gdal.create);
    find_function(library, "GDALSetGeoTransform", (void *)&gdal.set_transform);
    find_function(library, "GDALGetRasterBand", (void *)&gdal.band);
    find_function(library, "GDALRasterIO", (void *)&gdal.transfer);
    find_function(library, "GDALViewshedGenerate", (void *)&gdal.viewshed);
    find_function(library, "GDALClose", (void *)&gdal.close);
    gdal.register_memory_driver();
}

Viewshed viewshed_open(const double *heights, int32_t side, double eye, double target) {
    if (!gdal.close) load_gdal();
    void *raster = gdal.create(gdal.driver("MEM"), "", side, side, 1, GDT_FLOAT64, NULL);
    if (!raster || gdal.set_transform(raster, (double[]){0, 1, 0, side, 0, -1}) ||
        gdal.transfer(gdal.band(raster, 1), GF_WRITE, 0, 0, side, side, heights, side, side,
                      GDT_FLOAT64, 0, 0))
        give_up("GDAL", "it could not make the raster");
    return (Viewshed){raster, side, eye, target};
}

void viewshed_close(Viewshed *viewshed) {
    gdal.close(viewshed->raster);
}

double viewshed_run(void *peer) {
    const Viewshed *viewshed = peer;
    const double middle = viewshed->side / 2.0;
    void *visible = gdal.viewshed(gdal.band(viewshed->raster, 1), "MEM", "", NULL, middle + 0.5,
                                  middle - 0.5, viewshed->eye, viewshed->target, 255, 0, 0, -1, 0,
                                  GVM_EDGE, 0, NULL, NULL, GVOT_NORMAL, NULL);
    if (!visible) give_up("GDAL", "its viewshed failed");
    gdal.close(visible);
    return 0;
}
