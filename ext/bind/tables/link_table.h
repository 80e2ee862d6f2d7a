/* Reads a named table of links cell by cell. With an index, that is a few rows of one column at a
 * time; otherwise the whole table is filed by cell, once. */
#ifndef HB_BIND_LINK_TABLE_H
#define HB_BIND_LINK_TABLE_H

#include "bind/tables/named_table.h"
#include "core/grid/wrap.h"
#include "core/packed/link_reader.h"

/* The reader serves the table's current call. */
HbStatus hb_table_link_reader(HbNamedTable *table, const HbWrap *wrap, HbLinkReader **reader);

#endif
