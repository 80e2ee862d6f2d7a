/* The few rows of a table that a small reach can come to. */
#ifndef HB_BIND_SMALL_READ_H
#define HB_BIND_SMALL_READ_H

#include "core/packed/view.h"

/* The `read_near` of a table that is read through SQL. */
HbStatus hb_read_table_near(HbSource *source, HbNearby *nearby, HbPacked *packed, bool *served);

#endif
