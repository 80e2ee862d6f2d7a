#include "hextable/declaration.h"

#include "core/base/short_text.h"
#include "core/packed/format.h"

static HbShortText shown_name(const char *name) {
    return hb_quoted(name, strlen(name));
}

static bool is_built_in_column(const char *name) {
    static const char *const names[] = {"q", "r", "rowid", "oid", "_rowid_"};
    for (size_t i = 0; i < HB_COUNT_OF(names); i++)
        if (sqlite3_stricmp(name, names[i]) == 0) return true;
    return false;
}

static bool is_name_byte(unsigned char byte, bool is_first) {
    const bool is_letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    return is_letter || byte == '_' || byte >= 0x80 ||
           (!is_first && (byte == '$' || (byte >= '0' && byte <= '9')));
}

/* Copies the bare or quoted name that the text starts with, and returns what follows it. */
static const char *copy_column_name(const char *text, char *name) {
    if (!*text || !strchr("\"'`[", *text)) {
        for (const char *start = text; is_name_byte((unsigned char)*text, text == start);)
            *name++ = *text++;
        return text;
    }
    const char closer = (char)(*text == '[' ? ']' : *text);
    for (text++; *text; *name++ = *text++)
        if (*text == closer && *++text != closer) break;
    return text;
}

static HbStatus read_declared_column(HbContext *context, const char *argument, HbParam *column) {
    char *name = NULL;
    HB_TRY(HB_NEW(context, name, strlen(argument) + 1));
    const char *type = copy_column_name(argument, name);
    type += strspn(type, " \t\n\f\r");
    const bool is_whole =
        sqlite3_stricmp(type, "INT") == 0 || sqlite3_stricmp(type, "INTEGER") == 0;
    if (!*name || (*type && !is_whole && sqlite3_stricmp(type, "REAL") != 0))
        return HB_FAIL(context,
                       "a column must be a name, alone or with REAL, INT or INTEGER, got %s",
                       shown_name(argument).text);
    *column = is_whole ? (HbParam)HB_INTEGER(name, -(int64_t)HB_WHOLE_MAX, (int64_t)HB_WHOLE_MAX)
                       : (HbParam)HB_FINITE(name);
    return HB_OK;
}

static HbStatus append_column_sql(HbContext *context, HbBuffer *sql, const char *name,
                                  const char *type) {
    char *column = sqlite3_mprintf(", \"%w\" %s", name, type);
    const HbStatus status = column ? hb_append_text(context, sql, column) : HB_NOMEM;
    sqlite3_free(column);
    return status;
}

HbStatus hb_read_declaration(HbContext *context, const char *table, int32_t count,
                             const char *const *arguments, HbDeclaration *declaration) {
    if (count > HB_MOST_DECLARED)
        return HB_FAIL(context, "over the limit of %d declared columns, got %d", HB_MOST_DECLARED,
                       count);
    *declaration = (HbDeclaration){0};
    HB_TRY(HB_NEW(context, declaration->columns, (uint64_t)count));
    HbBuffer sql = {0};
    HB_TRY(hb_append_text(context, &sql, "CREATE TABLE x(q INTEGER NOT NULL, r INTEGER NOT NULL"));
    for (int32_t i = 0; i < count; i++) {
        HbParam column;
        HB_TRY(read_declared_column(context, arguments[i], &column));
        if (is_built_in_column(column.name))
            return HB_FAIL(context, "%s cannot be declared: every hextable has q, r and a rowid",
                           shown_name(column.name).text);
        if (hb_declared_layer(declaration, column.name) != HB_NOT_DECLARED)
            return HB_FAIL(context, "column %s is declared twice", shown_name(column.name).text);
        declaration->columns[declaration->count++] = column;
        HB_TRY(append_column_sql(context, &sql, column.name,
                                 column.type == HB_PARAM_INTEGER ? "INTEGER" : "REAL"));
    }
    HB_TRY(hb_check_table_name(context, declaration, table));
    HB_TRY(append_column_sql(context, &sql, table, "HIDDEN"));
    HB_TRY(hb_append(context, &sql, ")", sizeof ")"));
    declaration->sql = sql.items;
    declaration->cost_layer = hb_declared_layer(declaration, "cost");
    return HB_OK;
}

int32_t hb_declared_layer(const HbDeclaration *declaration, const char *name) {
    for (int32_t i = 0; i < declaration->count; i++)
        if (sqlite3_stricmp(declaration->columns[i].name, name) == 0) return i + 1;
    return HB_NOT_DECLARED;
}

HbStatus hb_check_table_name(HbContext *context, const HbDeclaration *declaration,
                             const char *table) {
    if (!is_built_in_column(table) && hb_declared_layer(declaration, table) == HB_NOT_DECLARED)
        return HB_OK;
    return HB_FAIL(context, "a table cannot have the name of one of its columns, got %s",
                   shown_name(table).text);
}
