-- What the fault and thread tests run: every sample call, and the paths that one small call does
-- not take. The files in queries/ add to them. `error`
-- is a pattern for the message of a query that must fail.
CREATE TABLE fault_queries(sql TEXT, error TEXT);
INSERT INTO fault_queries(sql) SELECT head || given || tail FROM sample_calls
WHERE name <> 'hex_lock'; -- it would change the connection for every later query

CREATE TABLE units(q INT, r INT);
INSERT INTO units VALUES (0, 0), (1, -1), (0, 0);
CREATE TABLE imported(q TEXT, r TEXT, cost TEXT, PRIMARY KEY (q, r));
INSERT INTO imported SELECT q, r, cost FROM land WHERE q = 0;
CREATE TABLE mixed(q INT, r, PRIMARY KEY (q, r));
INSERT INTO mixed VALUES (1, 0), (0, '1');
CREATE TABLE plain(q INT, r INT, cost REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO plain SELECT q, r, 1 + abs(q + r * r) % 2 FROM hex_rect(0, -150, 7, 300, 'odd-q');
CREATE VIEW near AS SELECT q, r FROM hex_reach(3, 0, 1, 'rocks');

INSERT INTO fault_queries(sql) VALUES
    -- Cursors that are used again, or hand their cache on.
    ('SELECT * FROM units u, hex_reach(u.q, u.r, 1, ''rocks'', ''fence_unindexed'')'),
    ('SELECT (SELECT count(*) FROM hex_reach(u.q, u.r, 1, ''rocks'')) FROM units u'),
    ('SELECT (SELECT count(*) FROM hex_reach(u.q, u.r, 1, ''rocks_unindexed'')) FROM units u'),
    ('SELECT (SELECT max(step) FROM hex_path(u.q, u.r, 3, 0, ''[[1,0]]'')) FROM units u'),
    ('SELECT hex_sees(q, r, 4, 0, ''rocks'', ''[[1,0,0]]'') FROM units'),
    ('SELECT hex_sees(q, r, 4, 0, iif(q, ''rocks'', ''tower_unindexed'')) FROM units'),
    ('SELECT hexset_get(''[[0,0]]'', q, r), hexset_count(json_array(json_array(q, r))) FROM units'),
    -- Bound values, which are read where they lie.
    ('SELECT * FROM units u, hex_reach(u.q, u.r, 2, :rocks, :fence, :land, :gates)'),
    ('SELECT q, r, arg_set FROM units LEFT JOIN hexset_each(:tower) USING (q, r)'),
    -- Joins on (q, r), which index a function's rows.
    ('SELECT * FROM units LEFT JOIN hex_reach(0, 0, 2, ''rocks'') USING (q, r)'),
    ('SELECT * FROM land LEFT JOIN hex_disk(0, 0, 9) USING (q, r)'),
    ('SELECT * FROM hex_disk(0, 0, 2) JOIN hex_spiral(1, 1, 2) USING (q, r)'),
    ('SELECT * FROM units LEFT JOIN wesnoth_cells(''Gg, 1 Kh'') USING (q, r)'),
    ('SELECT (SELECT step FROM hex_line(0, 0, 3, -3) l WHERE l.q = u.q AND l.r = u.r) FROM units u'),
    ('SELECT q, r, arg_radius FROM hex_ring WHERE arg_q = 0 AND arg_r = 0 AND arg_radius IN (1, 2)'),
    ('SELECT arg_set FROM hexset_each(''[[0,0],[1,2]]'') WHERE q = 0 OR r = 2'),
    -- Tables of other shapes, and numbers as text.
    ('SELECT * FROM hex_reach(''0'', '' 0 '', ''3.5'', NULL, NULL, ''main.imported'')'),
    ('SELECT * FROM hex_reach(0, 0, 2, ''mixed'')'),
    ('SELECT * FROM hexset_each(''near'')'),
    ('SELECT hexmap(q, r, cost), hex_svg_cells(q, r, cost, 1.5) FROM imported'),
    ('SELECT q, hexset(q, r), hex_draw(q, r, 1.5) FROM land GROUP BY q'),
    ('SELECT hexset(q, r), hex_svg_cells(q, r, 1), combine_cut(NULL, 1) FROM land WHERE 0'),
    ('SELECT mine_lay(mine_new(4, 4), ''25'', 1, ''5'')'),
    ('SELECT json_object(''shape'', hex_geojson(hex_ring(0, 0, 1)))'),
    -- Orders that a function gives itself.
    ('SELECT * FROM hex_regions(hex_random_walls(5, 0.4, 1)) ORDER BY region, q, r'),
    ('SELECT * FROM hex_regions(hex_random_walls(5, 0.4, 1)) ORDER BY region DESC'),
    -- Sizes at which arrays grow, sorts change their method and calls poll for an interrupt.
    ('SELECT hexset(r * 70, q * 70), edgeset(r, q, 4), hexmap(r, q, q) FROM hex_disk(0, 0, 15)'),
    ('SELECT count(*) FROM hex_reach(0, 0, 70)'),
    ('SELECT count(*) FROM hex_nearest(hex_ring(0, 0, 30), 4, hex_random_walls(40, 0.2, 1))'),
    ('SELECT count(*) FROM hex_path(0, 0, 900, 5, hex_ring(400, 0, 9))'),
    ('SELECT count(*) FROM hex_path(0, 0, 90, 0, hex_ring(90, 0, 9))'),
    ('SELECT count(*) FROM hex_reach(0, 0, 40, NULL, NULL,
          (SELECT hexmap(q, r, (q * q + r * r) % 7 * 0.37) FROM hex_disk(0, 0, 12)))'),
    ('SELECT count(*) FROM hex_path(0, -140, 6, 140, ''rocks'', ''fence'', ''plain'', ''gates'')'),
    ('SELECT hex_visible(0, 0, 70, hex_random_walls(70, 0.02, 1))'),
    ('SELECT hex_visible(0, 0, 1000000, NULL, NULL, ''land'', 9)'),
    ('SELECT hex_sees(0, 0, 300000, 7, ''rocks'', ''fence'')'),
    ('SELECT hex_enclosed(s), hexset_grow(s, 2), hexset_place(s, 1, 1, 1), set_connected(s)
      FROM (SELECT hex_random_walls(25, 0.5, 1) AS s)'),
    ('SELECT hexset_union(hex_disk(q * 9, r * 9, 3)), combine_cut(hex_disk(q * 9, r * 9, 3), 2),
          edgeset_union(wall_edges(q, r, 0, 0, 9)) FROM tower'),
    ('SELECT * FROM wesnoth_cells(printf(''%.*cGg'', 1100000, '' ''))'),
    ('SELECT length(hex_geojson(hex_random_walls(12, 0.5, 1)))'),
    ('SELECT length(mine_solve(mine_lay(mine_new(60, 60), ''hard'', 1)))');

INSERT INTO fault_queries VALUES
    ('SELECT hex_ring(0, 0, -1)', 'hex_ring: *'),
    ('SELECT * FROM hex_disk(0, 0, 99999)', 'hex_disk: *limit*'),
    ('SELECT * FROM hex_disk(0, 0)', 'hex_disk: *missing*'),
    ('SELECT hexmap(0, 0, q) FROM tower', 'hexmap: *'),
    ('SELECT hexset_count(''tower'')', 'hexset_count: *'),
    ('SELECT hexset_count(''[[0,0],[1]]'')', 'hexset_count: *'),
    ('SELECT hexset_count(''[[0,0'')', 'hexset_count: *JSON*'),
    ('SELECT * FROM hex_reach(0, 0, 1, ''nowhere'')', 'hex_reach: *no such table*'),
    ('SELECT * FROM hex_reach(0, 0, 1, ''fence'')', 'hex_reach: *dir*'),
    ('SELECT * FROM hexmap_each(''tower'')', 'hexmap_each: *no such column*'),
    ('SELECT * FROM tiled_cells(''<map><layer></map>'')', 'tiled_cells: *');
