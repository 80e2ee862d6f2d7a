/* Opens a set, map, edges, exits or links, whether it came packed, as JSON or from tables. What
 * these functions give lasts while `run` does. */
#ifndef HB_BIND_SOURCE_H
#define HB_BIND_SOURCE_H

#include "bind/call/item_row.h"
#include "core/grid/wrap.h"
#include "core/packed/link_reader.h"

/* A packed value is opened in `room`, which need not be initialised. */
HbStatus hb_open_source(HbCall *call, const HbParam *param, HbField field, HbSource *room,
                        HbSource **source);

HbStatus hb_open_links(HbCall *call, const HbParam *param, HbField field, HbCollected *links);

/* For a parameter that is `by_cell`. Gives NULL unless the field is a table's name. */
HbStatus hb_open_link_reader(HbCall *call, const HbParam *param, HbField field, const HbWrap *wrap,
                             HbLinkReader **reader);

/* Whether a field that may be a board is one: the BLOB of hex_board, or a JSON object. */
bool hb_is_board(HbField field);

#endif
