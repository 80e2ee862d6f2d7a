-- A small board. The files in samples/ add a call of every function on it.
-- The fault, thread, fuzz and extreme-value tests all take their calls from there, and fail
-- if hex_functions lists one that has no sample.

CREATE TABLE tower(q INT, r INT, PRIMARY KEY (q, r)) WITHOUT ROWID;
CREATE TABLE rocks(q INT, r INT, PRIMARY KEY (q, r)) WITHOUT ROWID;
CREATE TABLE fence(q INT, r INT, dir INT, material INT, PRIMARY KEY (q, r, dir)) WITHOUT ROWID;
CREATE TABLE gates(q INT, r INT, dir INT, cost REAL, PRIMARY KEY (q, r, dir)) WITHOUT ROWID;
CREATE TABLE land(q INT, r INT, value REAL, cost AS (value), height AS (value),
                  PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO tower SELECT * FROM hex_disk(0, 0, 1);
INSERT INTO rocks SELECT * FROM hex_ring(2, 1, 1);
INSERT INTO fence SELECT * FROM wall_edges(0, -1, 0, 0, 2, 7);
INSERT INTO gates VALUES (0, 0, 0, 2.5), (0, 0, 3, 9e999), (-1, 1, 1, 1);
INSERT INTO land SELECT q, r, 1 + (q * q + r + 2) % 3 / 2.0 FROM hex_disk(0, 0, 2);

CREATE TABLE tower_unindexed AS SELECT * FROM tower;
CREATE TABLE rocks_unindexed AS SELECT * FROM rocks;
CREATE TABLE fence_unindexed AS SELECT * FROM fence;
CREATE TABLE gates_unindexed AS SELECT * FROM gates;
CREATE TABLE land_unindexed AS SELECT * FROM land;

CREATE TABLE as_packed AS SELECT
    (SELECT hexset(q, r) FROM tower) AS tower,
    (SELECT hexset(q, r) FROM rocks) AS rocks,
    (SELECT edgeset(q, r, dir, material) FROM fence) AS fence,
    (SELECT exitmap(q, r, dir, cost) FROM gates) AS gates,
    (SELECT hexmap(q, r, value) FROM land) AS land,
    pose_new(0.6, 0.8, 1, 2) AS pose,
    (SELECT hex_svg_cells(q, r, value, 'A&' || q) FROM land) AS ramp,
    (SELECT hex_svg_cells(q, r, 'kind ' || r) FROM rocks) AS kinds,
    (SELECT hex_svg_edges(q, r, dir, material) FROM fence) AS lines,
    (SELECT hex_svg_path(q, r, step) FROM hex_line(0, 0, 2, -1)) AS route;

CREATE TABLE as_json AS SELECT
    (SELECT json_group_array(json_array(q, r)) FROM tower) AS tower,
    (SELECT json_group_array(json_array(q, r)) FROM rocks) AS rocks,
    (SELECT json_group_array(json_array(q, r, dir, material)) FROM fence) AS fence,
    '[[0,0,0,2.5],[0,0,3,9e999],[-1,1,1,1]]' AS gates,
    (SELECT json_group_array(json_array(q, r, value)) FROM land) AS land;

-- A call gives every optional argument. A comma and a space part the arguments, and nothing else.
--   <tower>   that set, map, edges or exits, in each form that the function takes
--   [pose]    that column of as_packed
--   {a/b}     the contents of tests/fuzz/seeds/a/b
-- An aggregate runs over the rows of `tower`, as t.
CREATE TABLE samples(call TEXT);

-- The functions that take a table's name in an expression.
CREATE TABLE table_readers(name TEXT);
