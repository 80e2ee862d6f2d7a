/* Reading and writing UTF-8. */
#ifndef HB_CORE_UTF8_H
#define HB_CORE_UTF8_H

#include "core/base/buffer.h"

/* The length of the well-formed character at the start of `size` bytes (1 or more), or 0 if there
 * is none. */
size_t hb_utf8_decode(const char *text, size_t size, uint32_t *code_point);

/* C0, DEL or C1: what a terminal may take for a command. */
static inline bool hb_is_control_character(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

/* Puts a "?" for each byte of a control character or of malformed UTF-8, so that a message that
 * holds users' text can neither steer a terminal nor fail to decode. */
void hb_make_printable(char *text);

/* 3 if the text starts with a byte-order mark, else 0. */
size_t hb_bom_size(const char *text, size_t size);

HbStatus hb_append_character(HbContext *context, HbBuffer *buffer, uint32_t character);

#endif
