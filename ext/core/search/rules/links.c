#include "core/search/rules/links.h"

HbStatus hb_sort_link_ends(HbContext *context, const HbLink *links, size_t count,
                           HbLinkEnds *ends) {
    *ends = (HbLinkEnds){0};
    for (size_t i = 0; i < count; i++) {
        HB_PUSH(context, ends->from, (HbPair){hb_cell_key(links[i].from), i});
        HB_PUSH(context, ends->to, (HbPair){hb_cell_key(links[i].to), i});
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, ends->from.items, count));
    return hb_sort_pairs(context, ends->to.items, count);
}

HbStatus hb_wrap_links(HbContext *context, const HbWrap *wrap, const HbLink **links, size_t count,
                       HbLinkEnds *ends) {
    if (!hb_wraps(wrap)) return HB_OK;
    const HbLink *given = *links;
    size_t inside = 0;
    for (; inside < count; inside++) {
        if (!hb_in_world(wrap, given[inside].from) || !hb_in_world(wrap, given[inside].to)) break;
        HB_TRY(hb_tick(context, 1));
    }
    if (inside == count) return HB_OK;

    HbLink *wrapped = NULL;
    HB_TRY(HB_NEW(context, wrapped, count));
    for (size_t i = 0; i < count; i++) {
        wrapped[i] = given[i];
        HB_TRY(hb_bring_into_world(context, wrap, &wrapped[i].from));
        HB_TRY(hb_bring_into_world(context, wrap, &wrapped[i].to));
        HB_TRY(hb_tick(context, 1));
    }
    *links = wrapped;
    return hb_sort_link_ends(context, wrapped, count, ends);
}
