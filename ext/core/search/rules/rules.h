/* What a board says about moving. docs/reference/boards.md gives each rule's meaning. */
#ifndef HB_CORE_RULES_H
#define HB_CORE_RULES_H

#include "core/grid/wrap.h"
#include "core/packed/view.h"
#include "core/search/rules/links.h"

typedef struct HbCurvePoint {
    double rise, value;
} HbCurvePoint;

/* No points, or two or more by strictly ascending rise. All is finite, and values are 0 or more. */
typedef struct HbCurve {
    const HbCurvePoint *points;
    size_t count;
} HbCurve;

typedef enum HbOverspend {
    HB_OVERSPEND_NEVER,
    HB_OVERSPEND_ALWAYS,
    HB_OVERSPEND_FIRST
} HbOverspend;

typedef struct HbRules {
    HbSource *blocked, *walls, *costs, *exits, *stops; /* each may be NULL */
    HbSource *heights;                                 /* NULL unless there is a curve */
    const HbLink *links;                               /* as given: in any order, not wrapped */
    size_t link_count;
    HbLinkEnds link_ends;
    HbCurve climb, pace;
    double per_turn; /* 0 for no turns */
    HbOverspend overspend;
    double spent, pivot;
    bool has_least_cost;
    double least_cost;
    bool toward;
    HbWrap wrap;
    bool has_real_costs; /* a key was given that makes the column `cost` a REAL */
} HbRules;

/* Reads the whole map for its least value. */
HbStatus hb_least_value(HbContext *context, const HbPacked *map, double *least);

#endif
