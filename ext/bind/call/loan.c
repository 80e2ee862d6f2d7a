#include "bind/call/loan.h"

/* Takes the place of the block's header. */
struct HbLoan {
    _Alignas(8) HbLoan *next;
    HbLoan **link; /* what points here, or NULL if it is in no list */
    uint64_t number;
};

_Static_assert(sizeof(HbLoan) == HB_BLOCK_HEADER_SIZE, "a loan lies right before its bytes");

void hb_end_loan(void *bytes) {
    HbLoan *loan = hb_block_start(bytes);
    if (loan->link) {
        *loan->link = loan->next;
        if (loan->next) loan->next->link = loan->link;
    }
    sqlite3_free(loan);
}

bool hb_start_loan(HbCall *call) {
    const HbField result = call->result;
    if (!hb_has_bytes(result) || !hb_disown(&call->context, result.bytes)) return false;
    HbConnection *connection = hb_connection(call);
    HbLoan *loan = hb_block_start((void *)result.bytes);
    *loan = (HbLoan){0};
    if (result.type == HB_FIELD_BLOB && result.size >= HB_SMALLEST_NUMBERED_LOAN) {
        *loan = (HbLoan){connection->loans, &connection->loans, ++connection->loan_count};
        if (loan->next) loan->next->link = &loan->next;
        connection->loans = loan;
    }
    return true;
}

void hb_lend_result(sqlite3_context *sql, HbCall *call) {
    const HbField result = call->result;
    if (!hb_start_loan(call))
        hb_result_field(sql, &result);
    else if (result.type == HB_FIELD_TEXT)
        sqlite3_result_text64(sql, result.bytes, result.size, hb_end_loan, SQLITE_UTF8);
    else
        sqlite3_result_blob64(sql, result.bytes, result.size, hb_end_loan);
}

uint64_t hb_find_loan(const HbConnection *connection, const char *bytes) {
    for (const HbLoan *loan = connection->loans; loan; loan = loan->next)
        if ((const char *)(loan + 1) == bytes) return loan->number;
    return 0;
}

void hb_forget_loans(HbConnection *connection) {
    for (HbLoan *loan = connection->loans; loan; loan = loan->next)
        loan->link = NULL;
}
