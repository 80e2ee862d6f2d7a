/* The object {"table": ..., "column": ..., "values": ...}, which takes a set or a map from any
 * column of a table. */
#ifndef HB_BIND_SELECTION_H
#define HB_BIND_SELECTION_H

#include "bind/call/call.h"
#include "core/packed/lookup.h"

typedef struct HbSelection {
    HbKind kind;
    HbField table;
    const char *column;     /* NULL for the columns that a bare name gives */
    const HbLookup *lookup; /* NULL without `values` */
} HbSelection;

/* Reads a table's bare name, or such an object, for this parameter. The selection is made of
 * blocks of `owner`, and of the text's own bytes. */
HbStatus hb_read_selection(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                           HbSelection *selection);

/* Whether the text of a JSON object starts with one of those three keys, as a board cannot. */
bool hb_starts_as_selection(HbField object);

#endif
