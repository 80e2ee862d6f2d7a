/* Packs a JSON argument such as [[1,0],[0,1]]. */
#ifndef HB_BIND_JSON_ROWS_H
#define HB_BIND_JSON_ROWS_H

#include "bind/call/call.h"

/* The result is a block of `owner`. */
HbStatus hb_pack_json(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                      HbPacked *packed);

#endif
