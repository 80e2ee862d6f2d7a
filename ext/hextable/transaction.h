/* When edits are written and when they are dropped, so that a hextable follows transactions. */
#ifndef HB_HEXTABLE_TRANSACTION_H
#define HB_HEXTABLE_TRANSACTION_H

#include "hextable/changes.h"
#include "hextable/store.h"

/* Runs a job that writes to the shadow tables, with memory that is freed after it. If it fails
 * part way, the store is spoilt. */
typedef HbStatus (*HbStoreJob)(HbStore *store, HbContext *scratch);
HbStatus hb_run_store_job(HbStore *store, HbStoreJob job, HbMoment moment);

/* Writes any edits. */
HbStatus hb_flush_store(HbStore *store, HbMoment moment);

/* The same, and any repair of the index that was put off. */
HbStatus hb_store_everything(HbStore *store, HbMoment moment);

/* Around each change of a row. */
HbStatus hb_before_row_change(HbStore *store);
HbStatus hb_after_row_change(HbStore *store);

/* SQLite's callbacks. The outermost savepoint is level 0, and the transaction itself is -1. */
HbStatus hb_open_savepoint(HbStore *store, int32_t level);
HbStatus hb_release_savepoint(HbStore *store, int32_t level);
void hb_roll_back_to(HbStore *store, int32_t level);
void hb_end_transaction(HbStore *store);

#endif
