/* The extension itself: its version and its help. */
#include "bind/register.h"
#include "functions/table.h"

static HbStatus run_hex_version(HbCall *call) {
    return hb_return(call, hb_string_field(HEXBOARD_VERSION));
}

/* The map readers have a table of their own, if they are loaded. */
static HbStatus add_import_help(HbCall *call) {
    sqlite3_stmt *help = NULL;
    HbStatus status = hb_sql_prepare(
        call, "SELECT name, arguments, result, description FROM hexboard_import_functions", &help);
    if (status == HB_HOST_ERROR) return HB_OK;
    while (status == HB_OK && (status = hb_sql_step(call, help)) == HB_OK) {
        HbField row[4];
        for (int i = 0; i < 4; i++) {
            HB_TRY(hb_column_field(help, i, &row[i]));
            HB_TRY(hb_copy_field(&call->context, &row[i]));
        }
        HB_TRY(hb_add_row(call, row));
    }
    return status == HB_DONE ? HB_OK : status;
}

static HbStatus run_hex_functions(HbCall *call) {
    HB_TRY(hb_add_help_rows(call));
    return add_import_help(call);
}

static const HbFunction about_functions[] = {
    {.name = "hex_version",
     .result = HB_RESULT_TEXT,
     .help = "The version of hexboard.",
     .run = run_hex_version},
    {.name = "hex_functions",
     .result = HB_RESULT_ROWS,
     .columns = {"name TEXT", "arguments TEXT", "result TEXT", "description TEXT"},
     .help = "This list.",
     .run = run_hex_functions},
};

const HbSection hb_about_section = HB_SECTION(about_functions);
