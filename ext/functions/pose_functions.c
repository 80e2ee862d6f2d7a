/* Bodies that stand off the lattice, and who owns a point that two of them claim. */
#include "core/placing/pose.h"
#include "functions/table.h"

static HbPoint pose_arg_point(const HbCall *call, int32_t first) {
    return (HbPoint){call->args[first].real, call->args[first + 1].real};
}

static HbStatus read_pose_arg(HbCall *call, HbPose *pose) {
    const HbField blob = call->args[0].field;
    return hb_read_pose(&call->context, (const uint8_t *)blob.bytes, blob.size, pose);
}

static HbStatus run_pose_new(HbCall *call) {
    const HbPose pose = {call->args[0].real, call->args[1].real, pose_arg_point(call, 2)};
    uint8_t *bytes = NULL;
    HB_TRY(HB_NEW(&call->context, bytes, HB_POSE_SIZE));
    HB_TRY(hb_write_pose(&call->context, pose, bytes));
    return hb_return_blob(call, bytes, HB_POSE_SIZE);
}

typedef enum PoseAxis {
    POSE_X,
    POSE_Y
} PoseAxis;

static HbStatus return_posed(HbCall *call, HbPoint (*map)(HbPose, HbPoint), PoseAxis axis) {
    HbPose pose;
    HB_TRY(read_pose_arg(call, &pose));
    const HbPoint point = map(pose, pose_arg_point(call, 1));
    return hb_return_real(call, axis == POSE_X ? point.x : point.y);
}

static HbStatus run_pose_fwd_x(HbCall *call) {
    return return_posed(call, hb_pose_forward, POSE_X);
}

static HbStatus run_pose_fwd_y(HbCall *call) {
    return return_posed(call, hb_pose_forward, POSE_Y);
}

static HbStatus run_pose_inv_x(HbCall *call) {
    return return_posed(call, hb_pose_inverse, POSE_X);
}

static HbStatus run_pose_inv_y(HbCall *call) {
    return return_posed(call, hb_pose_inverse, POSE_Y);
}

enum {
    HIT_POSE,
    HIT_CX,
    HIT_CY,
    HIT_RADIUS_SQUARED,
    HIT_X,
    HIT_Y
};

static HbStatus run_disk_hit(HbCall *call) {
    HbPose pose;
    HB_TRY(read_pose_arg(call, &pose));
    return hb_return_integer(call, hb_disk_hit(pose, pose_arg_point(call, HIT_CX),
                                               call->args[HIT_RADIUS_SQUARED].real,
                                               pose_arg_point(call, HIT_X)));
}

static HbStatus run_arb_solid(HbCall *call) {
    return hb_return_integer(call, call->args[0].integer || call->args[1].integer);
}

/* Nobody, when zeroed. */
typedef struct ArbOwner {
    bool exists;
    int64_t id;
} ArbOwner;

/* Weighs the frame that arguments `solid` and `solid + 1` give. */
static void weigh_arb_claim(ArbOwner *owner, const HbCall *call, int32_t solid) {
    const int64_t id = call->args[solid + 1].integer;
    if (call->args[solid].integer && (!owner->exists || id < owner->id))
        *owner = (ArbOwner){true, id};
}

static HbStatus return_arb_owner(HbCall *call, const ArbOwner *owner) {
    return hb_return_integer(call, owner->exists ? owner->id : -1);
}

static HbStatus run_arb_owner(HbCall *call) {
    ArbOwner owner = {0};
    weigh_arb_claim(&owner, call, 0);
    weigh_arb_claim(&owner, call, 2);
    return return_arb_owner(call, &owner);
}

static HbStatus step_arb_owner(HbCall *call) {
    weigh_arb_claim(call->state, call, 0);
    return HB_OK;
}

static HbStatus finish_arb_owner(HbCall *call) {
    return return_arb_owner(call, call->state);
}

#define POSED_POINT_PARAMS HB_BLOB("pose"), HB_FINITE("x"), HB_FINITE("y")
#define ARB_FRAME_PARAMS(solid, id) HB_BOOLEAN(solid), HB_INTEGER(id, 0, INT64_MAX)

static const HbFunction pose_functions[] = {
    {.name = "pose_new",
     .params = {HB_FINITE("cos"), HB_FINITE("sin"), HB_FINITE("x"), HB_FINITE("y")},
     .result = HB_RESULT_BLOB,
     .help = "A pose: a turn with that cosine and sine, then a move by (x, y).",
     .run = run_pose_new},
    {.name = "pose_fwd_x",
     .params = {POSED_POINT_PARAMS},
     .result = HB_RESULT_REAL,
     .help = "The world x of a point of the body.",
     .run = run_pose_fwd_x},
    {.name = "pose_fwd_y",
     .params = {POSED_POINT_PARAMS},
     .result = HB_RESULT_REAL,
     .help = "The world y of a point of the body.",
     .run = run_pose_fwd_y},
    {.name = "pose_inv_x",
     .params = {POSED_POINT_PARAMS},
     .result = HB_RESULT_REAL,
     .help = "The body's own x of a world point.",
     .run = run_pose_inv_x},
    {.name = "pose_inv_y",
     .params = {POSED_POINT_PARAMS},
     .result = HB_RESULT_REAL,
     .help = "The body's own y of a world point.",
     .run = run_pose_inv_y},
    {.name = "disk_hit",
     .params = {[HIT_POSE] = HB_BLOB("pose"),
                [HIT_CX] = HB_FINITE("cx"),
                [HIT_CY] = HB_FINITE("cy"),
                [HIT_RADIUS_SQUARED] = HB_REAL("radius_squared", 0, DBL_MAX),
                [HIT_X] = HB_FINITE("x"),
                [HIT_Y] = HB_FINITE("y")},
     .result = HB_RESULT_BOOLEAN,
     .help = "Whether the world point (x, y) is in or on the body's disk about its own (cx, cy).",
     .run = run_disk_hit},
    {.name = "arb_solid",
     .params = {HB_BOOLEAN("a"), HB_BOOLEAN("b")},
     .result = HB_RESULT_BOOLEAN,
     .help = "Whether either of two frames is solid.",
     .run = run_arb_solid},
    {.name = "arb_owner",
     .params = {ARB_FRAME_PARAMS("solid_a", "id_a"), ARB_FRAME_PARAMS("solid_b", "id_b")},
     .result = HB_RESULT_INTEGER,
     .help = "The lower id of those that are solid, or -1 if neither is.",
     .run = run_arb_owner},
    {.name = "arb_owner",
     .params = {ARB_FRAME_PARAMS("solid", "id")},
     .result = HB_RESULT_INTEGER,
     .help = "The lowest id among solid rows, or -1 if there is none.",
     .run = step_arb_owner,
     .finish = finish_arb_owner,
     .state_size = sizeof(ArbOwner)},
};

const HbSection hb_pose_section = HB_SECTION(pose_functions);
