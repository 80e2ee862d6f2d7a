/* The function table of the hexboard loadable, a section for each file in this folder. */
#ifndef HB_FUNCTIONS_TABLE_H
#define HB_FUNCTIONS_TABLE_H

#include "bind/call/call.h"

extern const HbSection *const hb_function_table[];

extern const HbSection hb_about_section;
extern const HbSection hb_limit_section;
extern const HbSection hb_cell_section;
extern const HbSection hb_corner_section;
extern const HbSection hb_packed_section;
extern const HbSection hb_shape_section;
extern const HbSection hb_noise_section;
extern const HbSection hb_wall_section;
extern const HbSection hb_board_section;
extern const HbSection hb_world_section;
extern const HbSection hb_search_section;
extern const HbSection hb_route_section;
extern const HbSection hb_network_section;
extern const HbSection hb_hextable_section;
extern const HbSection hb_region_section;
extern const HbSection hb_sight_section;
extern const HbSection hb_bearing_section;
extern const HbSection hb_placing_section;
extern const HbSection hb_pose_section;
extern const HbSection hb_mine_section;
extern const HbSection hb_draw_section;
extern const HbSection hb_geojson_section;
extern const HbSection hb_globe_section;
extern const HbSection hb_terrain_section;

#endif
