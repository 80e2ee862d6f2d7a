/* Takes the rows of a named table from inside its query, as an aggregate: that is about twice as
 * fast as stepping through them. */
#ifndef HB_BIND_ROW_SINK_H
#define HB_BIND_ROW_SINK_H

#include "bind/call/connection.h"
#include "bind/call/item_row.h"

#define HB_SINK_FUNCTION "hexboard_rows"
#define HB_TEXT_FUNCTION "hexboard_text"

/* Something that a function inside a view keeps for as long as the view's rows are kept. */
typedef struct HbShelved HbShelved;
struct HbShelved {
    HbShelved *next;
    void (*release)(HbShelved *shelved);
};

void hb_clear_shelf(HbShelved **shelf);

struct HbRowSink {
    HbCall *call;
    const HbRowShape *shape;
    HbNamedTable *reader;      /* whose query this is */
    HbField table;             /* its name as given */
    HbShelved **shelf;         /* NULL if the query is not run again */
    HbRowCollector *collector; /* if set, takes the rows that are not plain, in place of `accept` */
    HbStatus (*accept)(void *target, const HbItem *item);
    void *target;
    bool only_counts; /* the rows, whatever they hold */
    bool has_one_q;   /* the statement then leaves it out */
    int32_t q;
    int64_t most_rows; /* if not 0, one more stops the statement with HB_DONE */

    int64_t rows; /* seen so far, counting those that were skipped */
    bool met_text;
    HbStatus status;
    HbRowSink *outer;
};

/* Steps a statement that calls HB_SINK_FUNCTION on the shape's columns, last first, to its one row.
 * Every statement on a view goes through here, so that one that names itself is caught. */
HbStatus hb_fill_sink(HbRowSink *sink, sqlite3_stmt *statement);

void hb_sink_step(sqlite3_context *sql, int count, sqlite3_value **values);
void hb_sink_final(sqlite3_context *sql);

/* HB_TEXT_FUNCTION(value) says whether it is text or a BLOB, and notes that in the sink. Used as a
 * condition, it runs inside each SELECT of a UNION view and sees the value as it is stored. Outside
 * the view, SQLite may already have turned '1' into 1, to suit the first SELECT's column. */
void hb_note_text(sqlite3_context *sql, int count, sqlite3_value **values);

#endif
