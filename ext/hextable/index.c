#include "hextable/index.h"

#include "core/base/sort.h"
#include "core/search/index/landmarks.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* Landmarks are added while the rows stay within this, which leaves room for SQLite's pages. */
    INDEX_BYTES_PER_CELL = 62,
    /* A build holds every row, the costs, and the distances of one landmark. */
    BUILD_BYTES_PER_CELL = 96,
    CELLS_PER_CHUNK = HB_CHUNK_SIDE * HB_CHUNK_SIDE
};

HbStatus hb_index_state(HbContext *context, HbIndexRows *rows, HbIndexState *state) {
    HbIndexHeader header;
    HB_TRY(hb_read_index_header(context, rows, &header));
    *state = header.is_ready ? HB_INDEX_READY : header.exists ? HB_INDEX_STALE : HB_INDEX_NONE;
    return HB_OK;
}

HbStatus hb_check_index_size(HbContext *context, int64_t chunk_count) {
    const int64_t most =
        (int64_t)(hb_memory_budget(context) / BUILD_BYTES_PER_CELL / CELLS_PER_CHUNK);
    if (chunk_count <= most) return HB_OK;
    return HB_FAIL_LIMIT(context,
                         "over the limit for a route index: %" PRId64 " chunks of 32 by 32 cells, "
                         "and this table has %" PRId64,
                         most, chunk_count);
}

/* The corners of the chunks' squares, as ids, in the order of their rows. */
static HbStatus list_index_squares(HbContext *context, const HbCell *corners, size_t count,
                                   HbPairs *squares) {
    for (size_t i = 0; i < count; i++)
        for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq += HB_SQUARE_SIDE)
            for (int32_t dr = 0; dr < HB_CHUNK_SIDE; dr += HB_SQUARE_SIDE) {
                const int64_t id = hb_cell_id(hb_add(corners[i], (HbCell){dq, dr}));
                HB_PUSH(context, *squares, (HbPair){hb_sort_key(id), (uint64_t)id});
            }
    return hb_sort_pairs(context, squares->items, squares->count);
}

static HbCell listed_corner(const HbPairs *squares, size_t i) {
    return hb_id_cell((int64_t)squares->items[i].value);
}

/* Building ------------------------------------------------------------------------------------- */

typedef struct CostTally {
    int64_t cells, positive, exponent_sum;
    uint64_t fine_bits; /* of all costs together, in 2^-16ths; bit 0 also for any that is finer */
} CostTally;

static void tally_square(HbSquare *square, CostTally *tally) {
    for (uint32_t index = 0; index < HB_SQUARE_CELLS; index++) {
        const HbSquareCell cell = {.square = square, .index = index};
        if (!hb_has_cost(cell)) continue;
        tally->cells++;
        const double cost = hb_cost_at(cell);
        if (!(cost > 0)) continue;
        tally->positive++;
        tally->exponent_sum += (int64_t)(hb_double_bits(cost) >> 52) - 1023;
        const double fine = cost < 0x1p40 ? cost * 0x1p16 : 0;
        tally->fine_bits |= (uint64_t)(int64_t)fine | ((double)(int64_t)fine != fine);
    }
}

/* The unit is about 1/128 of a usual cost, so that rounding loses little. If a coarser one measures
 * every cost exactly, as 1 does whole costs, that makes the rows smaller. */
static HbStatus choose_unit(HbContext *context, HbSource *costs, const HbPairs *squares,
                            HbIndexHeader *header, int64_t *cells) {
    CostTally tally = {0};
    HbView view = hb_view(context, costs);
    for (size_t i = 0; i < squares->count; i++) {
        HbSquare square;
        double reals[HB_SQUARE_CELLS];
        HB_TRY(hb_read_square(&view, listed_corner(squares, i), &square, reals));
        tally_square(&square, &tally);
        HB_TRY(hb_tick(context, HB_SQUARE_CELLS));
    }
    *cells = tally.cells;
    int64_t exponent = tally.positive ? hb_floor_div(tally.exponent_sum, tally.positive) - 7 : 0;
    if (tally.fine_bits && tally.fine_bits % 2 == 0)
        exponent = hb_max(exponent, hb_lowest_bit(tally.fine_bits) - 16);
    header->exponent =
        (int32_t)hb_max(-HB_WIDEST_UNIT_EXPONENT, hb_min(exponent, HB_WIDEST_UNIT_EXPONENT));
    return HB_OK;
}

static HbStatus open_surveyed_cell(HbSurvey *survey, HbCell cell, HbSquareCell *found) {
    *found = (HbSquareCell){.index = hb_square_index(cell)};
    return hb_open_survey_square(survey, hb_square_corner(cell), &found->square);
}

static HbStatus survey_from_landmark(HbSurvey *survey, const HbLandmarks *landmarks,
                                     int64_t *bytes) {
    for (size_t i = 0; i < landmarks->count; i++) {
        if (landmarks->items[i].skipped == survey->landmark) continue;
        HbSquareCell cell;
        HB_TRY(open_surveyed_cell(survey, landmarks->items[i].cells[survey->landmark], &cell));
        HB_TRY(hb_lower_distance(survey, cell, 0));
    }
    return hb_finish_landmark(survey, bytes);
}

HbStatus hb_build_index(HbContext *context, HbSource *costs, const HbCell *corners, size_t count) {
    HB_TRY(hb_check_index_size(context, (int64_t)count));
    HbPairs squares = {0};
    HbIndexHeader header = {.landmarks = HB_MOST_LANDMARKS};
    int64_t cells = 0;
    HbSurvey *survey = NULL;
    HB_TRY(list_index_squares(context, corners, count, &squares));
    HB_TRY(choose_unit(context, costs, &squares, &header, &cells));
    HB_TRY(hb_start_survey(context, costs, &header, false, &survey));
    int64_t row_count = 0;
    for (size_t i = 0; i < squares.count; i++) {
        HbSurveySquare *square = NULL;
        HB_TRY(hb_find_survey_square(survey, listed_corner(&squares, i), &square));
        square->is_changed = !hb_is_empty_square(&square->cells);
        row_count += square->is_changed;
    }
    HbLandmarks landmarks = {0};
    HB_TRY(hb_choose_landmarks(survey, cells, &landmarks));
    int64_t room = INDEX_BYTES_PER_CELL * cells;
    while (room >= 0 && survey->landmark < HB_MOST_LANDMARKS) {
        int64_t bytes = 0;
        HB_TRY(survey_from_landmark(survey, &landmarks, &bytes));
        room -= bytes + row_count * HB_DISTANCES_ENTRY_SIZE;
    }
    /* The one that did not fit is left out, unless it was the first. */
    survey->header.landmarks = survey->landmark - (room < 0 && survey->landmark > 1);
    HB_TRY(costs->index->clear(costs->index));
    return hb_write_survey(survey);
}

/* Repairing ------------------------------------------------------------------------------------ */

HbStatus hb_suspend_index(HbContext *context, HbIndexRows *rows, bool *was_ready) {
    HbIndexHeader header;
    HB_TRY(hb_read_index_header(context, rows, &header));
    *was_ready = header.is_ready;
    header.is_ready = false;
    return *was_ready ? hb_write_index_header(rows, &header) : HB_OK;
}

/* Only a square whose cells are all new may lack a row, and it gets one. */
static HbStatus admit_new_square(HbSurvey *survey, HbCell corner, const HbCell *cells,
                                 size_t count) {
    HbSurveySquare *square = NULL;
    HB_TRY(hb_find_survey_square(survey, corner, &square));
    if (square->has_row || hb_is_empty_square(&square->cells)) return HB_OK;
    HbSquare old = square->cells;
    for (size_t i = 0; i < count; i++)
        if (hb_same_cell(hb_square_corner(cells[i]), corner))
            old.members[cells[i].q - corner.q] &= (uint16_t) ~(1U << (cells[i].r - corner.r));
    square->has_row = square->is_changed = hb_is_empty_square(&old);
    return hb_tick(survey->context, (int64_t)count / 8);
}

static HbStatus repair_landmark(HbSurvey *survey, const HbCell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        HbSquareCell cell;
        uint32_t distance = 0;
        HB_TRY(open_surveyed_cell(survey, cells[i], &cell));
        HB_TRY(hb_tick(survey->context, 1));
        if (!hb_has_cost(cell)) continue;
        HB_TRY(hb_allowed_distance(survey, cell, &distance));
        HB_TRY(hb_lower_distance(survey, cell, distance));
    }
    int64_t bytes = 0;
    return hb_finish_landmark(survey, &bytes);
}

static HbStatus resurvey(HbSurvey *survey, const HbCell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        HB_TRY(admit_new_square(survey, hb_square_corner(cells[i]), cells, count));
    while (survey->landmark < survey->header.landmarks)
        HB_TRY(repair_landmark(survey, cells, count));
    return HB_OK;
}

HbStatus hb_repair_index(HbContext *context, HbSource *costs, const HbCell *cells, size_t count,
                         int64_t *work) {
    HbIndexHeader header;
    HbSurvey *survey = NULL;
    HB_TRY(hb_read_index_header(context, costs->index, &header));
    if (!header.exists) return HB_OK;
    HB_TRY(hb_start_survey(context, costs, &header, true, &survey));
    const HbStatus status = resurvey(survey, cells, count);
    /* A repair too large for memory leaves the index stale. */
    if (status != HB_OK) return status == HB_LIMIT ? HB_OK : status;
    /* Reading and writing a square's row costs about half of what its 32 distances took to find. */
    *work += (int64_t)survey->squares.count * HB_SQUARE_CELLS * HB_BUILD_WORK_PER_CELL / 2;
    return hb_write_survey(survey);
}

/* Checking ------------------------------------------------------------------------------------- */

static HbStatus check_surveyed_square(HbSurvey *survey, HbCell corner) {
    HbSquareCell cell = {0};
    HB_TRY(hb_open_survey_square(survey, corner, &cell.square));
    for (; cell.index < HB_SQUARE_CELLS; cell.index++) {
        if (!hb_has_cost(cell)) continue;
        uint32_t allowed = 0;
        HB_TRY(hb_allowed_distance(survey, cell, &allowed));
        if (allowed < *hb_surveyed_distance(cell))
            return hb_fail_index_row(survey->context, hb_cell_of(cell),
                                     "it does not agree with the costs");
    }
    return hb_tick(survey->context, HB_SQUARE_CELLS);
}

static HbStatus check_some_squares(HbContext *context, HbSource *costs, const HbIndexHeader *header,
                                   const HbPairs *squares) {
    HbSurvey *survey = NULL;
    HB_TRY(hb_start_survey(context, costs, header, true, &survey));
    while (survey->landmark < header->landmarks) {
        for (size_t i = 0; i < squares->count; i++)
            HB_TRY(check_surveyed_square(survey, listed_corner(squares, i)));
        int64_t bytes = 0;
        HB_TRY(hb_finish_landmark(survey, &bytes));
    }
    return HB_OK;
}

/* A few squares at a time, since a table may have grown past what a build can hold. */
HbStatus hb_check_index(HbContext *context, HbSource *costs, const HbCell *corners, size_t count) {
    enum {
        SQUARES_AT_ONCE = 512
    };
    HbIndexHeader header;
    HbPairs squares = {0};
    HB_TRY(hb_read_index_header(context, costs->index, &header));
    if (header.is_ready) HB_TRY(list_index_squares(context, corners, count, &squares));
    for (size_t first = 0; first < squares.count; first += SQUARES_AT_ONCE) {
        const HbPairs some = {
            .items = squares.items + first,
            .count = (size_t)hb_min((int64_t)(squares.count - first), SQUARES_AT_ONCE)};
        HbContext scratch = hb_context(context->host);
        const HbStatus status = check_some_squares(&scratch, costs, &header, &some);
        hb_context_close(&scratch);
        HB_TRY(status);
    }
    return HB_OK;
}
