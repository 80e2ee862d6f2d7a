/* Reading a packed value in order: by strip, by item or by run.
 *
 *     while (hb_next_item(&items, &item)) { ... }
 *     HB_TRY(items.strips.status);
 *
 * Readers report their own work to hb_tick, and refuse a value with more cells than the limit. */
#ifndef HB_CORE_READER_H
#define HB_CORE_READER_H

#include "core/packed/packed.h"

typedef struct HbReader {
    HbStatus status; /* why the last `next` gave false: HB_OK at the end, else the failure */
    HbContext *context;
    HbPacked packed;
    const uint8_t *at, *block_start, *block_end;
    uint32_t next_block;
    uint64_t key, key_limit; /* of the last strip, and of the next block */
    uint64_t full_strips;    /* left in the current run of full strips */
    int64_t unread;          /* members that the header promises and no strip has given yet */
    bool has_skipped;        /* so `unread` need not come down to 0 */
} HbReader;

HbReader hb_reader(HbContext *context, const HbPacked *packed);

/* Strips come by q, then r, then dir, and are never empty. */
bool hb_next_strip(HbReader *reader, HbStrip *strip);

/* Passes over strips whose keys are below `key`, as many as it can without decoding them. The
 * reader has given a strip, with a lower key. cursor.h is the handier form. */
void hb_skip_towards(HbReader *reader, uint64_t key);

/* Where a search of a packed value left off, in a block that it has checked. Zeroed at first. */
typedef struct HbBookmark {
    const uint8_t *at, *block_start, *block_end;
    uint32_t block;
    uint64_t key; /* of the entry before `at` */
} HbBookmark;

/* The strips of every dir at (q, r), where `r` is a strip's start, read in place from one or two
 * blocks. Fills hb_kind_dirs() strips; one that is absent has no bits. */
HbStatus hb_find_strips(HbContext *context, const HbPacked *packed, HbBookmark *mark, int32_t q,
                        int32_t r, HbStrip *strips);

typedef struct HbItem {
    HbCell cell;
    int32_t dir;
    double value; /* a map's value, an edge's material or an exit's cost */
} HbItem;

typedef struct HbItemReader {
    HbReader strips;
    HbStrip group[HB_DIRS], ahead; /* the strips of each dir at one (q, r), and the one after */
    int32_t group_size, next_in_group;
    bool has_ahead;
    uint64_t rows_left; /* in the group */
} HbItemReader;

HbItemReader hb_item_reader(HbContext *context, const HbPacked *packed);

/* Items come sorted. */
bool hb_next_item(HbItemReader *reader, HbItem *item);

/* Rows `first` to `last` of one column. */
typedef struct HbRowSpan {
    int32_t first, last;
} HbRowSpan;

/* Cells (q, first) to (q, last). */
typedef struct HbRun {
    int32_t q, first, last;
} HbRun;

typedef HB_ARRAY(HbRun) HbRuns;

typedef struct HbRunReader {
    HbReader strips;
    HbStrip strip;
} HbRunReader;

HbRunReader hb_run_reader(HbContext *context, const HbPacked *set);

/* The runs of a set or a map come sorted, each as long as it can be. */
bool hb_next_run(HbRunReader *reader, HbRun *run);

/* All of them at once. */
HbStatus hb_read_runs(HbContext *context, const HbPacked *set, HbRuns *runs);

#endif
