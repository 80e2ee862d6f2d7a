/* Where a body stands on the world plane: a turn about its own origin, then a move. */
#ifndef HB_CORE_POSE_H
#define HB_CORE_POSE_H

#include "core/base/stored.h"
#include "core/grid/plane.h"

typedef struct HbPose {
    double cos, sin;
    HbPoint origin;
} HbPose;

/* Stored as the prefix, then cos, sin, x and y, then a checksum (docs/formats.md). */
enum {
    HB_POSE_SIZE = HB_PREFIX_SIZE + 4 * 8 + 4
};

/* Fills HB_POSE_SIZE bytes from finite numbers; an error unless cos and sin make a turn. */
HbStatus hb_write_pose(HbContext *context, HbPose pose, uint8_t *bytes);

/* Accepts only bytes that hb_write_pose could have written. */
HbStatus hb_read_pose(HbContext *context, const uint8_t *bytes, size_t size, HbPose *pose);

/* Each undoes the other. A coordinate that no double holds is infinite. */
HbPoint hb_pose_forward(HbPose pose, HbPoint body);
HbPoint hb_pose_inverse(HbPose pose, HbPoint world);

/* Whether a world point is in or on the disk about a point of the body. */
bool hb_disk_hit(HbPose pose, HbPoint centre, double radius_squared, HbPoint world);

#endif
