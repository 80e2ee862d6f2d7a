/* Opens a set, map, edges, exits or links, whether it came packed, as JSON or by name. What these
 * functions give lasts while `run` does. */
#ifndef HB_BIND_SOURCE_H
#define HB_BIND_SOURCE_H

#include "bind/call/item_row.h"

/* A packed value is opened in `room`, which need not be initialised. */
HbStatus hb_open_source(HbCall *call, const HbParam *param, HbField field, HbSource *room,
                        HbSource **source);

HbStatus hb_open_links(HbCall *call, const HbParam *param, HbField field, HbCollected *links);

/* Whether a field that may be a board is one: the BLOB of hex_board, or a JSON object. Text is
 * not, if the parameter also takes names and a table has that name. */
HbStatus hb_is_board(HbCall *call, const HbParam *param, HbField field, bool *is_board);

#endif
