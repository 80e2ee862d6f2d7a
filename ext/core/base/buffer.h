/* Growing text or bytes. */
#ifndef HB_CORE_BUFFER_H
#define HB_CORE_BUFFER_H

#include "core/base/context.h"

/* Empty when zeroed. Not NUL-terminated. */
typedef HB_ARRAY(char) HbBuffer;

HbStatus hb_append(HbContext *context, HbBuffer *buffer, const void *bytes, size_t size);
HbStatus hb_append_text(HbContext *context, HbBuffer *buffer, const char *text);

/* Print a double with hb_real_text, since %f and %g follow the locale. */
HbStatus hb_append_format(HbContext *context, HbBuffer *buffer, const char *format, ...)
    HB_PRINTF(3, 4);

#endif
