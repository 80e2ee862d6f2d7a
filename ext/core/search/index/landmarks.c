/* A landmark bounds a route well if it lies straight behind either end. So landmarks go round the
 * rim of an island: the cells farthest from its middle in many directions are the candidates, and
 * each landmark is the candidate farthest from those before it. */
#include "core/search/index/landmarks.h"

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
