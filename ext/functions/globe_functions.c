/* Grids on the globe. */
#include "core/grid/geogrid.h"
#include "functions/table.h"

static HbStatus run_hex_geogrid(HbCall *call) {
    const HbGeogrid geogrid = {{call->args[0].real, call->args[1].real}, call->args[2].real};
    HB_TRY(hb_check_latitude(&call->context, geogrid.centre));
    uint8_t *bytes = NULL;
    HB_TRY(HB_NEW(&call->context, bytes, HB_GEOGRID_SIZE));
    hb_write_geogrid(geogrid, bytes);
    return hb_return_blob(call, bytes, HB_GEOGRID_SIZE);
}

static const HbFunction globe_functions[] = {
    {.name = "hex_geogrid",
     .params = {HB_REAL("lon", -HB_CENTRE_LONGITUDE_MAX, HB_CENTRE_LONGITUDE_MAX), HB_FINITE("lat"),
                HB_REAL("metres", HB_METRES_MIN, HB_METRES_MAX)},
     .result = HB_RESULT_BLOB,
     .help = "Cells of equal area on the globe. Pass it as a size, and positions are in degrees.",
     .run = run_hex_geogrid},
};

const HbSection hb_globe_section = HB_SECTION(globe_functions);
