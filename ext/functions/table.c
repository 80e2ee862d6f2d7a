#include "functions/table.h"

/* clang-format off */
const HbSection *const hb_function_table[] = {
    &hb_about_section,
    &hb_limit_section,
    &hb_cell_section,
    &hb_corner_section,
    &hb_packed_section,
    &hb_shape_section,
    &hb_noise_section,
    &hb_wall_section,
    &hb_board_section,
    &hb_world_section,
    &hb_search_section,
    &hb_route_section,
    &hb_network_section,
    &hb_hextable_section,
    &hb_region_section,
    &hb_sight_section,
    &hb_bearing_section,
    &hb_placing_section,
    &hb_pose_section,
    &hb_mine_section,
    &hb_draw_section,
    &hb_geojson_section,
    &hb_globe_section,
    &hb_terrain_section,
    NULL,
};
/* clang-format on */
