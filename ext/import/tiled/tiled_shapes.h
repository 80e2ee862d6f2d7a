/* Where Tiled draws an object. */
#ifndef HB_IMPORT_TILED_SHAPES_H
#define HB_IMPORT_TILED_SHAPES_H

#include "import/tiled/tiled_grid.h"

/* How an object that shows a tile is laid over its position. */
typedef struct HbTileImage {
    HbPixel size;   /* before the object stretches it */
    HbPixel offset; /* the tileset's, which is stretched with it */
    HbPixel anchor; /* from 0 to 1 across and down it: the point at the object's position */
} HbTileImage;

/* What a tileset, which may be NULL, says of all its tiles. Where it is silent, as an external one
 * is, they are the size of the map's and hang by their bottom left corners. */
HbStatus hb_read_tileset_image(HbContext *context, const HbTiled *map, const HbNode *tileset,
                               HbTileImage *image);

/* Sets the size, if the tile has an image of its own. */
HbStatus hb_read_tile_image(HbContext *context, const HbNode *tile, HbTileImage *image);

/* Reads two numbers, each of which is left as it is where its member is absent. */
HbStatus hb_pixel_members(HbContext *context, const HbNode *node, const char *x, const char *y,
                          HbPixel *pixel);

/* From the object's position to the centre of its bounds, which turn with it. `image` is NULL
 * unless it shows a tile. */
HbStatus hb_object_middle(HbContext *context, const HbNode *object, const HbTileImage *image,
                          HbPixel *middle);

#endif
