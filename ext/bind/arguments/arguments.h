/* Reads a call's arguments as its row of the function table describes them, and runs it. */
#ifndef HB_BIND_ARGUMENTS_H
#define HB_BIND_ARGUMENTS_H

#include "bind/call/connection.h"
#include "bind/call/value.h"

/* Runs the function, given that the arguments before `first` are read. */
HbStatus hb_run_from_argument(HbCall *call, int32_t first);

/* `values` has `count` entries. The function does not run if a required one is NULL. */
static inline HbStatus hb_run(HbCall *call, int32_t count, sqlite3_value **values) {
    const HbFunction *function = call->function;
    const int32_t param_count = call->links->binding->param_count;
    call->argument_count = count;
    call->links->values = values;
    int32_t read = 0;
    if (count == param_count) {
        while (read < count && values[read] &&
               hb_read_plain_number(&function->params[read], values[read], &call->args[read]))
            read++;
    }
    const HbStatus status = read == count && count == param_count
                                ? function->run(call)
                                : hb_run_from_argument(call, read);
    hb_end_callback(call);
    return status;
}

#endif
