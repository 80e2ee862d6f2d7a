/* From a table's name, as a function is given it, to the hextable behind it. */
#ifndef HB_HEXTABLE_LOOKUP_H
#define HB_HEXTABLE_LOOKUP_H

#include "bind/tables/table_name.h"
#include "hextable/store.h"

/* A quick test that spares other tables a statement. It may miss a hextable that another
 * connection has just made. */
HbStatus hb_may_be_hextable(HbCall *call, const HbTableName *name, bool *may_be);

/* Finds the store by selecting q, r and `column` (any name, or NULL) from the table, so that the
 * name resolves, and an authorizer is asked, just as for any other. The statement is left on its
 * row, which keeps the store connected and its snapshot open until the call ends.
 *
 * `*store` is NULL if it is some other table, or if those columns cannot all be read. */
HbStatus hb_look_up_store(HbCall *call, const HbTableName *name, const char *column,
                          HbStore **store);

/* Makes a failure of the store's a failure of the call's. */
HbStatus hb_store_status(HbCall *call, const HbStore *store, HbStatus status);

#endif
