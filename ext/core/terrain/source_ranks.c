#include "core/terrain/source_ranks.h"

enum {
    RANK_Y_BIAS = 3 * HB_COORD_MAX, /* makes every y positive, which shortens the sort */
    SOURCES_PER_MARK = 32           /* at the least, on average */
};

static HbStatus space_rank_marks(HbContext *context, const HbPair *order, size_t count,
                                 HbSourceRanks *ranks) {
    ranks->low_y = (int32_t)order[0].key - RANK_Y_BIAS;
    ranks->high_y = (int32_t)order[count - 1].key - RANK_Y_BIAS;
    const uint64_t extent = order[count - 1].key - order[0].key;
    while (extent >> ranks->shift > count / SOURCES_PER_MARK)
        ranks->shift++;
    return HB_NEW(context, ranks->at_mark, (extent >> ranks->shift) + 1);
}

HbStatus hb_rank_sources(HbContext *context, const HbSquarePoint *sources, size_t count,
                         HbSourceRanks *ranks) {
    HB_ASSERT(count > 0);
    HbPair *order = NULL;
    HB_TRY(hb_resize(context, &order, count, sizeof *order));
    for (size_t i = 0; i < count; i++) {
        order[i] = (HbPair){(uint64_t)((int64_t)sources[i].y + RANK_Y_BIAS), i};
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, order, count));
    *ranks = (HbSourceRanks){0};
    HB_TRY(space_rank_marks(context, order, count, ranks));
    HB_TRY(hb_resize(context, &ranks->of_source, count, sizeof *ranks->of_source));
    uint64_t mark = 0;
    for (size_t i = 0; i < count; i++) {
        ranks->highest += i == 0 || order[i].key != order[i - 1].key;
        ranks->of_source[order[i].value] = ranks->highest;
        for (; mark <= (order[i].key - order[0].key) >> ranks->shift; mark++)
            ranks->at_mark[mark] = ranks->highest;
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, order);
    return HB_OK;
}

void hb_free_source_ranks(HbContext *context, HbSourceRanks *ranks) {
    hb_free(context, ranks->of_source);
    hb_free(context, ranks->at_mark);
}
