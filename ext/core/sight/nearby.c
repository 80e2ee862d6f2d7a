#include "core/sight/nearby.h"

#include "core/packed/builder.h"
#include "core/shapes/disk.h"

/* A table is taken to hold a disk of radius about 300. */
enum {
    GUESSED_TABLE_SIZE = 250000
};

int64_t hb_source_size(const HbSource *source) {
    if (!source) return 0;
    return source->read_window ? GUESSED_TABLE_SIZE : source->packed.count;
}

HbStatus hb_read_box(HbSource *source, HbCell low, HbCell high, HbPacked *packed) {
    *packed = source->packed;
    return source->read_window ? source->read_box(source, low, high, packed) : HB_OK;
}

static HbStatus copy_column(HbView *view, HbBuilder *builder, int64_t q, int64_t first,
                            int64_t last) {
    const HbKind kind = view->source->packed.kind;
    for (int64_t r = hb_strip_start(first); r <= last; r += HB_STRIP_CELLS) {
        HB_TRY(hb_tick(view->context, HB_STRIP_CELLS));
        const HbStrip *strips = NULL;
        HB_TRY(hb_view_window(view, (HbCell){q, r}, &strips));
        const uint64_t wanted = hb_strip_rows(r, first, last);
        for (int32_t dir = 0; dir < hb_kind_dirs(kind); dir++)
            HB_TRY(hb_add_strip(builder, &strips[dir], wanted));
    }
    return HB_OK;
}

static HbStatus copy_wrapped_column(HbView *view, const HbWrap *wrap, HbBuilder *builder, int64_t q,
                                    int64_t first, int64_t last) {
    for (int64_t r = first; r <= last; r++) {
        const HbCell cell = hb_wrap(wrap, (HbCell){q, r});
        HB_TRY(hb_tick(view->context, 1));
        if (!hb_in_range(cell)) continue;
        for (int32_t dir = 0; dir < hb_kind_dirs(view->source->packed.kind); dir++) {
            bool found = false;
            double value = 0;
            HB_TRY(hb_wrapped_get(view, wrap, cell, dir, &found, &value));
            if (found) HB_TRY(hb_add_item(builder, cell, dir, value));
        }
    }
    return HB_OK;
}

static HbStatus copy_disk(HbView *view, const HbWrap *wrap, HbCell centre, int64_t radius,
                          HbPacked *packed) {
    HbBuilder builder;
    hb_builder_start(&builder, view->context, view->source->packed.kind);
    for (int64_t dq = -radius; dq <= radius; dq++) {
        const int64_t q = centre.q + dq, first = centre.r + hb_disk_first(radius, dq),
                      last = centre.r + hb_disk_last(radius, dq);
        HB_TRY(wrap ? copy_wrapped_column(view, wrap, &builder, q, first, last)
                    : copy_column(view, &builder, q, first, last));
    }
    return hb_builder_finish(&builder, packed);
}

HbStatus hb_read_around(HbView *view, const HbWrap *wrap, HbCell centre, int64_t radius,
                        HbPacked *packed) {
    *packed = (HbPacked){.count = 0};
    if (!view->source) return HB_OK;
    if (3 * radius * (radius + 1) < hb_source_size(view->source))
        return copy_disk(view, wrap, centre, radius, packed);
    /* Past a seam the disk comes back somewhere else, so the box is the whole range. */
    if (wrap) radius = HB_FARTHEST;
    const HbCell reach = {radius, radius};
    return hb_read_box(view->source, hb_subtract(centre, reach), hb_add(centre, reach), packed);
}

HbCopyReader hb_copy_reader(const HbScene *scene, const HbPacked *packed, HbCell centre,
                            int64_t radius) {
    return (HbCopyReader){hb_item_reader(scene->context, packed),
                          scene->wraps ? &scene->wrap : NULL, centre, .radius = radius};
}

bool hb_next_item_copy(HbCopyReader *reader, HbItem *item) {
    HbReader *strips = &reader->items.strips;
    const HbWrap *wrap = reader->wrap;
    if (!wrap) {
        while (hb_next_item(&reader->items, item))
            if (hb_distance(reader->centre, item->cell) <= reader->radius) return true;
        return false;
    }
    HbItem *next = &reader->item;
    while (reader->copies.steps > reader->radius || !hb_next_copy(&reader->copies, &next->cell)) {
        if (!hb_next_item(&reader->items, next)) return false;
        if (hb_in_world(wrap, next->cell) ||
            (strips->packed.kind == HB_EDGES &&
             hb_in_world(wrap, hb_neighbour(next->cell, next->dir))))
            reader->copies = hb_nearest_copies(wrap, reader->centre, next->cell);
    }
    *item = *next;
    strips->status = hb_check_cells(strips->context, ++reader->copy_count);
    if (strips->status == HB_OK) strips->status = hb_tick(strips->context, 2);
    return strips->status == HB_OK;
}
