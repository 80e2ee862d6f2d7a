#include "import/tiled/tree.h"

#include <inttypes.h>
#include <stdio.h>

const HbNode *hb_member(const HbNode *object, const char *name) {
    const HbNode *found = NULL;
    for (const HbNode *node = object->first; node; node = node->next) {
        if (hb_is_xml(node) && node->type == HB_JSON_OBJECT) break;
        if (node->type != HB_JSON_NULL && hb_text_is(node->key, name)) found = node;
    }
    return found;
}

const HbNode *hb_find_element(const HbNode *node, const char *name) {
    while (node && !hb_is_element(node, name))
        node = node->next;
    return node;
}

const HbNode *hb_part(const HbNode *object, const char *name) {
    return hb_is_xml(object) ? hb_find_element(object->first, name) : hb_member(object, name);
}

static HbShortText path_step(HbField key) {
    HbShortText step;
    if (key.type == HB_FIELD_INTEGER) {
        (void)snprintf(step.text, sizeof step.text, "[%" PRId64 "]", key.integer);
    } else {
        step = hb_quoted(key.bytes, key.size);
        step.text[0] = '.';
        *strrchr(step.text, '\'') = '\0';
    }
    return step;
}

HbShortText hb_node_position(const HbNode *node) {
    HbShortText position = {"the top level"};
    if (hb_is_xml(node))
        (void)snprintf(position.text, sizeof position.text, "line %" PRIu32, node->line);
    if (hb_is_xml(node) || !node->parent) return position;
    /* The path is built backward, so that a long one loses its start. */
    char *start = position.text + sizeof position.text - 1;
    for (; node->parent; node = node->parent) {
        const HbShortText step = path_step(node->key);
        const size_t size = strlen(step.text);
        if (size + 3 > (size_t)(start - position.text)) break;
        start -= size;
        memcpy(start, step.text, size);
    }
    for (int32_t i = 0; i < (node->parent ? 3 : 1); i++)
        *--start = node->parent ? '.' : '$';
    memmove(position.text, start, strlen(start) + 1);
    return position;
}

HbStatus hb_fail_node(HbContext *context, const HbNode *node, const char *name,
                      const char *wanted) {
    return HB_FAIL(context, "%s at %s must be %s, got %s", name, hb_node_position(node).text,
                   wanted, hb_describe_json(node->type, node->value).text);
}

HbStatus hb_text_member(HbContext *context, const HbNode *object, const char *name, HbField *text) {
    const HbNode *member = hb_member(object, name);
    if (!member) return HB_OK;
    if (member->type != HB_JSON_STRING) return hb_fail_node(context, member, name, "text");
    *text = member->value;
    return HB_OK;
}

HbStatus hb_integer_member(HbContext *context, const HbNode *object, const char *name, int64_t min,
                           int64_t max, int64_t *integer) {
    const HbNode *member = hb_member(object, name);
    if (!member || hb_whole_number(member->type, member->value, min, max, integer)) return HB_OK;
    char wanted[80];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, min, max);
    return hb_fail_node(context, member, name, wanted);
}

HbStatus hb_real_member(HbContext *context, const HbNode *object, const char *name, double *real) {
    const HbNode *member = hb_member(object, name);
    if (!member || hb_finite_number(member->type, member->value, real)) return HB_OK;
    return hb_fail_node(context, member, name, "a number");
}

HbStatus hb_require_member(HbContext *context, const HbNode *object, const char *name) {
    if (hb_member(object, name)) return HB_OK;
    return HB_FAIL(context, "%s is missing at %s", name, hb_node_position(object).text);
}

HbStatus hb_open_children(HbContext *context, const HbNode *object, const char *element,
                          const char *array, HbChildren *items) {
    *items = (HbChildren){.element = element};
    const HbNode *list = hb_is_xml(object) ? object : hb_member(object, array);
    if (!list) return HB_OK;
    if (!hb_is_xml(list) && list->type != HB_JSON_ARRAY)
        return hb_fail_node(context, list, array, "an array");
    items->next = list->first;
    return HB_OK;
}

HbStatus hb_next_child(HbContext *context, HbChildren *items, const HbNode **item) {
    while ((*item = items->next) != NULL) {
        const HbNode *node = *item;
        items->next = node->next;
        HB_TRY(hb_tick(context, 4));
        const bool object = node->type == HB_JSON_OBJECT;
        if (!hb_is_xml(node))
            return object ? HB_OK : hb_fail_node(context, node, "the item", "an object");
        if (object && (!items->element || hb_text_is(node->key, items->element))) break;
    }
    return HB_OK;
}
