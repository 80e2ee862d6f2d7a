/* What the commands 'check' and 'rebuild' do with NAME_chunks. */
#ifndef HB_HEXTABLE_CHECK_H
#define HB_HEXTABLE_CHECK_H

#include "hextable/store.h"

/* An error unless every record is sound and they all agree. No edits may be waiting. */
HbStatus hb_check_records(HbStore *store, HbContext *scratch);

/* Works out the links, the head and the tallies anew, from the chunks. An error if one of those is
 * itself unsound. */
HbStatus hb_rebuild_records(HbStore *store, HbContext *scratch);

#endif
