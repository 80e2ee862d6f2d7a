#include "bind/call/field.h"

HbStatus hb_value_bytes_field(sqlite3_value *value, bool is_text, HbField *field) {
    if (is_text) {
        *field = hb_text_field((const char *)sqlite3_value_text(value), 0);
        field->size = (uint32_t)sqlite3_value_bytes(value);
    } else {
        *field = hb_blob_field("", (size_t)sqlite3_value_bytes(value));
        if (field->size) field->bytes = sqlite3_value_blob(value);
    }
    return field->bytes ? HB_OK : HB_NOMEM;
}

HbStatus hb_column_field(sqlite3_stmt *statement, int column, HbField *field) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        *field = hb_integer_field(sqlite3_column_int64(statement, column));
        return HB_OK;
    case SQLITE_FLOAT:
        *field = hb_real_field(sqlite3_column_double(statement, column));
        return HB_OK;
    case SQLITE_TEXT:
        *field = hb_text_field((const char *)sqlite3_column_text(statement, column), 0);
        field->size = (uint32_t)sqlite3_column_bytes(statement, column);
        break;
    case SQLITE_BLOB:
        *field = hb_blob_field("", (size_t)sqlite3_column_bytes(statement, column));
        if (field->size) field->bytes = sqlite3_column_blob(statement, column);
        break;
    default:
        *field = hb_null_field();
        return HB_OK;
    }
    return field->bytes ? HB_OK : HB_NOMEM;
}

HbStatus hb_copy_field(HbContext *context, HbField *field) {
    enum {
        PIECE = 1 << 20
    };
    if (!hb_has_bytes(*field)) return HB_OK;
    char *copy = NULL;
    HB_TRY(hb_resize(context, &copy, field->size, 1));
    for (size_t at = 0; at < field->size; at += PIECE) {
        if (at) HB_TRY(hb_tick(context, PIECE / 64));
        memcpy(copy + at, field->bytes + at, field->size - at < PIECE ? field->size - at : PIECE);
    }
    field->bytes = copy;
    return HB_OK;
}

void hb_result_field(sqlite3_context *sql, const HbField *field) {
    /* SQLite takes a null pointer for NULL, even with a size of 0. */
    const char *bytes = hb_has_bytes(*field) && field->size ? field->bytes : "";
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const sqlite3_destructor_type copy = SQLITE_TRANSIENT;
    switch (field->type) {
    case HB_FIELD_INTEGER:
        sqlite3_result_int64(sql, field->integer);
        break;
    case HB_FIELD_REAL:
        sqlite3_result_double(sql, field->real);
        break;
    case HB_FIELD_TEXT:
        sqlite3_result_text64(sql, bytes, field->size, copy, SQLITE_UTF8);
        break;
    case HB_FIELD_BLOB:
        sqlite3_result_blob64(sql, bytes, field->size, copy);
        break;
    case HB_FIELD_NULL:
        sqlite3_result_null(sql);
        break;
    }
}
