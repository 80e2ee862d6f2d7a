#include "core/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

HbStatus hb_append(HbContext *context, HbBuffer *buffer, const void *bytes, size_t size) {
    if (size == 0) return HB_OK;
    HB_TRY(HB_RESERVE(context, *buffer, (uint64_t)buffer->count + size));
    memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
    return HB_OK;
}

HbStatus hb_append_text(HbContext *context, HbBuffer *buffer, const char *text) {
    return hb_append(context, buffer, text, strlen(text));
}

HbStatus hb_append_format(HbContext *context, HbBuffer *buffer, const char *format, ...) {
    size_t size = 0;
    do {
        HB_TRY(HB_RESERVE(context, *buffer, (uint64_t)buffer->count + size + 1));
        va_list arguments;
        va_start(arguments, format);
        size = (size_t)vsnprintf(buffer->items + buffer->count, buffer->capacity - buffer->count,
                                 format, arguments);
        va_end(arguments);
    } while (size >= buffer->capacity - buffer->count);
    buffer->count += size;
    return HB_OK;
}
