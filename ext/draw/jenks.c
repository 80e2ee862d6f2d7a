/* Fisher's exact method. The best way to put the first `end` tallies in k classes is the best way
 * for some shorter `start` in k - 1, with one class from `start` to `end`. That best start never
 * moves back as `end` grows. So ends are solved coarsely first, and each later one searches only
 * between the answers on either side of it: n log n steps a class. */
#include "draw/jenks.h"

#include "core/base/bits.h"

#include <math.h>

/* Running sums, of which only differences are used. */
typedef struct JenksSums {
    double count, values, squares;
} JenksSums;

typedef struct JenksSearch {
    HbContext *context;
    size_t size;
    JenksSums *sums;       /* up to each end, from 0 to `size` */
    double *before, *best; /* the least spread up to each end, with one class fewer and with this */
} JenksSearch;

static JenksSums add_to_sums(JenksSums sums, double value, double count) {
    return (JenksSums){sums.count + count, sums.values + count * value,
                       sums.squares + count * value * value};
}

/* The sums run outward from the middle value, so that a huge one at either end does not swamp the
 * rest. Values are scaled so that no square overflows. */
static HbStatus sum_tallies(const JenksSearch *search, const HbTally *tallies) {
    const size_t middle = search->size / 2;
    const double centre = tallies[middle].value;
    int exponent = 0;
    (void)frexp(fmax(fabs(tallies[0].value), fabs(tallies[search->size - 1].value)), &exponent);
    for (size_t done = 0; done < search->size; done++) {
        HB_TRY(hb_tick(search->context, 1));
        const bool upward = middle + done < search->size;
        const size_t i = upward ? middle + done : search->size - 1 - done;
        const double value = ldexp(tallies[i].value, -exponent) - ldexp(centre, -exponent);
        const double count = (double)tallies[i].count;
        if (upward)
            search->sums[i + 1] = add_to_sums(search->sums[i], value, count);
        else
            search->sums[i] = add_to_sums(search->sums[i + 1], value, -count);
    }
    return HB_OK;
}

/* The summed squares about their mean of the tallies from `start` up to `end`. */
static double class_spread(const JenksSearch *search, size_t start, size_t end) {
    const JenksSums from = search->sums[start], to = search->sums[end];
    const double sum = to.values - from.values;
    return to.squares - from.squares - sum * sum / (to.count - from.count);
}

/* Fills `best`, and the start of the last class for each end that can hold `classes`. */
static HbStatus add_jenks_class(const JenksSearch *search, size_t classes, uint32_t *starts) {
    const size_t earliest = classes - 1;
    const size_t ends = search->size - earliest;
    for (size_t stride = (size_t)hb_bit(hb_highest_bit(ends)); stride > 0; stride /= 2) {
        for (size_t end = earliest + stride; end <= search->size; end += 2 * stride) {
            const size_t first = end - stride > earliest ? starts[end - stride] : earliest;
            const size_t last = end + stride <= search->size ? starts[end + stride] : end;
            search->best[end] = INFINITY;
            for (size_t start = first; start <= last && start < end; start++) {
                HB_TRY(hb_tick(search->context, 1));
                const double spread = search->before[start] + class_spread(search, start, end);
                if (spread >= search->best[end]) continue;
                search->best[end] = spread;
                starts[end] = (uint32_t)start;
            }
        }
    }
    return HB_OK;
}

HbStatus hb_jenks(HbContext *context, const HbTallies *tallies, size_t classes, size_t *starts) {
    HB_ASSERT(classes >= 1 && classes <= tallies->count && tallies->count < UINT32_MAX);
    const size_t size = tallies->count;
    JenksSearch search = {.context = context, .size = size};
    uint32_t *last_starts = NULL; /* a row of ends for each number of classes */
    HB_TRY(HB_NEW(context, search.sums, size + 1));
    HB_TRY(HB_NEW(context, search.before, size + 1));
    HB_TRY(HB_NEW(context, search.best, size + 1));
    HB_TRY(HB_NEW(context, last_starts, (uint64_t)classes * (size + 1)));
    HB_TRY(sum_tallies(&search, tallies->items));
    for (size_t end = 1; end <= size; end++) {
        HB_TRY(hb_tick(context, 1));
        search.best[end] = class_spread(&search, 0, end);
    }
    for (size_t last = 1; last < classes; last++) {
        double *spare = search.before;
        search.before = search.best;
        search.best = spare;
        HB_TRY(add_jenks_class(&search, last + 1, last_starts + last * (size + 1)));
    }
    for (size_t i = classes, end = size; i-- > 0; end = starts[i])
        starts[i] = last_starts[i * (size + 1) + end];
    hb_free(context, search.sums);
    hb_free(context, search.before);
    hb_free(context, search.best);
    hb_free(context, last_starts);
    return HB_OK;
}
