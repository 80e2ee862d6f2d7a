#include "core/sight/chain.h"

HbStatus hb_chain_pair(HbContext *context, HbCell from, HbCell to, HbChainPair *pair) {
    const HbSector sector = hb_sector_toward(from, to);
    const HbRayPoint end = hb_sector_point(&sector, to);
    *pair = (HbChainPair){.below = hb_chain(sector, end, HB_CHAIN_BELOW),
                          .above = hb_chain(sector, end, HB_CHAIN_ABOVE)};
    HB_TRY(hb_check_cells(context, hb_distance(from, to) + 1));
    if (2 * hb_distance(from, to) < context->host->cell_limit) return HB_OK;

    /* The line is near the limit, and only walking it tells on which side. */
    HbChainPair trial = *pair;
    HbChainCell next;
    while (hb_next_chain_cell(&trial, &next)) {
        HB_TRY(hb_check_cells(context, trial.step));
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

bool hb_next_chain_cell(HbChainPair *pair, HbChainCell *next) {
    if (pair->is_done) return false;
    HbChain *below = &pair->below, *above = &pair->above;
    int32_t side = 0;
    if (!hb_same_cell(below->cell, above->cell))
        side = hb_along(below->centre, below->end) <= hb_along(above->centre, above->end) ? -1 : 1;
    *next = (HbChainCell){side < 0 ? below->cell : above->cell, pair->step++, side};
    pair->is_done = side == 0 && hb_chain_ended(below);
    if (side <= 0) (void)hb_chain_step(below);
    if (side >= 0) (void)hb_chain_step(above);
    return true;
}
