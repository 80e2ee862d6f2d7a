/* Reads an argument that is a geometry, in whichever format its first bytes show. */
#ifndef HB_GEOMETRY_ARGUMENT_H
#define HB_GEOMETRY_ARGUMENT_H

#include "bind/call/call.h"
#include "geometry/sink.h"

/* The argument is an HB_TEXT. An error, the sink's too, names it and the place in it. */
HbStatus hb_read_geometry(HbCall *call, int32_t argument, HbGeometrySink *sink);

#endif
