-- The calls of `make test-limits`, to which the files in limits/ add.
-- :name stands for a row of big_values.

CREATE TABLE big_values(name TEXT, sql TEXT);
INSERT INTO big_values VALUES
    (':disk', 'SELECT hex_disk(0, 0, 2880)'), -- 24.9 million cells
    (':far_disk', 'SELECT hex_disk(9000, 0, 2880)'),
    (':noise', 'SELECT hex_random_walls(2000, 0.5, 1)'), -- 6 million
    (':specks', 'SELECT hex_random_walls(600, 0.3, 1)'),
    (':thread', 'SELECT wall_cells(-2000000, 0, 0, 4000000)'), -- one cell in each column
    (':long_thread', 'SELECT wall_cells(-12000000, 0, 0, 24000000)'),
    (':dust', 'SELECT hexset(q, r) FROM scattered'),
    (':fence', 'SELECT wall_edges(0, 0, 0, 0, 2000000)'),
    (':land', 'SELECT hexmap(q, r, 1 + abs(q * 7 + r * r) % 5 * 0.75) FROM hex_disk(0, 0, 700)'),
    (':corridor', 'SELECT hexmap(q, r, 1) FROM hex_line(0, 0, 8000000, 0)'),
    (':gates', 'SELECT exitmap(q, r, 1, r * r / 7.0) FROM hex_disk(0, 0, 700)'),
    (':json', 'SELECT json_group_array(json_array(r, q)) FROM hex_disk(0, 0, 250)'),
    (':commas', 'SELECT printf(''[%.*c]'', 25000000, '','')'),
    (':field', 'SELECT mine_new(3000, 3000)'),
    (':tall_field', 'SELECT ''R'' || printf(''%.*c'', 6000, ''0'') || printf(''%.*c+'', 6000, char(10))'),
    (':keys', 'SELECT printf(''%.*c'', 10000000, ''W'')'),
    (':layer', 'SELECT hex_svg_cells(q, r, q * r, r) FROM hex_disk(0, 0, 300)'),
    (':outline', 'SELECT hex_geojson(hex_random_walls(150, 0.5, 1))'),
    (':tmx', 'SELECT ''<map orientation="hexagonal" width="3000" height="2000"><layer name="A">''
              || ''<data encoding="csv">'' || replace(hex(zeroblob(5999999)), ''00'', ''1,'')
              || ''1</data></layer></map>'''),
    (':tsx', 'SELECT ''<tileset name="t">'' || group_concat(''<tile id="'' || step || ''" class="c"/>'', '''')
              || ''</tileset>'' FROM hex_spiral(0, 0, 300)'),
    (':wesnoth', 'SELECT replace(hex(zeroblob(2000)), ''00'',
                                 replace(hex(zeroblob(1999)), ''00'', ''Gg,'') || ''Gg'' || char(10))'),
    (':huge_wesnoth', 'SELECT replace(hex(zeroblob(5001)), ''00'',
                              replace(hex(zeroblob(4999)), ''00'', ''Gg,'') || ''Gg'' || char(10))'),
    (':hexjson', 'SELECT json_object(''layout'', ''odd-r'', ''hexes'', json_group_object(''h'' || step,
                  json_object(''q'', q, ''r'', r))) FROM hex_spiral(0, 0, 150)');

CREATE TABLE land(q INT, r INT, cost REAL, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO land SELECT q, r, 1 + abs(q * r) % 3, 0 FROM hex_disk(0, 0, 400);
CREATE VIEW unindexed AS SELECT r + 0 AS q, q + 0 AS r, cost, height FROM land;
-- Thousands of millions of cells: the first in order, the second out of order after one disk.
CREATE VIEW endless AS SELECT d.* FROM hex_line(0, 0, 999, 0) n CROSS JOIN hex_disk(9000 * n.q, 0, 2000) d;
CREATE VIEW backwards AS SELECT d.* FROM hex_line(0, 0, -9999, 0) n CROSS JOIN hex_disk(999 * n.q, 0, 400) d;
-- 1.5 million cells, far apart and in no order.
CREATE VIEW scattered AS
SELECT step * 7919 % 59999999 - 30000000 AS q, step * step % 59999999 - 30000000 AS r, step
FROM hex_spiral(0, 0, 700);

-- A call that starts with FROM is counted; any other is an expression, perhaps with a FROM of its own.
CREATE TABLE oversized(call TEXT);
INSERT INTO oversized VALUES
    ('hex_disk(0, 0, 2887)'), ('hex_ring(0, 0, 4166667)'), ('FROM hex_spiral(0, 0, 2887)'),
    ('hex_children(0, 0, 2887)'), ('hex_wedge(0, 0, 20000000, 10, 11)'),
    ('FROM hex_line(-20000000, 0, 20000000, 0)'), ('hex_rect(0, 0, 5001, 5000)'),
    ('hex_random_walls(30000000, 0.5, 1)'), ('arc_fill(0, 0, 1e14)'),
    ('FROM arc_shells_upto(1e18)'), ('box_fill(0, 0, 6000, 6000, 1)'),
    ('box_fill(0, 0, 50000000, 0)'), ('wall_cells(0, 0, 1, 25000000)'),
    ('wall_edges(0, 0, 0, 0, 13000000)'),
    ('hexset(q, r) FROM backwards'), ('hexmap(q, r, 1) FROM endless'),
    ('FROM hexset_each(''endless'')'), ('hexset_count(:commas)'),
    ('hexset_union(:disk, :far_disk)'), ('hexset_grow(:disk, 20)'),
    ('hexset_grow(:thread, 1000000)'), ('hexset_grow(:noise, 1000)'),
    ('hexset_union(hex_disk(q * 9000, r * 9000, 2000)) FROM hex_disk(0, 0, 99)'),
    ('box_ring_out(:long_thread)'), ('combine_cut(:long_thread, 1, :disk, 2)'),
    ('FROM hex_reach(0, 0, 9e999)'), ('FROM hex_reach(0, 0, 9e999, :specks)'),
    ('FROM hex_reach(0, 0, 9e999, NULL, NULL, NULL, ''[[0,0,0,0.5]]'')'),
    ('FROM hex_nearest(:thread, 9e999)'), ('FROM hex_nearest(:specks, 9e999)'),
    ('FROM hex_nearest(:dust, 5, :specks)'), ('FROM hex_reach(0, 500, 9e999, ''land'')'),
    ('FROM hex_reach(0, 0, 9e999, NULL, NULL, :corridor)'),
    ('FROM hex_path(-20000000, 0, 20000000, 0)'),
    ('FROM hex_path(0, -5, 0, 5, :thread)'),
    ('FROM hex_path(0, -5, 0, 5, :thread, NULL, NULL, ''[[0,-5,0,0.5]]'')'),
    ('hex_enclosed(hex_ring(0, 0, 1000000))'),
    ('hex_visible(0, 0, 30000000)'), ('hex_visible(0, 0, 30000000, ''[[3,0]]'')'),
    ('mine_new(6000, 6000)'), ('mine_solve(:tall_field)'), ('FROM mine_cells(:tall_field)'),
    ('mine_field(q * 9000, r * 9000, ''0'') FROM hex_disk(1, 1, 1)'),
    ('hex_draw(q * 9000, r * 9000, ''x'') FROM hex_disk(0, 0, 1)'),
    ('hex_draw(q, r, ''x'') FROM endless'), ('hex_svg_cells(q, r, 1, hex(zeroblob(200))) FROM endless'),
    ('hex_geojson(:noise)'), ('hex_geojson(:long_thread)'),
    ('hex_polygon_fill(''{"type":"Polygon","coordinates":[[[0,0],[4e7,0],[0,4e7],[0,0]]]}'')'),
    ('FROM wesnoth_cells(:huge_wesnoth)'),
    ('FROM tiled_cells(''<map orientation="hexagonal" width="6000" height="6000"><layer name="A">''
          || ''<data encoding="base64" compression="zlib">AAAA</data></layer></map>'')');

CREATE TABLE lengthy(call TEXT);
INSERT INTO lengthy VALUES
    ('hex_disk(0, 0, 2880)'), ('hex_children(0, 0, 2880)'), ('hex_ring(0, 0, 4000000)'),
    ('FROM hex_spiral(0, 0, 1000)'), ('hex_wedge(0, 0, 2000000, 10, 10.0001)'),
    ('FROM hex_line(0, 0, 3000000, 7)'), ('hex_rect(0, 0, 5000000, 2)'),
    ('hex_random_walls(2880, 0.5, 1)'), ('arc_fill(0, 0, 80000000)'),
    ('arc_shell(9e15)'), ('FROM arc_shells_upto(100000000)'), ('box_fill(0, 0, 5000000, 1, 1)'),
    ('wall_cells(0, 0, 1, 10000000)'), ('wall_edges(0, 0, 0, 1, 1000000)'),
    ('arc_shell_max(:long_thread, 0, 0)'), ('arc_recover_centre(:long_thread)'),
    ('arc_recover_center(:disk)'), ('FROM wall_read(:fence)'),
    ('box_ring_out(:noise)'), ('box_ring_in(:thread)'),

    ('hexset(q, r) FROM scattered'), ('hexmap(q, r, 0.5) FROM scattered'),
    ('edgeset(q, r, 1, step) FROM scattered'), ('exitmap(q, r, 1, step) FROM scattered'),
    ('FROM hexset_each(:thread)'), ('FROM hexset_each(:json)'), ('FROM hexset_each(''unindexed'')'),
    ('FROM hexmap_each(:land)'), ('FROM edgeset_each(:fence)'), ('FROM exitmap_each(:gates)'),
    ('hexset_count(:long_thread)'), ('hexmap_count(:land)'), ('edgeset_count(:fence)'),
    ('hexset_set(:thread, 5, 5, 1)'), ('hexset_union(:thread, :noise)'),
    ('hexset_union(hex_ring(r * 99, q * 99, 500)) FROM hex_disk(0, 0, 20)'),
    ('hexset_intersect(:long_thread, :thread)'), ('hexset_except(:thread, :noise)'),
    ('edgeset_union(:fence, ''[[0,9,0]]'')'), ('edgeset_except(:fence, ''[[0,9,0]]'')'),
    ('edgeset_union(wall_edges(r * 9, q * 9, 0, 0, 500)) FROM hex_disk(0, 0, 20)'),
    ('hexset_grow(:noise, 3)'), ('hexset_grow(:thread, -1)'), ('hexset_grow(:specks, 900)'),
    ('hexset_place(:noise, 1, 1, 1)'), ('hexset_place(:thread, 1, 1, 2, 1)'),
    ('edgeset_place(:fence, 1, 1, 2, 1)'),
    ('FROM hex_spiral(0, 0, 2) a LEFT JOIN hex_spiral(0, 0, 800) USING (q, r)'),

    ('FROM hex_reach(0, 0, 1500)'), ('FROM hex_reach(0, 0, 9e999, NULL, NULL, :land, :gates)'),
    ('FROM hex_reach(0, 0, 9e999, NULL, NULL, ''land'')'),
    ('FROM hex_path(0, 0, 3000000, 7)'), ('FROM hex_path(-700, 0, 700, 0, NULL, NULL, :land)'),
    ('FROM hex_nearest(:specks, 100)'),
    ('FROM hex_regions(:noise)'), ('FROM hex_regions(:noise) GROUP BY region'),
    ('set_connected(:thread)'),
    ('flood_outside(:noise, :disk, :fence)'), ('leak_count(:long_thread, :thread)'),
    ('hex_enclosed(:noise)'), ('hex_enclosed(:thread, :fence)'),
    ('hex_sees(-10000000, 9, 10000000, 3000, :thread)'), ('hex_visible(0, 0, 2800, ''[[3,0]]'')'),
    ('hex_visible(0, 0, 400, NULL, NULL, :land, 50)'),
    ('hex_visible(0, 0, 400, NULL, NULL, ''land'', 1)'),

    ('combine_cut(:noise, 1, :specks, 2)'), ('combine_cut_level(:noise, 0, 1, :specks, 0, 2, 0)'),
    ('combine_cut(hex_ring(r * 99, q * 99, 200), abs(q)) FROM hex_disk(0, 0, 20)'),
    ('shared_marked(:thread, :long_thread, :fence)'), ('seat_height(hex_disk(0, 0, 700), :land)'),
    ('seat_residual(hex_disk(0, 0, 400), ''land'', 1)'), ('FROM seat_write(:thread, 1)'),

    ('mine_new(4990, 4990)'), ('mine_lay(:field, ''hard'', 1, 5)'), ('mine_solve(:field)'),
    ('mine_print(:field, :keys, ''hex'')'), ('mine_check(:field, ''D'', :keys)'),
    ('mine_outcome(:field, :keys)'), ('FROM mine_walk(:field, :keys)'),
    ('FROM mine_cells(:field)'), ('mine_field(x, y, tile) FROM mine_cells(mine_new(1500, 1500))'),

    ('hex_draw(r, q, ''x'') FROM hex_disk(0, 0, 700)'), ('hex_svg_cells(q, r, step) FROM scattered'),
    ('hex_svg_edges(q, r, 1) FROM scattered'), ('hex_svg_path(q, r, r) FROM scattered'),
    ('hex_svg(:layer)'), ('hex_geojson(:specks)'),
    ('hex_polygon_fill(:outline, 0.1, ''flat'', ''overlap'')'),

    ('FROM tiled_map(:tmx)'), ('FROM tiled_cells(:tmx)'), ('FROM tiled_tiles(:tsx)'),
    ('FROM wesnoth_cells(:wesnoth)'), ('FROM hexjson_cells(:hexjson)');

-- Functions whose work does not grow with their arguments, apart from reading a JSON one.
CREATE TABLE brief(names TEXT);
INSERT INTO brief VALUES ('
    hex_version hex_limit hex_lock hex_functions hexboard_import_functions hex_cell hex_q hex_r hex_s
    hex_text hex_distance hex_neighbour hex_neighbor hex_neighbours hex_neighbors hex_direction
    hex_edge hex_rotate hex_mirror hex_from_offset hex_col hex_row hex_at hex_x hex_y hex_corners
    hex_parent hexset_get hexmap_get edgeset_get box_orbit wall_is_exact wall_angle_nominal
    wall_angle_actual wall_snap pose_new pose_fwd_x pose_fwd_y pose_inv_x pose_inv_y disk_hit
    arb_solid arb_owner ');

-- "NULL IS" spares the test the reading of a large result.
CREATE VIEW limit_queries AS
SELECT is_refused, replace(substr(call, 1, instr(call, '(') - 1), 'FROM ', '') AS name,
       iif(call GLOB 'FROM *', 'SELECT count(*) ', 'SELECT NULL IS ') || call AS sql
FROM (SELECT 1 AS is_refused, call FROM oversized UNION ALL SELECT 0, call FROM lengthy);

CREATE VIEW limit_tested AS
SELECT name, arguments FROM hex_functions, brief
WHERE instr(replace(names, char(10), ' '), ' ' || name || ' ')
   OR name IN (SELECT name FROM limit_queries WHERE NOT is_refused);
