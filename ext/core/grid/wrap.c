#include "core/grid/wrap.h"

#include "core/grid/tiling.h"

void hb_world_rows(const HbWrap *wrap, int64_t q, int64_t *first, int64_t *last) {
    *first = INT32_MIN;
    *last = INT32_MAX;
    if (wrap->radius) {
        *first = -wrap->radius - hb_min(q, 0);
        *last = hb_abs(q) <= wrap->radius ? wrap->radius - hb_max(q, 0) : *first - 1;
    } else if (hb_staggers_rows(wrap->layout)) {
        if (wrap->cols) {
            *first = -2 * q - (wrap->layout == HB_EVEN_R);
            *last = *first + 2 * wrap->cols - 1;
        }
        if (wrap->rows) {
            *first = hb_max(*first, 0);
            *last = hb_min(*last, wrap->rows - 1);
        }
    } else {
        if (wrap->rows) {
            *first = -hb_stagger(q, wrap->layout);
            *last = *first + wrap->rows - 1;
        }
        if (wrap->cols && (q < 0 || q >= wrap->cols)) *last = *first - 1;
    }
}

int32_t hb_wrap_periods(const HbWrap *wrap, HbCell periods[2]) {
    int32_t count = 0;
    if (wrap->cols) periods[count++] = hb_from_offset((HbOffset){wrap->cols, 0}, wrap->layout);
    if (wrap->rows) periods[count++] = hb_from_offset((HbOffset){0, wrap->rows}, wrap->layout);
    if (wrap->radius) {
        periods[count++] = hb_disk_centre((HbCell){1, 0}, wrap->radius);
        periods[count++] = hb_disk_centre((HbCell){0, 1}, wrap->radius);
    }
    return count;
}

HbWorldShifts hb_world_shifts(const HbWrap *wrap) {
    HbWorldShifts shifts = {.count = 1};
    HbCell periods[2];
    const int32_t period_count = hb_wrap_periods(wrap, periods);
    for (int32_t period = 0; period < period_count; period++) {
        for (int32_t i = 0, before = shifts.count; i < before; i++) {
            shifts.items[shifts.count++] = hb_add(shifts.items[i], periods[period]);
            shifts.items[shifts.count++] = hb_subtract(shifts.items[i], periods[period]);
        }
    }
    return shifts;
}

HbCell hb_wrap_from_outside(const HbWrap *wrap, HbCell cell) {
    if (wrap->radius)
        return hb_subtract(cell, hb_disk_centre(hb_disk_holding(cell, wrap->radius), wrap->radius));
    HbOffset at = hb_to_staggered(cell, wrap->layout);
    if (wrap->cols) at.col = hb_floor_mod(at.col, wrap->cols);
    if (wrap->rows) at.row = hb_floor_mod(at.row, wrap->rows);
    return hb_from_offset(at, wrap->layout);
}

/* The copies of the shift `step` in an r layout.
 *
 * With x = 2q + r, the sideways shift in half cells, a shift takes max(|r|, (|x| + |r|) / 2) steps.
 * Wrapping the rows changes only r, and a smaller |r| is always nearer. Wrapping the columns
 * changes only x, and every x from -|r| to |r| is equally near. */
static HbCopies copies_in_rows(int64_t cols, int64_t rows, HbCell step) {
    int64_t x = 2 * step.q + step.r;
    int64_t r = step.r;
    if (rows) r = hb_floor_mod(r + rows / 2, rows) - rows / 2;
    int64_t count = 1;
    if (cols) {
        const int64_t least = hb_abs(hb_floor_mod(x + cols, 2 * cols) - cols);
        const int64_t reach = hb_max(least, hb_abs(r));
        x = hb_floor_mod(x + reach, 2 * cols) - reach;
        count += (reach - x) / (2 * cols);
    }
    return (HbCopies){.steps = hb_max(hb_abs(r), (hb_abs(x) + hb_abs(r)) / 2),
                      .spacing = {cols, 0},
                      .next = {{(x - r) / 2, r}, {(x + r) / 2, -r}},
                      .left = {count, rows && -2 * r == rows ? count : 0}};
}

static HbCell swap_axes(HbCell cell) {
    return (HbCell){cell.r, cell.q};
}

static HbCopies copies_of_shift(const HbWrap *wrap, HbCell step) {
    if (wrap->radius) {
        /* Disks do not overlap, so just one copy lies within the radius. */
        step = hb_wrap(wrap, step);
        return (HbCopies){.steps = hb_distance(step, (HbCell){0, 0}), .next = {step}, .left = {1}};
    }
    if (hb_staggers_rows(wrap->layout)) return copies_in_rows(wrap->cols, wrap->rows, step);
    /* A q layout is an r layout with the axes swapped. */
    HbCopies copies = copies_in_rows(wrap->rows, wrap->cols, swap_axes(step));
    copies.spacing = swap_axes(copies.spacing);
    copies.next[0] = swap_axes(copies.next[0]);
    copies.next[1] = swap_axes(copies.next[1]);
    return copies;
}

HbCopies hb_nearest_copies(const HbWrap *wrap, HbCell from, HbCell to) {
    HbCopies copies = copies_of_shift(wrap, hb_subtract(to, from));
    copies.next[0] = hb_add(copies.next[0], from);
    copies.next[1] = hb_add(copies.next[1], from);
    return copies;
}

bool hb_next_copy(HbCopies *copies, HbCell *copy) {
    const bool takes_second =
        !copies->left[0] || (copies->left[1] && hb_sorts_before(copies->next[1], copies->next[0]));
    const int32_t line = takes_second ? 1 : 0;
    if (!copies->left[line]) return false;
    *copy = copies->next[line];
    copies->next[line] = hb_add(*copy, copies->spacing);
    copies->left[line]--;
    return true;
}

HbCell hb_nearest_copy(const HbWrap *wrap, HbCell from, HbCell to) {
    HbCopies copies = hb_nearest_copies(wrap, from, to);
    (void)hb_next_copy(&copies, &to);
    return to;
}

int64_t hb_wrap_distance(const HbWrap *wrap, HbCell from, HbCell to) {
    return copies_of_shift(wrap, hb_subtract(to, from)).steps;
}

int32_t hb_wrap_direction_to(const HbWrap *wrap, HbCell from, HbCell to) {
    return hb_direction_to(from, hb_nearest_copy(wrap, from, to));
}
