/* Edges joined into lines. */
#ifndef HB_GEOMETRY_CHAINS_H
#define HB_GEOMETRY_CHAINS_H

#include "core/packed/packed.h"
#include "geometry/corner_writer.h"

/* A MultiLineString with a line for each chain, in the order of their first edges. A chain ends
 * where no other edge meets it, or two do. One with no end is closed. */
HbStatus hb_write_chains(HbCornerWriter *writer, const HbPacked *edges);

#endif
