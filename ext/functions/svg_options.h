/* The JSON options of hex_svg. */
#ifndef HB_FUNCTIONS_SVG_OPTIONS_H
#define HB_FUNCTIONS_SVG_OPTIONS_H

#include "bind/call/call.h"
#include "draw/svg.h"

/* Sets the options that the text gives. The title is copied into the call's context. */
HbStatus hb_read_svg_options(HbCall *call, HbField text, HbSvgOptions *options);

#endif
