/* The 'check' command's reading of NAME_chunks. */
#ifndef HB_HEXTABLE_CHECK_H
#define HB_HEXTABLE_CHECK_H

#include "hextable/store.h"

/* An error unless every record is sound and they all agree. No edits may be waiting. */
HbStatus hb_check_records(HbStore *store, HbContext *scratch);

#endif
