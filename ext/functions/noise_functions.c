/* Seeded numbers for making maps. */
#include "board/board.h"
#include "core/grid/random.h"
#include "core/terrain/noise.h"
#include "functions/table.h"

static HbStatus run_hex_random(HbCall *call) {
    const uint64_t draw = hb_cell_draw(hb_seed_stream(call->args[2].integer), hb_arg_cell(call, 0));
    return hb_return_real(call, (double)draw / (double)hb_bit(HB_DRAW_BITS));
}

enum {
    NOISE_SCALE = 2,
    NOISE_SEED,
    NOISE_OCTAVES,
    NOISE_BOARD
};

static HbStatus run_hex_noise(HbCall *call) {
    HbNoise noise = {.scale = call->args[NOISE_SCALE].real,
                     .seed = call->args[NOISE_SEED].integer,
                     .octaves = (int32_t)call->args[NOISE_OCTAVES].integer};
    HB_TRY(hb_board_wrap(call, NOISE_BOARD, &noise.wrap));
    return hb_return_real(call, hb_noise(&noise, hb_arg_cell(call, 0)));
}

static const HbFunction noise_functions[] = {
    {.name = "hex_random",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_INTEGER("seed", INT64_MIN, INT64_MAX)},
     .result = HB_RESULT_REAL,
     .help = "The cell's own random number for a seed, from 0 up to 1.",
     .run = run_hex_random},
    {.name = "hex_noise",
     .params = {HB_COORD("q"),
                HB_COORD("r"), [NOISE_SCALE] = HB_REAL("scale", HB_NOISE_FINEST, HB_NOISE_COARSEST),
                [NOISE_SEED] = HB_INTEGER("seed", INT64_MIN, INT64_MAX),
                [NOISE_OCTAVES] =
                    HB_INTEGER("octaves", 1, HB_MAX_OCTAVES, .optional = true, .fallback = 1),
                [NOISE_BOARD] = HB_BOARD("board", .optional = true, .wrap_only = true)},
     .result = HB_RESULT_REAL,
     .help = "Smooth seeded noise from -1 to 1, with features about scale steps across.",
     .run = run_hex_noise},
};

const HbSection hb_noise_section = HB_SECTION(noise_functions);
