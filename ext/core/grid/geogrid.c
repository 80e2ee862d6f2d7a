#include "core/grid/geogrid.h"

#include "core/base/bits.h"

#include <math.h>

enum {
    GEOGRID_CHECKSUM_AT = HB_GEOGRID_SIZE - 4
};

static bool geogrid_in_bounds(HbGeogrid geogrid) {
    return fabs(geogrid.centre.x) <= HB_CENTRE_LONGITUDE_MAX && fabs(geogrid.centre.y) <= 90 &&
           geogrid.metres >= HB_METRES_MIN && geogrid.metres <= HB_METRES_MAX;
}

void hb_write_geogrid(HbGeogrid geogrid, uint8_t bytes[HB_GEOGRID_SIZE]) {
    HB_ASSERT(geogrid_in_bounds(geogrid));
    const double numbers[] = {geogrid.centre.x, geogrid.centre.y, geogrid.metres};
    uint8_t *at = hb_write_prefix(bytes, HB_STORED_GEOGRID);
    for (size_t i = 0; i < HB_COUNT_OF(numbers); i++)
        at = hb_store(at, numbers[i] == 0 ? 0 : hb_double_bits(numbers[i]), 8);
    hb_store(at, hb_checksum(0, bytes, GEOGRID_CHECKSUM_AT), 4);
}

static double geogrid_number(const uint8_t *bytes, size_t index) {
    return hb_bits_double(hb_load_u64(bytes + HB_PREFIX_SIZE + 8 * index));
}

HbStatus hb_read_geogrid(HbContext *context, const uint8_t *bytes, size_t size,
                         HbGeogrid *geogrid) {
    HB_TRY(hb_check_prefix(context, HB_STORED_GEOGRID, bytes, size));
    if (size != HB_GEOGRID_SIZE)
        return HB_FAIL(context, "the geogrid is damaged: it is cut short or has bytes added");
    if (hb_load_u32(bytes + GEOGRID_CHECKSUM_AT) != hb_checksum(0, bytes, GEOGRID_CHECKSUM_AT))
        return HB_FAIL(context, "the geogrid is damaged: its checksum does not match its numbers");
    *geogrid =
        (HbGeogrid){{geogrid_number(bytes, 0), geogrid_number(bytes, 1)}, geogrid_number(bytes, 2)};
    if (geogrid_in_bounds(*geogrid)) return HB_OK;
    return HB_FAIL(context, "the geogrid is damaged: a number is out of range");
}
