/* Keeps changes() as the user's last statement left it, although a hextable runs statements of its
 * own, at moments when an ordinary table runs none.
 *
 * SQLite has no call that sets the count. So it is put back by a statement that changes that many
 * rows: the head, written over itself. That takes time in proportion to the count, and is left out
 * where no SQL could tell. */
#ifndef HB_HEXTABLE_CHANGES_H
#define HB_HEXTABLE_CHANGES_H

#include "hextable/shadow.h"

enum {
    HB_CHEAP_CHANGES = 64 /* so many are put back in about the time that a chunk is written */
};

/* When the shadow tables were written. */
typedef enum HbMoment {
    HB_BEFORE_STATEMENT, /* or in one that sets no count, such as SAVEPOINT or ALTER TABLE */
    HB_DURING_STATEMENT, /* which may be many times */
    HB_AFTER_STATEMENT   /* at a release or a commit */
} HbMoment;

/* Makes sqlite3_changes64 give `count` again. */
HbStatus hb_restore_changes(HbShadow *shadow, int64_t count, HbMoment moment);

#endif
