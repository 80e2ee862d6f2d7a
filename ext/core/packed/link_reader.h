/* A table's links, read cell by cell, for a search that comes to few of them. */
#ifndef HB_CORE_LINK_READER_H
#define HB_CORE_LINK_READER_H

#include "core/base/context.h"
#include "core/grid/cell.h"

struct HbLink;

typedef struct HbLinkReader HbLinkReader;
struct HbLinkReader {
    /* The links that leave a cell of the world, with both ends brought into the world. They come in
     * no set order, and are valid until the reader is next used. */
    HbStatus (*read_from)(HbLinkReader *reader, HbCell from, const struct HbLink **links,
                          size_t *count);
};

#endif
