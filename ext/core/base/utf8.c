#include "core/base/utf8.h"

#include <string.h>

size_t hb_utf8_decode(const char *text, size_t size, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)text[0];
    const size_t length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (length > size || (lead & 0xc0) == 0x80 || lead >= 0xf8) return 0;
    uint32_t code = length == 1 ? lead : lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    if (code < smallest[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return 0;
    *code_point = code;
    return length;
}

void hb_make_printable(char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        const size_t length = hb_utf8_decode(text, (size_t)(end - text), &code);
        if (length == 0 || hb_is_control_character(code))
            *text++ = '?';
        else
            text += length;
    }
}

size_t hb_bom_size(const char *text, size_t size) {
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

HbStatus hb_append_character(HbContext *context, HbBuffer *buffer, uint32_t character) {
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t size = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    uint8_t bytes[4];
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
    bytes[0] = (uint8_t)(leads[size] | character);
    return hb_append(context, buffer, bytes, size);
}
