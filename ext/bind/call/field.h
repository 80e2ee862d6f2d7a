/* Fields to and from SQLite's values. */
#ifndef HB_BIND_FIELD_H
#define HB_BIND_FIELD_H

#include "bind/call/call.h"

#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3

HbStatus hb_value_bytes_field(sqlite3_value *value, bool is_text, HbField *field);

/* Of a value that SQLite passed to a callback. The field's bytes last as long as the value does. */
static inline HbStatus hb_value_field(sqlite3_value *value, HbField *field) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER)
        *field = hb_integer_field(sqlite3_value_int64(value));
    else if (type == SQLITE_NULL)
        *field = hb_null_field();
    else if (type == SQLITE_FLOAT)
        *field = hb_real_field(sqlite3_value_double(value));
    else
        return hb_value_bytes_field(value, type == SQLITE_TEXT, field);
    return HB_OK;
}

/* Of a column of the statement's current row. The field's bytes last until the next step. */
HbStatus hb_column_field(sqlite3_stmt *statement, int column, HbField *field);

/* Gives a field bytes of its own, in the context. */
HbStatus hb_copy_field(HbContext *context, HbField *field);

/* Gives SQLite a copy of the field. */
void hb_result_field(sqlite3_context *sql, const HbField *field);

#endif
