/* The noise is a sum of scattered ripples. Each is a gradient in a random direction that fades to
 * nothing at a fixed distance: a hill with a hollow beside it.
 *
 * The plane is cut into boxes, with one ripple at a random point of each:
 *
 *     +-----+-----+-----+
 *     | o   |    o|     |     The value at x sums the ripples o within reach.
 *     |     |  x  |  o  |
 *     +-----+-----+-----+
 *     |   o |o    |    o|
 *     +-----+-----+-----+
 *
 * Perlin's noise puts its gradients on the corners of the boxes, which shows as rows of zeros. Here
 * every point is as likely as any other, and a ripple is round whatever the shape of the boxes. So
 * no axis shows, and boxes can be stretched until a whole number fits round a world that wraps.
 *
 * Only + - * /, sqrt and floor are used, which IEEE 754 makes the same on every platform. */
#include "core/terrain/noise.h"

#include "core/grid/lattice.h"
#include "core/grid/random.h"

/* A box's side as a share of the scale, and a ripple's radius in boxes. With these, a straight walk
 * stays above or below 0 for about `scale` steps at a time. */
#define NOISE_BOX 0.65
#define NOISE_REACH 1.5

/* Puts two thirds of the values within 0.35 of 0. */
#define NOISE_GAIN 1.02

/* One of two axes that the boxes are laid along. Lengths are in steps. */
typedef struct NoiseAxis {
    double length;   /* of the axis' vector */
    double position; /* of the cell, in such vectors */
    bool wraps;      /* the vector is a period of the world, and the position is from 0 up to 1 */
} NoiseAxis;

typedef struct NoiseFrame {
    NoiseAxis axes[2];
    double cosine, sine; /* of the angle between the axes */
} NoiseFrame;

/* The boxes of one octave along one axis. */
typedef struct NoiseBoxes {
    double position;     /* of the cell, in boxes */
    double stretch;      /* a box's side, where an unstretched one is 1 */
    int64_t period;      /* boxes round the world, or 0 */
    int64_t first, last; /* those within reach */
} NoiseBoxes;

/* The axes are the world's periods. Any that it lacks is at right angles to the other. */
static NoiseFrame noise_frame(const HbWrap *wrap, HbCell cell) {
    HbCell vectors[2] = {{1, 0}};
    const int32_t period_count = hb_wrap_periods(wrap, vectors);
    if (period_count < 2) vectors[1] = hb_add(hb_rotate(vectors[0], 1), hb_rotate(vectors[0], 2));
    const int64_t area = hb_lattice_cross(vectors[0], vectors[1]);
    const int64_t shares[2] = {hb_lattice_cross(cell, vectors[1]),
                               hb_lattice_cross(vectors[0], cell)};
    NoiseFrame frame = {.cosine = wrap->radius ? 0.5 : 0, .sine = wrap->radius ? sqrt(0.75) : 1};
    for (int32_t i = 0; i < 2; i++) {
        const bool wraps = i < period_count;
        const int64_t share = wraps ? hb_floor_mod(shares[i], area) : shares[i];
        frame.axes[i] = (NoiseAxis){sqrt((double)hb_lattice_norm(vectors[i])),
                                    (double)share / (double)area, wraps};
    }
    return frame;
}

static NoiseBoxes noise_boxes(NoiseAxis axis, double side, double sine) {
    const double fit = axis.length / side;
    NoiseBoxes boxes = {.position = axis.position * fit, .stretch = 1};
    if (axis.wraps && fit >= 1) {
        boxes.period = (int64_t)(fit + 0.5);
        boxes.position = axis.position * (double)boxes.period;
        boxes.stretch = fit / (double)boxes.period;
    } else if (axis.wraps) {
        /* Not one box fits. Going round the world then goes smoothly out and back again. */
        const double arch = axis.position * (1 - axis.position);
        boxes.position = 5 * arch * arch * fit;
    }
    const double reach = NOISE_REACH / (boxes.stretch * sine);
    boxes.first = (int64_t)floor(boxes.position - reach);
    boxes.last = (int64_t)floor(boxes.position + reach);
    return boxes;
}

static uint64_t noise_box_bits(const NoiseBoxes *boxes, uint64_t stream, int64_t box) {
    return hb_stream_item(stream,
                          (uint64_t)(boxes->period ? hb_floor_mod(box, boxes->period) : box));
}

/* From a box's ripple to the cell, along one axis. 24 of the bits say where in the box it is. */
static double noise_gap(const NoiseBoxes *boxes, int64_t box, uint64_t bits) {
    return (boxes->position - (double)box - (double)(bits & 0xffffff) * 0x1p-24) * boxes->stretch;
}

/* At (x, y) from its middle. The top four bits pick its direction. */
static double ripple_value(double x, double y, uint64_t bits) {
    static const double cosines[16] = {1,        0.92388,  0.70711, 0.38268,  0,        -0.38268,
                                       -0.70711, -0.92388, -1,      -0.92388, -0.70711, -0.38268,
                                       0,        0.38268,  0.70711, 0.92388};
    const double room = 1 - (x * x + y * y) * (1 / (NOISE_REACH * NOISE_REACH));
    const double fade = (room + fabs(room)) / 2; /* 0 out of reach, without a branch */
    const uint64_t angle = bits >> 60;
    return (x * cosines[angle] + y * cosines[(angle + 12) % 16]) * fade * fade * fade;
}

static double noise_octave(const NoiseFrame *frame, double scale, uint64_t stream) {
    const NoiseBoxes a = noise_boxes(frame->axes[0], scale * NOISE_BOX, frame->sine);
    const NoiseBoxes b = noise_boxes(frame->axes[1], scale * NOISE_BOX, frame->sine);
    double sum = 0;
    for (int64_t i = a.first; i <= a.last; i++) {
        const uint64_t row_stream = noise_box_bits(&a, stream, i);
        for (int64_t j = b.first; j <= b.last; j++) {
            const uint64_t bits = noise_box_bits(&b, row_stream, j);
            const double along_a = noise_gap(&a, i, bits), along_b = noise_gap(&b, j, bits >> 24);
            sum += ripple_value(along_a + along_b * frame->cosine, along_b * frame->sine, bits);
        }
    }
    /* Larger boxes mean fewer ripples, so each counts for more. */
    return sum * sqrt(a.stretch * b.stretch * frame->sine);
}

double hb_noise(const HbNoise *noise, HbCell cell) {
    HB_ASSERT(noise->octaves >= 1 && noise->scale >= HB_NOISE_FINEST);
    const NoiseFrame frame = noise_frame(&noise->wrap, cell);
    /* Mixing again keeps these streams apart from the cells' own draws with the same seed. */
    const uint64_t streams = hb_mix(hb_seed_stream(noise->seed));
    double sum = 0, squared_weights = 0, weight = 1;
    for (int32_t octave = 0; octave < noise->octaves && noise->scale * weight >= HB_NOISE_FINEST;
         octave++) {
        sum += weight * noise_octave(&frame, noise->scale * weight,
                                     hb_stream_item(streams, (uint64_t)octave));
        squared_weights += weight * weight;
        weight /= 2;
    }
    /* The sum has no firm bound. This bends it to lie between -1 and 1, and flattens no peak. */
    const double value = NOISE_GAIN * sum;
    return value / sqrt(squared_weights + value * value);
}
