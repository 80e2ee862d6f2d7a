/* Extra one-way moves between any two cells. */
#ifndef HB_CORE_LINKS_H
#define HB_CORE_LINKS_H

#include "core/search/rules/sorted_cells.h"

typedef struct HbLink {
    HbCell from, to;
    double cost; /* finite, 0 or more */
} HbLink;

/* Finds links by either end. Each entry's number is its link's index. */
typedef struct HbLinkEnds {
    HbSortedCells from, to;
} HbLinkEnds;

HbStatus hb_sort_link_ends(HbContext *context, const HbLink *links, size_t count, HbLinkEnds *ends);

/* If any link has an end outside the world, replaces the links and their ends by wrapped copies. */
HbStatus hb_wrap_links(HbContext *context, const HbWrap *wrap, const HbLink **links, size_t count,
                       HbLinkEnds *ends);

#endif
