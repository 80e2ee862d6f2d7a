#include "core/placing/pose.h"

#include "core/base/short_text.h"

#include <math.h>

enum {
    POSE_NUMBERS = 4,
    POSE_CHECKSUM_AT = HB_POSE_SIZE - 4
};

static double pose_norm(HbPose pose) {
    return pose.cos * pose.cos + pose.sin * pose.sin;
}

static bool pose_is_turn(HbPose pose) {
    return fabs(pose_norm(pose) - 1) <= 1e-6;
}

static void encode_pose(HbPose pose, uint8_t *bytes) {
    const double numbers[POSE_NUMBERS] = {pose.cos, pose.sin, pose.origin.x, pose.origin.y};
    uint8_t *at = hb_write_prefix(bytes, HB_STORED_POSE);
    for (int32_t i = 0; i < POSE_NUMBERS; i++)
        at = hb_store(at, numbers[i] == 0 ? 0 : hb_double_bits(numbers[i]), 8);
    hb_store(at, hb_checksum(0, bytes, POSE_CHECKSUM_AT), 4);
}

HbStatus hb_write_pose(HbContext *context, HbPose pose, uint8_t *bytes) {
    HB_ASSERT(isfinite(pose.origin.x) && isfinite(pose.origin.y));
    if (!pose_is_turn(pose))
        return HB_FAIL(context,
                       "cos^2 + sin^2 must be within 1e-6 of 1, got cos %s and sin %s; divide "
                       "both by the length of (cos, sin)",
                       hb_real_text(pose.cos).text, hb_real_text(pose.sin).text);
    encode_pose(pose, bytes);
    return HB_OK;
}

static double stored_pose_number(const uint8_t *bytes, size_t index) {
    return hb_bits_double(hb_load_u64(bytes + HB_PREFIX_SIZE + 8 * index));
}

HbStatus hb_read_pose(HbContext *context, const uint8_t *bytes, size_t size, HbPose *pose) {
    HB_TRY(hb_check_prefix(context, HB_STORED_POSE, bytes, size));
    if (size != HB_POSE_SIZE)
        return HB_FAIL(context, "pose is damaged: it must have %d bytes, got %lu", HB_POSE_SIZE,
                       (unsigned long)size);
    *pose = (HbPose){stored_pose_number(bytes, 0),
                     stored_pose_number(bytes, 1),
                     {stored_pose_number(bytes, 2), stored_pose_number(bytes, 3)}};
    uint8_t canonical[HB_POSE_SIZE];
    encode_pose(*pose, canonical);
    if (memcmp(bytes, canonical, HB_POSE_SIZE) != 0)
        return HB_FAIL(context, "pose is damaged: its checksum does not match its numbers");
    if (!pose_is_turn(*pose) || !isfinite(pose->origin.x) || !isfinite(pose->origin.y))
        return HB_FAIL(context, "pose is damaged: it is not a turn and a finite move");
    return HB_OK;
}

static HbPoint pose_to_world(HbPose pose, HbPoint body) {
    return (HbPoint){pose.cos * body.x - pose.sin * body.y + pose.origin.x,
                     pose.sin * body.x + pose.cos * body.y + pose.origin.y};
}

/* Dividing by the norm makes this the true inverse of a turn that was given to a few digits. */
static HbPoint pose_to_body(HbPose pose, HbPoint world) {
    const HbPoint arm = {world.x - pose.origin.x, world.y - pose.origin.y};
    return (HbPoint){(pose.cos * arm.x + pose.sin * arm.y) / pose_norm(pose),
                     (pose.cos * arm.y - pose.sin * arm.x) / pose_norm(pose)};
}

/* A step on the way may overflow though the result fits; at a quarter of the scale none can. */
static HbPoint apply_pose(HbPoint (*map)(HbPose, HbPoint), HbPose pose, HbPoint point) {
    const HbPoint result = map(pose, point);
    if (isfinite(result.x) && isfinite(result.y)) return result;
    pose.origin = (HbPoint){pose.origin.x / 4, pose.origin.y / 4};
    const HbPoint quarter = map(pose, (HbPoint){point.x / 4, point.y / 4});
    return (HbPoint){4 * quarter.x, 4 * quarter.y};
}

HbPoint hb_pose_forward(HbPose pose, HbPoint body) {
    return apply_pose(pose_to_world, pose, body);
}

HbPoint hb_pose_inverse(HbPose pose, HbPoint world) {
    return apply_pose(pose_to_body, pose, world);
}

/* Moves the centre into the world, not the point into the body. A disk about the body's origin then
 * never meets the turn's rounding, so a point exactly on its rim is a hit at every angle. */
bool hb_disk_hit(HbPose pose, HbPoint centre, double radius_squared, HbPoint world) {
    const HbPoint placed = hb_pose_forward(pose, centre);
    const HbPoint arm = {world.x - placed.x, world.y - placed.y};
    if (radius_squared == 0) return arm.x == 0 && arm.y == 0; /* tiny squares underflow to 0 */
    return arm.x * arm.x + arm.y * arm.y <= radius_squared;
}
