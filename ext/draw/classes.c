#include "draw/classes.h"

#include "core/base/bits.h"
#include "core/base/context.h"

#include <math.h>

/* Natural breaks ------------------------------------------------------------------------------- */

/* The classes whose values lie closest to their own means, by summed squares.
 *
 * Fisher's exact method. The best way to put the first `end` tallies in k classes is the best way
 * for some shorter `start` in k - 1, with one class from `start` to `end`. That best start never
 * moves back as `end` grows. So ends are solved coarsely first, and each later one searches only
 * between the answers on either side of it: n log n steps a class. */

typedef struct ValueTally {
    double value;
    uint64_t count; /* of cells that have it */
} ValueTally;

/* Distinct values, ascending. */
typedef HB_ARRAY(ValueTally) ValueTallies;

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
static HbStatus sum_tallies(const JenksSearch *search, const ValueTally *tallies) {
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

/* Sets starts[i] to the first tally of class i. `classes` is from 1 to the number of tallies. */
static HbStatus find_natural_breaks(HbContext *context, const ValueTallies *tallies, size_t classes,
                                    size_t *starts) {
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

/* Classes -------------------------------------------------------------------------------------- */

HbStatus hb_add_class_value(HbContext *context, HbPairs *values, double value) {
    HB_PUSH(context, *values, (HbPair){.key = hb_real_key(value + 0.0)});
    return HB_OK;
}

static HbStatus tally_values(HbContext *context, HbPairs *values, ValueTallies *tallies) {
    HB_TRY(hb_sort_pairs(context, values->items, values->count));
    for (size_t i = 0; i < values->count; i++) {
        HB_TRY(hb_tick(context, 1));
        if (i == 0 || values->items[i].key != values->items[i - 1].key)
            HB_PUSH(context, *tallies, (ValueTally){hb_key_real(values->items[i].key), 0});
        tallies->items[tallies->count - 1].count++;
    }
    return HB_OK;
}

/* The number with the fewest digits, near `aim`, that is above `low` and at most `high`. The legend
 * can then print the very number that parts two classes. */
static double roundest_between(double low, double aim, double high) {
    if (low < 0 && high >= 0) return 0;
    for (int32_t digits = 1; digits < 17; digits++) {
        const double rounded = hb_rounded(aim, digits);
        if (rounded > low && rounded <= high) return rounded;
    }
    return high;
}

/* The first tally of each class, and then the number of tallies. */
typedef struct ClassStarts {
    size_t classes;
    size_t at[HB_MOST_CLASSES + 1];
} ClassStarts;

/* Each class in turn takes as near as it can to an equal part of the values that are left. So one
 * very common value, which fills a class alone, does not cost the others theirs. */
static HbStatus find_quantiles(HbContext *context, const ValueTallies *tallies, uint64_t total,
                               ClassStarts *starts) {
    uint64_t taken = 0;
    for (size_t i = 1, found = 1; found < starts->classes; i++) {
        HB_TRY(hb_tick(context, 1));
        taken += tallies->items[i - 1].count;
        const uint64_t classes_left = starts->classes - found + 1;
        const uint64_t next = tallies->items[i].count;
        if ((2 * taken + next) * classes_left > 2 * total || tallies->count - i < classes_left) {
            starts->at[found++] = i;
            total -= taken;
            taken = 0;
        }
    }
    return HB_OK;
}

/* The number that parts a class from the one below. Thousands of fractions leave no gap with a
 * round number in it, so there a break may move by a five-hundredth of the narrower class. */
static double break_below(const ValueTallies *tallies, const ClassStarts *starts, size_t index,
                          bool has_fractions) {
    const ValueTally *items = tallies->items;
    const double below = items[starts->at[index] - 1].value, above = items[starts->at[index]].value;
    const double slack = fmin(below / 500 - items[starts->at[index - 1]].value / 500,
                              items[starts->at[index + 1] - 1].value / 500 - above / 500);
    const double move = has_fractions && tallies->count > 2000 ? slack : 0;
    const double at = roundest_between(below - move, below / 2 + above / 2, above + move);
    return has_fractions ? at : ceil(at);
}

static HbStatus find_breaks_in_values(HbContext *context, const HbStyle *style,
                                      const HbScale *scale, HbPairs *values, HbBreaks *breaks) {
    ValueTallies tallies = {0};
    HB_TRY(tally_values(context, values, &tallies));
    if (tallies.count < 2) return HB_OK;
    ClassStarts starts = {
        .classes = (size_t)hb_min((int64_t)style->breaks.count + 1, (int64_t)tallies.count)};
    starts.at[starts.classes] = tallies.count;
    HB_TRY(style->breaks_kind == HB_BREAKS_JENKS
               ? find_natural_breaks(context, &tallies, starts.classes, starts.at)
               : find_quantiles(context, &tallies, values->count, &starts));
    for (size_t i = 1; i < starts.classes; i++)
        breaks->at[breaks->count++] = break_below(&tallies, &starts, i, scale->has_fractions);
    hb_free(context, tallies.items);
    return HB_OK;
}

/* A break may move by a five-hundredth of a class, to where it has fewer digits. */
static void find_equal_breaks(const HbScale *scale, size_t wanted, HbBreaks *breaks) {
    const double part = 1.0 / (double)(wanted + 1);
    for (size_t i = 1; i <= wanted; i++) {
        const double at = roundest_between(hb_scale_value(scale, ((double)i - 0.002) * part),
                                           hb_scale_value(scale, (double)i * part),
                                           hb_scale_value(scale, ((double)i + 0.002) * part));
        const double last = breaks->count ? breaks->at[breaks->count - 1] : scale->low;
        if (at > last && at < scale->high) breaks->at[breaks->count++] = at;
    }
}

static HbStatus find_breaks(HbContext *context, const HbStyle *style, const HbScale *scale,
                            HbPairs *values, HbBreaks *breaks) {
    breaks->count = 0;
    if (hb_breaks_need_values(style))
        return find_breaks_in_values(context, style, scale, values, breaks);
    if (style->breaks_kind == HB_BREAKS_GIVEN)
        *breaks = style->breaks;
    else
        find_equal_breaks(scale, style->breaks.count, breaks);
    return HB_OK;
}

/* Whether the class that starts at the centre has no other value. Given or equal breaks keep no
 * values, so there it is whether the legend names the class by that one whole number. */
static HbStatus holds_centre_alone(HbContext *context, const HbScale *scale, const HbPairs *values,
                                   const HbBreaks *breaks, double centre, bool *alone) {
    const size_t index = hb_class_of(breaks, centre);
    const double end = index < breaks->count ? breaks->at[index] : INFINITY;
    *alone = !scale->has_fractions && centre == floor(centre) && end <= centre + 1;
    for (size_t i = 0; i < values->count; i++) {
        HB_TRY(hb_tick(context, 1));
        const double value = hb_key_real(values->items[i].key);
        if (value >= centre && value < end) *alone = value == centre; /* they ascend */
    }
    return HB_OK;
}

/* Classes step away from the ramp's middle, by equal steps on both sides. A class with the centre
 * inside it, or with nothing else in it, takes the middle itself. */
static void colour_diverging_classes(HbClasses *classes, HbRamp ramp, double centre,
                                     bool centre_alone) {
    const HbBreaks *breaks = &classes->breaks;
    const size_t below = hb_class_of(breaks, centre);
    const bool centre_is_break = !centre_alone && below > 0 && breaks->at[below - 1] == centre;
    const size_t above = breaks->count - below + centre_is_break;
    const size_t half = (size_t)hb_max(hb_max((int64_t)below, (int64_t)above), 1);
    for (size_t i = 0; i <= breaks->count; i++)
        classes->colours[i] =
            hb_ramp_step(ramp, half - below + i + (centre_is_break && i >= below), 2 * half);
}

HbStatus hb_find_classes(HbContext *context, const HbStyle *style, const HbScale *scale,
                         HbRamp ramp, HbPairs *values, HbClasses *classes) {
    HB_ASSERT(style->breaks_kind != HB_BREAKS_NONE && scale->has_values);
    if (style->breaks_kind == HB_BREAKS_GIVEN && !hb_on_scale(scale, style->breaks.at[0]))
        return HB_FAIL(context, "breaks must be above 0 on a log scale, got %s",
                       hb_real_text(style->breaks.at[0]).text);
    HB_TRY(find_breaks(context, style, scale, values, &classes->breaks));
    if (ramp.diverges) {
        const double no_change = scale->logarithmic ? 1 : 0;
        const double centre =
            style->has_domain ? hb_rounded(hb_scale_value(scale, 0.5), 14) : no_change;
        bool alone = false;
        HB_TRY(holds_centre_alone(context, scale, values, &classes->breaks, centre, &alone));
        colour_diverging_classes(classes, ramp, centre, alone);
        return HB_OK;
    }
    for (size_t i = 0; i <= classes->breaks.count; i++)
        classes->colours[i] = hb_ramp_rank(ramp, i, classes->breaks.count + 1);
    return HB_OK;
}

size_t hb_class_of(const HbBreaks *breaks, double value) {
    size_t passed = 0;
    while (passed < breaks->count && breaks->at[passed] <= value)
        passed++;
    return passed;
}
