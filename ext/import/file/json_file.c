#include "import/file/json_file.h"

#include "bind/json/json_fault.h"

#include <inttypes.h>

/* Replaces the message for `status`, if the scan finds a fault too. */
static HbStatus explain_json_failure(const HbMapFile *file, HbStatus status) {
    HbJsonFault fault;
    HB_TRY(hb_find_json_fault(file->context, file->start, file->end, &fault));
    if (!fault.at) return status;
    HbPosition position;
    HB_TRY(hb_find_position(file, fault.at, &position));
    const HbField rest = hb_trimmed(hb_text_field(fault.at, (size_t)(file->end - fault.at)));
    if (fault.too_deep)
        return HB_FAIL_LIMIT(file->context,
                             "the nesting at line %" PRId64 " passes the limit of %d levels",
                             position.line, HB_JSON_MAX_DEPTH);
    if (rest.size == 0)
        return HB_FAIL(file->context,
                       "%s is cut short: its JSON stops unfinished at line %" PRId64
                       ", column %" PRId64,
                       file->name, position.line, position.column);
    return HB_FAIL(file->context,
                   "%s is malformed JSON at line %" PRId64 ", column %" PRId64 ": unexpected %s",
                   file->name, position.line, position.column, hb_quoted_line(rest).text);
}

HbStatus hb_walk_json_file(HbCall *call, const HbMapFile *file, HbJsonVisit visit, void *state) {
    HB_TRY(hb_require_utf8(file));
    HbJsonWalk walk;
    HB_TRY(hb_json_open(call, file->name, file->start, (size_t)(file->end - file->start), &walk));
    for (;;) {
        HbJsonNode node;
        const HbStatus status = hb_json_next(&walk, &node);
        if (status == HB_DONE) return HB_OK;
        if (status == HB_INVALID || status == HB_LIMIT) return explain_json_failure(file, status);
        HB_TRY(status);
        HB_TRY(visit(state, &node));
    }
}
