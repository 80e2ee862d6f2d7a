#include "core/search/index/square.h"

#include "core/packed/format.h"

/* The two tables are worked out by the compiler. */
#define STEP_SQUARE(i, dq, dr) (((i) / 16 + 16 + (dq)) / 16 * 3 + ((i) % 16 + 16 + (dr)) / 16)
#define STEP_INDEX(i, dq, dr) (((i) / 16 + 16 + (dq)) % 16 * 16 + ((i) + 16 + (dr)) % 16)
#define EACH_STEP(OF, i)                                                                           \
    {                                                                                              \
        OF(i, 0, 1), OF(i, 1, 0), OF(i, 1, -1), OF(i, 0, -1), OF(i, -1, 0), OF(i, -1, 1),          \
            OF(i, 0, 1), OF(i, 1, 0)                                                               \
    }
#define STEPS_OF_INDEX(i)                                                                          \
    { EACH_STEP(STEP_SQUARE, i), EACH_STEP(STEP_INDEX, i) }
#define LINKS_OF_INDEX(i)                                                                          \
    (1 << STEP_SQUARE(i, 1, 0) | 1 << STEP_SQUARE(i, 1, -1) | 1 << STEP_SQUARE(i, 0, -1) |         \
     1 << STEP_SQUARE(i, -1, 0) | 1 << STEP_SQUARE(i, -1, 1) | 1 << STEP_SQUARE(i, 0, 1))
#define INDEXES_4(OF, i) OF(i), OF((i) + 1), OF((i) + 2), OF((i) + 3)
#define INDEXES_16(OF, i)                                                                          \
    INDEXES_4(OF, i), INDEXES_4(OF, (i) + 4), INDEXES_4(OF, (i) + 8), INDEXES_4(OF, (i) + 12)
#define INDEXES_64(OF, i)                                                                          \
    INDEXES_16(OF, i), INDEXES_16(OF, (i) + 16), INDEXES_16(OF, (i) + 32), INDEXES_16(OF, (i) + 48)
#define EACH_INDEX(OF)                                                                             \
    { INDEXES_64(OF, 0), INDEXES_64(OF, 64), INDEXES_64(OF, 128), INDEXES_64(OF, 192) }

const HbSquareSteps hb_square_steps[HB_SQUARE_CELLS] = EACH_INDEX(STEPS_OF_INDEX);
const uint16_t hb_square_links[HB_SQUARE_CELLS] = EACH_INDEX(LINKS_OF_INDEX);

HbStatus hb_link_squares(HbSquareCell cell, HbFindSquare *find, void *owner) {
    HbSquare *square = cell.square;
    uint32_t missing = hb_square_links[cell.index] & ~square->linked;
    for (; missing; missing &= missing - 1) {
        const int32_t link = hb_lowest_bit(missing);
        const HbCell corner = {square->q + (link / 3 - 1) * HB_SQUARE_SIDE,
                               square->r + (link % 3 - 1) * HB_SQUARE_SIDE};
        HB_TRY(find(owner, corner, &square->around[link]));
        square->linked |= 1U << link;
        const int32_t back = HB_SQUARES_AROUND - 1 - link;
        square->around[link]->around[back] = square;
        square->around[link]->linked |= 1U << back;
    }
    return HB_OK;
}

/* The part of a strip that starts at bit `first`, as bits 0 to 15 of another. */
static HbStrip cut_square_column(HbStrip strip, int32_t first) {
    const size_t width = hb_value_width(strip.form);
    if (width) strip.values += width * (size_t)hb_bit_count(strip.bits & (hb_bit(first) - 1));
    strip.bits = strip.bits >> first & UINT16_MAX;
    return strip;
}

static HbStatus read_chunk_columns(HbSource *source, HbCell corner, HbStrip *columns) {
    const int32_t dq = (int32_t)((uint64_t)corner.q % HB_CHUNK_SIDE);
    const int32_t dr = (int32_t)((uint64_t)corner.r % HB_CHUNK_SIDE);
    const HbMapChunk *chunk = NULL;
    if (hb_in_range(corner))
        HB_TRY(source->read_chunk(source, (int32_t)corner.q - dq, (int32_t)corner.r - dr, &chunk));
    if (!chunk) {
        memset(columns, 0, HB_SQUARE_SIDE * sizeof *columns);
        return HB_OK;
    }
    const size_t width = hb_value_width(chunk->form);
    HbStrip strip = {.form = chunk->form, .base = chunk->base, .values = chunk->values};
    for (int32_t column = 0; width && column < dq; column++)
        strip.values += width * (size_t)hb_bit_count(chunk->members[column]);
    for (int32_t column = 0; column < HB_SQUARE_SIDE; column++) {
        strip.bits = chunk->members[dq + column];
        columns[column] = cut_square_column(strip, dr);
        if (width) strip.values += width * (size_t)hb_bit_count(strip.bits);
    }
    return HB_OK;
}

static HbStatus read_view_columns(HbView *view, HbCell corner, HbStrip *columns) {
    const int32_t first = (int32_t)corner.r - hb_strip_start(corner.r);
    for (int32_t dq = 0; dq < HB_SQUARE_SIDE; dq++) {
        const HbStrip *strip = NULL;
        HB_TRY(hb_view_window(view, (HbCell){corner.q + dq, corner.r}, &strip));
        columns[dq] = cut_square_column(*strip, first);
    }
    return HB_OK;
}

static bool has_small_wholes(const HbStrip *column) {
    return !column->bits ||
           ((column->form == HB_VALUES_U8 || column->form == HB_VALUES_SAME_WHOLE) &&
            column->base >= 0 && column->base <= UINT16_MAX - UINT8_MAX);
}

static void spread_wholes(const HbStrip *column, uint16_t *restrict wholes) {
    const uint16_t base = column->bits ? (uint16_t)column->base : 0;
    const uint8_t *restrict offsets = column->values;
    if (column->form == HB_VALUES_U8 && column->bits == UINT16_MAX) {
        for (int32_t dr = 0; dr < HB_SQUARE_SIDE; dr++)
            wholes[dr] = (uint16_t)(base + offsets[dr]);
        return;
    }
    for (int32_t dr = 0; dr < HB_SQUARE_SIDE; dr++)
        wholes[dr] = base;
    for (uint64_t bits = column->form == HB_VALUES_U8 ? column->bits : 0; bits; bits &= bits - 1)
        wholes[hb_lowest_bit(bits)] = (uint16_t)(base + *offsets++);
}

static void spread_reals(const HbStrip *column, double *reals) {
    if (column->form == HB_VALUES_F64 && column->bits == UINT16_MAX) {
        for (size_t dr = 0; dr < HB_SQUARE_SIDE; dr++)
            reals[dr] = hb_bits_double(hb_load_u64(column->values + 8 * dr));
        return;
    }
    memset(reals, 0, HB_SQUARE_SIDE * sizeof *reals);
    for (int32_t first = 0; first < HB_SQUARE_SIDE; first += 8)
        if (column->bits >> first & UINT8_MAX) (void)hb_eight_values(column, first, reals + first);
}

HbStatus hb_read_square(HbView *costs, HbCell corner, HbSquare *square, double *reals) {
    HbStrip columns[HB_SQUARE_SIDE];
    HB_TRY(costs->source->read_chunk ? read_chunk_columns(costs->source, corner, columns)
                                     : read_view_columns(costs, corner, columns));
    square->around[HB_OWN_SQUARE] = square;
    square->linked = 1U << HB_OWN_SQUARE;
    square->q = (int32_t)corner.q;
    square->r = (int32_t)corner.r;
    bool is_whole = true;
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++) {
        square->members[dq] = (uint16_t)columns[dq].bits;
        is_whole &= has_small_wholes(&columns[dq]);
    }
    square->reals = is_whole ? NULL : reals;
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++) {
        if (is_whole)
            spread_wholes(&columns[dq], square->wholes + HB_SQUARE_SIDE * dq);
        else
            spread_reals(&columns[dq], square->reals + HB_SQUARE_SIDE * dq);
    }
    return hb_tick(costs->context, HB_SQUARE_SIDE);
}

HbStatus hb_read_square_members(HbView *view, HbCell corner, uint16_t members[][HB_SQUARE_SIDE]) {
    const int32_t dirs = hb_kind_dirs(view->source->packed.kind);
    const int32_t first = (int32_t)corner.r - hb_strip_start(corner.r);
    HB_TRY(hb_expect_columns(view, corner, HB_SQUARE_SIDE));
    for (int32_t dq = 0; dq < HB_SQUARE_SIDE; dq++) {
        const HbStrip *strips = NULL;
        HB_TRY(hb_view_window(view, (HbCell){corner.q + dq, corner.r}, &strips));
        for (int32_t dir = 0; dir < dirs; dir++)
            members[dir][dq] = (uint16_t)(strips[dir].bits >> first);
    }
    return HB_OK;
}
