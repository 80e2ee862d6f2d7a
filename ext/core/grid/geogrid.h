/* A grid on the globe, as a stored value (docs/formats.md):
 *
 *   "HEXB", 'G', version, f64 longitude, f64 latitude, f64 metres, u32 checksum */
#ifndef HB_CORE_GEOGRID_H
#define HB_CORE_GEOGRID_H

#include "core/base/stored.h"
#include "core/grid/projection.h"

enum {
    HB_GEOGRID_SIZE = HB_PREFIX_SIZE + 3 * 8 + 4
};

#define HB_CENTRE_LONGITUDE_MAX 720
/* Below a millimetre, degrees have too few digits to tell the parts of a cell apart. */
#define HB_METRES_MIN 0.001
#define HB_METRES_MAX 1e7

typedef struct HbGeogrid {
    HbPoint centre; /* longitude and latitude */
    double metres;  /* the side of a cell */
} HbGeogrid;

/* Its numbers are within their bounds. */
void hb_write_geogrid(HbGeogrid geogrid, uint8_t bytes[HB_GEOGRID_SIZE]);

HbStatus hb_read_geogrid(HbContext *context, const uint8_t *bytes, size_t size, HbGeogrid *geogrid);

#endif
