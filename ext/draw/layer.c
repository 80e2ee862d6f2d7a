#include "draw/layer.h"

#include "core/base/stored.h"

#include <math.h>

enum {
    LAYER_HEADER_SIZE = HB_PREFIX_SIZE + 1,
    LAYER_CHECKSUM_SIZE = 4,
    LAYER_STYLED = 0x80,
    MARK_HEADER_SIZE = 10,
    MARK_IS_NUMBER = 1,
    MARK_HAS_FIGURE = 2
};

static uint8_t *put_mark_text(uint8_t *at, HbText text) {
    at = hb_store(at, text.size, 4);
    if (text.size) memcpy(at, text.bytes, text.size);
    return at + text.size;
}

static HbStatus append_mark(HbContext *context, HbBuffer *buffer, const HbMark *mark) {
    const uint64_t value_size = mark->is_number ? 8 : 4 + (uint64_t)mark->text.size;
    const uint64_t figure_size = mark->figure.size ? 12 + (uint64_t)mark->figure.size : 0;
    const uint64_t size = MARK_HEADER_SIZE + value_size + 4 + mark->label.size + figure_size;
    HB_TRY(HB_RESERVE(context, *buffer, buffer->count + size));
    uint8_t *at = (uint8_t *)buffer->items + buffer->count;
    at = hb_store(at, (uint64_t)mark->cell.q, 4);
    at = hb_store(at, (uint64_t)mark->cell.r, 4);
    *at++ = (uint8_t)mark->dir;
    *at++ = (uint8_t)((mark->is_number ? MARK_IS_NUMBER : 0) | (figure_size ? MARK_HAS_FIGURE : 0));
    at = mark->is_number ? hb_store(at, hb_double_bits(mark->number), 8)
                         : put_mark_text(at, mark->text);
    at = put_mark_text(at, mark->label);
    if (figure_size) put_mark_text(hb_store(at, hb_double_bits(mark->width), 8), mark->figure);
    buffer->count += (size_t)size;
    return HB_OK;
}

/* NULL if there are too few. */
static const uint8_t *take_mark_bytes(HbText *marks, size_t size) {
    if (size > marks->size) return NULL;
    const uint8_t *bytes = (const uint8_t *)marks->bytes;
    *marks = hb_text_after(*marks, size);
    return bytes;
}

static bool take_mark_text(HbText *marks, HbText *text) {
    const uint8_t *size = take_mark_bytes(marks, 4);
    if (!size) return false;
    *text = (HbText){marks->bytes, hb_load_u32(size)};
    return take_mark_bytes(marks, text->size) != NULL;
}

static bool take_mark_number(HbText *marks, double *number) {
    const uint8_t *bytes = take_mark_bytes(marks, 8);
    if (bytes) *number = hb_bits_double(hb_load_u64(bytes));
    return bytes != NULL;
}

bool hb_take_mark(HbText *marks, HbMark *mark) {
    const uint8_t *header = take_mark_bytes(marks, MARK_HEADER_SIZE);
    if (!header || header[9] > (MARK_IS_NUMBER | MARK_HAS_FIGURE)) return false;
    *mark = (HbMark){.cell = {(int32_t)hb_load_u32(header), (int32_t)hb_load_u32(header + 4)},
                     .dir = header[8],
                     .is_number = header[9] & MARK_IS_NUMBER};
    const bool has_value = mark->is_number ? take_mark_number(marks, &mark->number)
                                           : take_mark_text(marks, &mark->text);
    if (!has_value || !take_mark_text(marks, &mark->label)) return false;
    return !(header[9] & MARK_HAS_FIGURE) ||
           (take_mark_number(marks, &mark->width) && take_mark_text(marks, &mark->figure));
}

HbAxial hb_mark_node(const HbMark *mark, size_t index) {
    HbText rest = hb_text_after(mark->figure, index * HB_NODE_SIZE);
    HbNode node = {0};
    (void)hb_take_node(&rest, &node);
    return node.at;
}

HbStatus hb_layer_add(HbContext *context, HbLayerRows *rows, HbMark mark) {
    const HbEdge edge = hb_edge(mark.cell, mark.dir);
    HB_TRY(hb_check_cell(context, edge.cell));
    mark.cell = edge.cell;
    mark.dir = edge.dir;
    HB_TRY(hb_latest_put(context, &rows->order, hb_mark_id(edge), rows->marks.count));
    return append_mark(context, &rows->marks, &mark);
}

HbStatus hb_layer_add_in_order(HbContext *context, HbLayerRows *rows, HbMark mark, int64_t step) {
    HB_TRY(hb_check_cells(context, (int64_t)rows->order.pairs.count + 1));
    HB_PUSH(context, rows->order.pairs, (HbPair){hb_sort_key(step), rows->marks.count});
    return append_mark(context, &rows->marks, &mark);
}

/* In pieces, so that it can be interrupted. */
static HbStatus sum_layer(HbContext *context, HbText bytes, uint32_t *sum) {
    *sum = 0;
    while (bytes.size) {
        const size_t size = bytes.size < 65536 ? bytes.size : 65536;
        HB_TRY(hb_tick(context, (int64_t)size / 16));
        *sum = hb_checksum(*sum, take_mark_bytes(&bytes, size), size);
    }
    return HB_OK;
}

static HbStatus start_layer(HbContext *context, HbLayerKind kind, HbText style, HbBuffer *bytes) {
    HB_TRY(HB_RESERVE(context, *bytes, LAYER_HEADER_SIZE + 4 + (uint64_t)style.size));
    uint8_t *start = (uint8_t *)bytes->items;
    uint8_t *at = hb_write_prefix(start, HB_STORED_LAYER);
    *at++ = (uint8_t)(style.size ? kind | LAYER_STYLED : kind);
    if (style.size) at = put_mark_text(at, style);
    bytes->count = (size_t)(at - start);
    return HB_OK;
}

HbStatus hb_layer_finish(HbContext *context, HbLayerRows *rows, HbLayerKind kind, HbBuffer *bytes) {
    const HbPairs *order = &rows->order.pairs;
    HB_TRY(kind >= HB_LAYER_PATH ? hb_sort_pairs(context, order->items, order->count)
                                 : hb_latest_settle(context, &rows->order));
    HB_TRY(start_layer(context, kind, (HbText){rows->style_json.items, rows->style_json.count},
                       bytes));
    const HbText marks = {rows->marks.items, rows->marks.count};
    for (size_t i = 0; i < order->count; i++) {
        const HbText start = hb_text_after(marks, (size_t)order->items[i].value);
        HbText end = start;
        HbMark mark;
        (void)hb_take_mark(&end, &mark);
        HB_TRY(hb_tick(context, (int64_t)(start.size - end.size) / 16));
        HB_TRY(hb_append(context, bytes, start.bytes, start.size - end.size));
    }
    uint32_t sum = 0;
    HB_TRY(sum_layer(context, (HbText){bytes->items, bytes->count}, &sum));
    uint8_t checksum[LAYER_CHECKSUM_SIZE];
    hb_store(checksum, sum, sizeof checksum);
    return hb_append(context, bytes, checksum, sizeof checksum);
}

static HbStatus fail_damaged_layer(HbContext *context, const char *reason) {
    return HB_FAIL(context, "the layer is damaged: %s", reason);
}

static HbStatus check_mark_figure(HbContext *context, HbLayerKind kind, const HbMark *mark) {
    HbText rest = mark->figure;
    HbNode node;
    size_t count = 0;
    for (; hb_take_node(&rest, &node); count++)
        HB_TRY(hb_tick(context, 1));
    const size_t wanted = kind == HB_LAYER_LINES ? 2 : kind == HB_LAYER_MARKERS;
    if (!rest.size && mark->width <= HB_MOST_PIXELS && (count == wanted || kind == HB_LAYER_SHAPES))
        return HB_OK;
    return fail_damaged_layer(context, "one of its rows cannot be read");
}

static HbStatus count_marks(HbContext *context, HbLayer *layer) {
    for (HbText rest = layer->marks; rest.size; layer->count++) {
        HbMark mark;
        if (!hb_take_mark(&rest, &mark) || !hb_in_range(mark.cell) || !isfinite(mark.number) ||
            mark.dir >= (layer->kind == HB_LAYER_EDGES ? 3 : 1))
            return fail_damaged_layer(context, "one of its rows cannot be read");
        HB_TRY(check_mark_figure(context, layer->kind, &mark));
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_layer_open(HbContext *context, HbText bytes, HbLayer *layer) {
    const uint8_t *start = (const uint8_t *)bytes.bytes;
    HB_TRY(hb_check_prefix(context, HB_STORED_LAYER, start, bytes.size));
    if (bytes.size < LAYER_HEADER_SIZE + LAYER_CHECKSUM_SIZE)
        return fail_damaged_layer(context, "it is cut short");
    const int32_t kind = start[HB_PREFIX_SIZE] & ~LAYER_STYLED;
    if (kind > HB_LAYER_SHAPES) return fail_damaged_layer(context, "its kind is unknown");
    bytes.size -= LAYER_CHECKSUM_SIZE;
    *layer = (HbLayer){.kind = (HbLayerKind)kind,
                       .marks = hb_text_after(bytes, LAYER_HEADER_SIZE),
                       .style = hb_plain_style()};
    if (start[HB_PREFIX_SIZE] & LAYER_STYLED && !take_mark_text(&layer->marks, &layer->style_json))
        return fail_damaged_layer(context, "it is cut short");
    HB_TRY(count_marks(context, layer));
    uint32_t sum = 0;
    HB_TRY(sum_layer(context, bytes, &sum));
    return sum == hb_load_u32(start + bytes.size)
               ? HB_OK
               : fail_damaged_layer(context, "its checksum is wrong");
}
