/* Results that SQLite holds without a copy, until it gives them back.
 *
 * An address alone says nothing about a BLOB, since different ones arrive at the same address. But
 * while one of hexboard's own results is on loan, its bytes cannot change. So each large one gets a
 * number, and an argument with the same number as before need not be compared. */
#ifndef HB_BIND_LOAN_H
#define HB_BIND_LOAN_H

#include "bind/call/connection.h"

/* Sets the result of a scalar or an aggregate, lending its bytes if they are a block of the call.
 */
void hb_lend_result(sqlite3_context *sql, HbCall *call);

/* Takes the result's bytes from the call until hb_end_loan. False if they are not a block of it. */
bool hb_start_loan(HbCall *call);
void hb_end_loan(void *bytes);

enum {
    HB_SMALLEST_NUMBERED_LOAN = 1024
};

uint64_t hb_find_loan(const HbConnection *connection, const char *bytes);

/* The number of the loan that has just these bytes, or 0. */
static inline uint64_t hb_loan_number(const HbConnection *connection, HbField field) {
    return field.size < HB_SMALLEST_NUMBERED_LOAN ? 0 : hb_find_loan(connection, field.bytes);
}

/* Before the connection is freed. */
void hb_forget_loans(HbConnection *connection);

#endif
