/* The columns in `CREATE VIRTUAL TABLE world USING hextable(cost, height REAL, owner INT)`. */
#ifndef HB_HEXTABLE_DECLARATION_H
#define HB_HEXTABLE_DECLARATION_H

#include "bind/call/sql.h"

enum {
    HB_MOST_DECLARED = 64,
    HB_NOT_DECLARED = -1
};

/* SQLite's numbers for the columns. The declared ones follow, and then the hidden one. */
enum {
    HB_Q_COLUMN,
    HB_R_COLUMN,
    HB_FIRST_DECLARED_COLUMN
};

typedef struct HbDeclaration {
    int32_t count;
    HbParam *columns;   /* what each accepts, from index 0 for layer 1 */
    int32_t cost_layer; /* or HB_NOT_DECLARED */
    const char *sql;    /* for sqlite3_declare_vtab */
} HbDeclaration;

/* Each argument is a name and an optional type. The result's memory is the context's. */
HbStatus hb_read_declaration(HbContext *context, const char *table, int32_t count,
                             const char *const *arguments, HbDeclaration *declaration);

/* From 1, or HB_NOT_DECLARED. Letter case is ignored. */
int32_t hb_declared_layer(const HbDeclaration *declaration, const char *name);

/* An error if the hidden column, which has the table's name, would clash with another. */
HbStatus hb_check_table_name(HbContext *context, const HbDeclaration *declaration,
                             const char *table);

#endif
