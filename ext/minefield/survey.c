#include "minefield/survey.h"

enum {
    WAYS_MANTISSA_MAX = (1 << 12) - 1,
    WAYS_EXPONENT_MAX = (1 << 20) - 1
};

static HbMineWays add_ways(HbMineWays a, HbMineWays b) {
    uint32_t exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
    uint32_t mantissa = hb_mine_ways_at(a, exponent) + hb_mine_ways_at(b, exponent);
    if (mantissa > WAYS_MANTISSA_MAX) {
        mantissa /= 2;
        exponent += exponent < WAYS_EXPONENT_MAX;
    }
    return (HbMineWays){mantissa & WAYS_MANTISSA_MAX, exponent & WAYS_EXPONENT_MAX};
}

HbStatus hb_mine_survey_open(HbContext *context, const HbMinefield *field, const HbMineGrid *grid,
                             HbMineSurvey *survey) {
    *survey = (HbMineSurvey){.context = context, .field = field, .grid = grid};
    const uint64_t area = (uint64_t)hb_mine_area(field);
    HB_TRY(hb_resize(context, &survey->reach, area, sizeof *survey->reach));
    return hb_resize(context, &survey->positions, area, sizeof *survey->positions);
}

static HbStatus clear_survey(HbMineSurvey *survey) {
    survey->count = 0;
    for (int32_t position = 0; position < hb_mine_area(survey->field); position++) {
        survey->reach[position] = (HbMineReach){0};
        HB_TRY(hb_tick(survey->context, 1));
    }
    return HB_OK;
}

static void arrive_in_survey(HbMineSurvey *survey, int32_t position, HbMineReach arrival) {
    HbMineReach *reach = &survey->reach[position];
    if (reach->ways.mantissa == 0) {
        *reach = arrival;
        survey->positions[survey->count++] = position;
    } else if (reach->steps == arrival.steps) {
        reach->ways = add_ways(reach->ways, arrival.ways);
    }
}

static void start_survey_at(HbMineSurvey *survey, int32_t position) {
    arrive_in_survey(survey, position, (HbMineReach){.ways.mantissa = 1});
}

static HbStatus spread_survey(HbMineSurvey *survey) {
    const HbMinefield field = *survey->field;
    const HbMineGrid *grid = survey->grid;
    for (int32_t i = 0; i < survey->count; i++) {
        const int32_t position = survey->positions[i];
        const HbMineReach arrival = {survey->reach[position].steps + 1,
                                     survey->reach[position].ways};
        for (int32_t move = 0; move < grid->move_count; move++) {
            const int32_t next = hb_mine_beside(&field, position, &grid->moves[move]);
            if (next == HB_MINE_NOWHERE) continue;
            if (field.tiles[next] == HB_MINE_SAFE || next == field.entrance)
                arrive_in_survey(survey, next, arrival);
        }
        HB_TRY(hb_tick(survey->context, 1));
    }
    return HB_OK;
}

HbStatus hb_mine_survey_from(HbMineSurvey *survey, int32_t position) {
    HB_TRY(clear_survey(survey));
    start_survey_at(survey, position);
    return spread_survey(survey);
}

HbStatus hb_mine_survey_from_exits(HbMineSurvey *survey) {
    HB_TRY(clear_survey(survey));
    for (int32_t position = 0; position < hb_mine_area(survey->field); position++) {
        if (survey->field->tiles[position] == HB_MINE_EXIT) start_survey_at(survey, position);
        HB_TRY(hb_tick(survey->context, 1));
    }
    return spread_survey(survey);
}

/* The first of the grid's moves that leads nearer to where the survey started. One always does. */
static const HbMineMove *first_move_nearer(const HbMineSurvey *survey, int32_t position) {
    HB_ASSERT(survey->reach[position].steps > 0);
    for (const HbMineMove *move = survey->grid->moves;; move++) {
        const int32_t next = hb_mine_beside(survey->field, position, move);
        if (hb_mine_reached(survey, next) &&
            survey->reach[next].steps < survey->reach[position].steps)
            return move;
    }
}

HbStatus hb_mine_solve(HbContext *context, const HbMinefield *field, const HbMineGrid *grid,
                       HbBuffer *keys) {
    HbMineSurvey exits;
    HB_TRY(hb_mine_survey_open(context, field, grid, &exits));
    HB_TRY(hb_mine_survey_from_exits(&exits));
    for (int32_t position = field->entrance; exits.reach[position].steps > 0;) {
        const HbMineMove *move = first_move_nearer(&exits, position);
        HB_PUSH(context, *keys, move->key);
        position = hb_mine_beside(field, position, move);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}
