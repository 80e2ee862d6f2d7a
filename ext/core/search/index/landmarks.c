#include "core/search/index/landmarks.h"

enum {
    LOWERED_FROM_OUTSIDE = HB_DIRS /* in `entries`, by hb_lower_distance */
};

HbStatus hb_start_survey(HbContext *context, HbSource *costs, const HbIndexHeader *header,
                         bool reads_rows, HbSurvey **survey) {
    HB_TRY(hb_allocate_zeroed(context, survey, 1, sizeof **survey));
    (*survey)->context = context;
    (*survey)->costs = hb_view(context, costs);
    (*survey)->header = *header;
    (*survey)->reads_rows = reads_rows;
    hb_start_buckets(&(*survey)->queue, context, 0, 1);
    return HB_OK;
}

/* Gives the distances a copy of their offsets that lasts. */
static HbStatus keep_offsets(HbSurvey *survey, HbDistances *distances) {
    if (!distances->width) return HB_OK;
    void *copy = NULL;
    HB_TRY(hb_pool_take(survey->context, &survey->pool, hb_offsets_size(distances), &copy));
    distances->offsets = memcpy(copy, distances->offsets, hb_offsets_size(distances));
    return HB_OK;
}

static HbStatus read_survey_square(HbSurvey *survey, HbCell corner, HbSurveySquare *square) {
    double reals[HB_SQUARE_CELLS];
    uint16_t weights[HB_SQUARE_CELLS];
    memset(square, 0, sizeof *square);
    HB_TRY(hb_read_square(&survey->costs, corner, &square->cells, reals));
    hb_weigh_square(&survey->header, &square->cells, weights);
    memcpy(square->cells.wholes, weights, sizeof weights);
    square->cells.reals = NULL;
    if (!survey->reads_rows || hb_is_empty_square(&square->cells)) return HB_OK;

    const HbStatus status = hb_read_index_row(survey->context, survey->costs.source->index,
                                              &survey->header, corner, square->packed);
    if (status != HB_OK) return status == HB_DONE ? HB_OK : status;
    square->has_row = true;
    for (uint32_t i = 0; i < survey->header.landmarks; i++)
        HB_TRY(keep_offsets(survey, &square->packed[i]));
    return HB_OK;
}

HbStatus hb_find_survey_square(HbSurvey *survey, HbCell corner, HbSurveySquare **square) {
    void *found = hb_hash_get(&survey->by_corner, hb_cell_id(corner));
    if (!found) {
        HB_TRY(hb_pool_take(survey->context, &survey->pool, sizeof **square, &found));
        HB_TRY(read_survey_square(survey, corner, found));
        HB_TRY(hb_hash_put(survey->context, &survey->by_corner, hb_cell_id(corner), found));
        HB_PUSH(survey->context, survey->squares, found);
    }
    *square = found;
    return HB_OK;
}

static void mark_cells_without_cost(HbSurveySquare *square, uint32_t mark) {
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
        for (uint32_t gaps = (uint16_t)~square->cells.members[dq]; gaps; gaps &= gaps - 1)
            square->distances[HB_SQUARE_SIDE * dq + (size_t)hb_lowest_bit(gaps)] = mark;
}

HbStatus hb_open_survey_square(void *owner, HbCell corner, HbSquare **square) {
    HbSurvey *survey = owner;
    HbSurveySquare *found = NULL;
    HB_TRY(hb_find_survey_square(survey, corner, &found));
    *square = &found->cells;
    if (found->is_open) return HB_OK;
    if (survey->reads_rows && !found->has_row && !hb_is_empty_square(&found->cells))
        return hb_fail_index_row(survey->context, corner, "a row is missing");
    HB_PUSH(survey->context, survey->open, found);
    found->is_open = true;
    HB_TRY(hb_check_offsets(survey->context, corner, &found->packed[survey->landmark]));
    hb_unpack_distances(&found->packed[survey->landmark], found->distances);
    mark_cells_without_cost(found, 0);
    return hb_tick(survey->context, HB_SQUARE_SIDE);
}

/* The distance of `to` by way of a neighbour that is reached. */
static inline uint32_t distance_beyond(uint32_t distance, HbSquareCell to) {
    const uint32_t sum = distance + to.square->wholes[to.index];
    return sum < HB_FARTHEST ? sum : HB_FARTHEST;
}

HbStatus hb_allowed_distance(HbSurvey *survey, HbSquareCell cell, uint32_t *distance) {
    HB_TRY(hb_link_neighbours(cell, hb_open_survey_square, survey));
    uint32_t nearest = HB_UNREACHED;
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbSquareCell from = hb_step_from(cell, dir);
        const uint32_t other = hb_has_cost(from) ? *hb_surveyed_distance(from) : HB_UNREACHED;
        nearest = other < nearest ? other : nearest;
    }
    if (nearest != HB_UNREACHED) nearest = distance_beyond(nearest, cell);
    *distance = (uint32_t)hb_min(nearest, *hb_surveyed_distance(cell));
    return HB_OK;
}

HbStatus hb_lower_distance(HbSurvey *survey, HbSquareCell cell, uint32_t distance) {
    HB_ASSERT(hb_has_cost(cell) && distance <= *hb_surveyed_distance(cell));
    if (distance == HB_UNREACHED) return HB_OK;
    hb_survey_square(cell)->is_lowered |= distance < *hb_surveyed_distance(cell);
    *hb_surveyed_distance(cell) = distance;
    hb_survey_square(cell)->entries[cell.index] = LOWERED_FROM_OUTSIDE;
    return hb_queue_cell(&survey->queue, cell, distance);
}

static HB_ALWAYS_INLINE HbStatus spread_to(HbSurvey *survey, HbSquareCell from, int64_t dir,
                                           uint32_t distance) {
    const HbSquareCell to = hb_step_from(from, dir);
    const uint32_t offered = distance_beyond(distance, to);
    if (offered >= *hb_surveyed_distance(to)) return HB_OK;
    *hb_surveyed_distance(to) = offered;
    hb_survey_square(to)->entries[to.index] = hb_wrapped_dir(dir);
    hb_survey_square(to)->is_lowered = true;
    return hb_queue_cell(&survey->queue, to, offered);
}

/* Dijkstra's search. A move costs the same from any side, so a cell is seldom lowered twice. Only
 * the three neighbours onward can gain from it: the others also touch the cell that lowered it. */
static HbStatus spread_one_bucket(HbSurvey *survey) {
    HbSquareCell cell = {0};
    while (hb_take_cell(&survey->queue, &cell)) {
        HB_TRY(hb_link_neighbours(cell, hb_open_survey_square, survey));
        const uint32_t distance = *hb_surveyed_distance(cell);
        const int64_t entry = hb_survey_square(cell)->entries[cell.index];
        if (entry == LOWERED_FROM_OUTSIDE) {
            for (int64_t dir = 0; dir < HB_DIRS; dir++)
                HB_TRY(spread_to(survey, cell, dir, distance));
        } else {
            HB_TRY(spread_to(survey, cell, entry - 1, distance));
            HB_TRY(spread_to(survey, cell, entry + 1, distance));
            HB_TRY(spread_to(survey, cell, entry, distance));
        }
        HB_TRY(hb_tick(survey->context, 1));
    }
    return hb_next_bucket(&survey->queue);
}

static HbStatus pack_survey_square(HbSurvey *survey, HbSurveySquare *square) {
    uint8_t offsets[4 * HB_SQUARE_CELLS];
    mark_cells_without_cost(square, HB_UNREACHED);
    HbDistances *packed = &square->packed[survey->landmark];
    *packed = hb_pack_distances(square->distances, offsets);
    square->is_changed = true;
    HB_TRY(keep_offsets(survey, packed));
    return hb_tick(survey->context, HB_SQUARE_SIDE);
}

HbStatus hb_finish_landmark(HbSurvey *survey, int64_t *bytes) {
    HbStatus status = HB_OK;
    while (status == HB_OK)
        status = spread_one_bucket(survey);
    if (status != HB_DONE) return status;
    *bytes = 0;
    for (size_t i = 0; i < survey->open.count; i++) {
        HbSurveySquare *square = survey->open.items[i];
        if (square->is_lowered) {
            HB_TRY(pack_survey_square(survey, square));
            *bytes += (int64_t)square->packed[survey->landmark].width * HB_SQUARE_CELLS;
        }
        square->is_open = square->is_lowered = false;
        square->cells.linked = 1U << HB_OWN_SQUARE;
    }
    survey->open.count = 0;
    survey->landmark++;
    hb_start_buckets(&survey->queue, survey->context, 0, 1);
    return HB_OK;
}

HbStatus hb_write_survey(HbSurvey *survey) {
    HbIndexRows *rows = survey->costs.source->index;
    uint8_t *buffer = NULL;
    HB_TRY(hb_resize(survey->context, &buffer, HB_LARGEST_INDEX_ROW, 1));
    for (size_t i = 0; i < survey->squares.count; i++) {
        const HbSurveySquare *square = survey->squares.items[i];
        if (!square->is_changed) continue;
        HB_TRY(hb_write_index_row(rows, &survey->header, (HbCell){square->cells.q, square->cells.r},
                                  square->packed, buffer));
        HB_TRY(hb_tick(survey->context, HB_SQUARE_CELLS));
    }
    survey->header.is_ready = true;
    return hb_write_index_header(rows, &survey->header);
}

/* Choosing landmarks -----------------------------------------------------------------------------
 * A landmark bounds a route well if it lies straight behind either end. So landmarks go round the
 * rim of an island: the cells farthest from its middle in many directions are the candidates, and
 * each landmark is the candidate farthest from those before it. */

enum {
    RIM_SECTORS = 256,
    MOST_SPECKS = 1024,        /* islands smaller than a square that get landmarks */
    SMALLEST_ISLAND_SHARE = 64 /* an island this many times smaller than the largest has none */
};

typedef struct Island {
    size_t first, count; /* in the list of cells */
} Island;

typedef struct IslandList {
    HbSquareCell *cells;
    size_t cell_count, largest;
    HB_ARRAY(Island) islands;
} IslandList;

/* Links squares without opening them. Here `distances` is 1 for a cell that has been listed. */
static HbStatus find_island_square(void *survey, HbCell corner, HbSquare **square) {
    HbSurveySquare *found = NULL;
    HB_TRY(hb_find_survey_square(survey, corner, &found));
    *square = &found->cells;
    return HB_OK;
}

static bool list_island_cell(IslandList *list, HbSquareCell cell) {
    if (*hb_surveyed_distance(cell) || !hb_has_cost(cell)) return false;
    *hb_surveyed_distance(cell) = 1;
    list->cells[list->cell_count++] = cell;
    return true;
}

/* From the cell that was listed last. */
static HbStatus flood_island(HbSurvey *survey, IslandList *list) {
    const size_t first = list->cell_count - 1;
    for (size_t next = first; next < list->cell_count; next++) {
        const HbSquareCell cell = list->cells[next];
        HB_TRY(hb_link_neighbours(cell, find_island_square, survey));
        for (int32_t dir = 0; dir < HB_DIRS; dir++)
            (void)list_island_cell(list, hb_step_from(cell, dir));
        HB_TRY(hb_tick(survey->context, 1));
    }
    const Island island = {first, list->cell_count - first};
    if (island.count > list->largest) list->largest = island.count;
    if (island.count * SMALLEST_ISLAND_SHARE >= list->largest)
        HB_PUSH(survey->context, list->islands, island);
    return HB_OK;
}

static HbStatus list_islands(HbSurvey *survey, IslandList *list) {
    for (size_t i = 0; i < survey->squares.count; i++) {
        HbSquare *square = &survey->squares.items[i]->cells;
        for (uint32_t index = 0; index < HB_SQUARE_CELLS; index++)
            if (list_island_cell(list, (HbSquareCell){.square = square, .index = index}))
                HB_TRY(flood_island(survey, list));
        HB_TRY(hb_tick(survey->context, HB_SQUARE_SIDE));
    }
    for (size_t i = 0; i < survey->squares.count; i++)
        survey->squares.items[i]->cells.linked = 1U << HB_OWN_SQUARE;
    return HB_OK;
}

/* Grows with the angle of the offset, from 0 up to `sectors`. */
static size_t rim_sector(HbCell offset, size_t sectors) {
    const double along = (double)offset.q / (double)(hb_abs(offset.q) + hb_abs(offset.r) + 1);
    return (size_t)((offset.r < 0 ? 3 + along : 1 - along) / 4 * (double)sectors);
}

typedef struct RimCell {
    HbCell cell;
    int64_t distance; /* from the middle, and then from the nearest landmark; -1 for no cell */
} RimCell;

static HbStatus find_rim(HbContext *context, const HbSquareCell *cells, size_t count, RimCell *rim,
                         size_t sectors) {
    HbCell sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = hb_add(sum, hb_cell_of(cells[i]));
    const HbCell middle = {(int64_t)((double)sum.q / (double)count),
                           (int64_t)((double)sum.r / (double)count)};
    for (size_t i = 0; i < sectors; i++)
        rim[i] = (RimCell){.distance = -1};
    for (size_t i = 0; i < count; i++) {
        const RimCell found = {hb_cell_of(cells[i]), hb_distance(hb_cell_of(cells[i]), middle)};
        RimCell *farthest = &rim[rim_sector(hb_subtract(found.cell, middle), sectors)];
        if (found.distance > farthest->distance) *farthest = found;
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

static void spread_landmarks(RimCell *rim, size_t sectors, HbCell *landmarks) {
    for (size_t landmark = 0; landmark < HB_MOST_LANDMARKS; landmark++) {
        const RimCell *farthest = rim;
        for (size_t i = 1; i < sectors; i++)
            if (rim[i].distance > farthest->distance) farthest = &rim[i];
        landmarks[landmark] = farthest->cell;
        for (size_t i = 0; i < sectors; i++) {
            const int64_t distance = hb_distance(rim[i].cell, landmarks[landmark]);
            if (rim[i].distance >= 0 && (landmark == 0 || distance < rim[i].distance))
                rim[i].distance = distance;
        }
    }
}

HbStatus hb_choose_landmarks(HbSurvey *survey, int64_t cell_count, HbLandmarks *landmarks) {
    HbContext *context = survey->context;
    IslandList list = {0};
    HB_TRY(hb_resize(context, &list.cells, (uint64_t)cell_count, sizeof *list.cells));
    HB_TRY(list_islands(survey, &list));
    uint32_t others = 0;
    bool has_largest = false;
    for (size_t i = 0; i < list.islands.count; i++) {
        const Island island = list.islands.items[i];
        const bool is_largest = island.count == list.largest && !has_largest;
        if (island.count * SMALLEST_ISLAND_SHARE < list.largest ||
            (!is_largest && others >= MOST_SPECKS && island.count < HB_SQUARE_CELLS))
            continue;
        has_largest |= is_largest;
        RimCell rim[RIM_SECTORS];
        const size_t sectors = (size_t)hb_min((int64_t)island.count, RIM_SECTORS);
        HB_TRY(find_rim(context, list.cells + island.first, island.count, rim, sectors));
        HbIslandLandmarks chosen = {.skipped = is_largest ? HB_MOST_LANDMARKS
                                                          : 1 + others++ % (HB_MOST_LANDMARKS - 1)};
        spread_landmarks(rim, sectors, chosen.cells);
        HB_PUSH(context, *landmarks, chosen);
    }
    hb_free(context, list.cells);
    hb_free(context, list.islands.items);
    return HB_OK;
}
