-- What record.tcl stores and asks with a release, beyond one sample call of each function.
-- Changing this file affects only releases that are recorded later.

-- Stored values, with every form of key, mask and value that docs/formats.md has.
CREATE TABLE stored(kind TEXT, name TEXT PRIMARY KEY, value BLOB);
INSERT INTO stored VALUES
    ('hexset', 'empty', hexset_each('[]')),
    ('hexset', 'corners', hexset_each('[[-30000000,-30000000],[0,0],[0,2],[0,999],[30000000,30000000]]')),
    ('hexset', 'tall', hex_rect(0, -200, 3, 700, 'odd-q')),
    ('hexset', 'noise', hex_random_walls(24, 0.3, 5)),
    ('edgeset', 'empty edges', edgeset_each('[]')),
    ('edgeset', 'outline', combine_cut(hex_disk(0, 0, 6), 0, hex_disk(7, 0, 4), 2147483647));
INSERT INTO stored SELECT 'hexmap', 'every form', hexmap(q, r, CASE q
    WHEN 0 THEN -7 WHEN 1 THEN 0.1 WHEN 2 THEN r WHEN 3 THEN r * 300 WHEN 4 THEN r * 70000
    WHEN 5 THEN r / 4.0 WHEN 6 THEN r / 3.0 ELSE r * 1e300 END)
FROM hex_rect(0, -5, 8, 75, 'odd-q');
INSERT INTO stored SELECT 'hexmap', 'costs', hexmap(q, r, 1 + abs(q * 7 + r * r) % 3)
FROM hex_disk(0, 0, 24);
INSERT INTO stored SELECT 'hexmap', 'halves', hexmap(q, r, abs(q * q + r) % 4 / 2.0)
FROM hex_disk(0, 0, 12);
INSERT INTO stored SELECT 'exitmap', 'exits', exitmap(q, r, abs(q + r) % 6, iif(q = 2, 9e999, abs(r) / 2.0))
FROM hex_disk(0, 0, 5);
INSERT INTO stored VALUES ('pose', 'pose', pose_new(-0.28, 0.96, 1e9, -0.125));

-- Each still reads the same, and packing its contents gives the same bytes.
INSERT INTO release_queries(query)
SELECT printf('SELECT e.* FROM stored s, %s_each(s.value) e WHERE s.name = %Q', kind, name)
FROM stored WHERE kind <> 'pose';
INSERT INTO release_queries(query)
SELECT printf('SELECT %s(%s) = (SELECT value FROM stored WHERE name = %Q) FROM stored s, %s_each(s.value) e WHERE s.name = %Q',
              kind, CASE kind WHEN 'hexset' THEN 'q, r' WHEN 'hexmap' THEN 'q, r, e.value'
                              WHEN 'edgeset' THEN 'q, r, dir, material' ELSE 'q, r, dir, cost' END,
              name, kind, name)
FROM stored WHERE kind <> 'pose';
INSERT INTO release_queries(query) VALUES
    ('SELECT pose_fwd_x(value, 3, 4), pose_inv_y(value, 3, 4), value = pose_new(-0.28, 0.96, 1e9, -0.125)
      FROM stored WHERE name = ''pose''');

-- The schemas of sql/, with rows in them, and hexboard's functions inside a schema.
INSERT INTO cells SELECT q, r, nullif(abs(q * 3 + r * r) % 7, 6) / 2.0 + 1, q * r % 5 FROM hex_disk(0, 0, 9);
INSERT INTO walls SELECT * FROM wall_edges(-2, 3, 0, 1, 3, 4);
INSERT INTO heights SELECT q, r, q / 2.0 FROM hex_disk(0, 0, 2);
INSERT INTO minefield_games(width, height, difficulty, seed) VALUES (8, 5, 'easy', 11);
INSERT INTO minefield_moves(keys) SELECT substr(mine_solve(field), 1, 3) FROM minefield_secrets;
CREATE TABLE towns(q INT, r INT, id AS (hex_cell(q, r)) STORED UNIQUE, CHECK (hex_distance(0, 0, q, r) < 99));
CREATE INDEX towns_by_parent ON towns(hex_parent(q, r, 2));
INSERT INTO towns SELECT * FROM hex_ring(3, -2, 4);
CREATE VIEW near_towns AS SELECT t.id, n.* FROM towns t JOIN hex_reach(0, 0, 9, NULL, 'walls', 'cells') n USING (q, r);

INSERT INTO release_queries(change, query) VALUES
    ('', 'SELECT * FROM pragma_integrity_check'),
    ('', 'SELECT * FROM near_towns ORDER BY id'),
    ('', 'SELECT * FROM minefield_status'),
    ('', 'SELECT * FROM minefield_screen'),
    ('INSERT INTO minefield_moves(keys) SELECT substr(mine_solve(field), 4) FROM minefield_secrets',
     'SELECT * FROM minefield_moves JOIN minefield_status USING (game) ORDER BY step'),
    ('INSERT INTO minefield_games(seed, grid, holes) VALUES (3, ''hex'', 10)',
     'SELECT field FROM minefield_secrets ORDER BY game'),
    ('UPDATE cells SET cost = 9 WHERE q = 0; INSERT INTO walls(q, r, dir) VALUES (4, 0, 3)',
     'SELECT * FROM hex_path(-7, 0, 7, 0, NULL, ''walls'', ''cells'')'),
    ('', 'SELECT seat_height(hex_disk(1, 0, 1), ''heights''), hex_visible(0, 0, 9, NULL, ''walls'', ''cells'', 3)');

-- A geogrid, and a hextable with its index. Which cheapest route a board gives may change; its cost may not.
CREATE TABLE geogrids AS SELECT hex_geogrid(-96, 38, 25000) AS grid;
CREATE VIRTUAL TABLE big_board USING hextable(cost, height, owner INT);
INSERT INTO big_board(q, r, cost, height, owner)
SELECT q, r, 1 + abs(q * r) % 3, iif(q = 3, NULL, r / 3.0), q FROM hex_disk(0, 0, 12);
INSERT INTO big_board(big_board) VALUES ('index');

INSERT INTO release_queries(change, query) VALUES
    ('', 'SELECT grid = hex_geogrid(-96, 38, 25000), hex_at(-105, 39.7, grid), hex_x(40, -25, grid) FROM geogrids'),
    ('INSERT INTO big_board(big_board) VALUES (''check'')', 'SELECT * FROM big_board ORDER BY q, r'),
    ('UPDATE big_board SET cost = 0.5 WHERE r = 2',
     'SELECT max(cost) FROM hex_path(-11, 0, 9, 3, ''{"costs": "big_board"}'')');

-- Seeded noise.
INSERT INTO release_queries(query) VALUES
    ('SELECT hex_random(q, r, 7), hex_noise(q, r, 9, 7, 3) FROM hex_disk(5, -2, 6)');

-- Boards on which many routes tie: which one is given, and every `dir` and source, stays the same.
CREATE TEMP VIEW boards(board) AS VALUES
    ('NULL'), ('(SELECT value FROM stored WHERE name = ''noise'')'),
    ('NULL, (SELECT value FROM stored WHERE name = ''outline'')'),
    ('NULL, NULL, (SELECT value FROM stored WHERE name = ''costs'')'),
    ('NULL, NULL, (SELECT value FROM stored WHERE name = ''halves'')'),
    ('NULL, NULL, NULL, (SELECT value FROM stored WHERE name = ''exits'')'),
    ('NULL, ''walls'', ''cells''');
INSERT INTO release_queries(query)
SELECT 'SELECT p.* FROM hex_ring(0, 0, 9) g CROSS JOIN hex_path(-1, 1, g.q, g.r, ' || board || ') p' FROM boards
UNION ALL
SELECT 'SELECT p.* FROM hex_disk(1, 1, 2) g CROSS JOIN hex_path(g.q, g.r, 2, 1, ' || board || ') p' FROM boards
UNION ALL
SELECT 'SELECT * FROM hex_path(-20, 3, 17, 4, ' || board || ')' FROM boards WHERE board NOT LIKE '%outline%'
UNION ALL
SELECT 'SELECT * FROM hex_reach(-1, 1, 11, ' || board || ')' FROM boards
UNION ALL
SELECT 'SELECT * FROM hex_nearest(''[[-4,0],[4,0],[0,4],[2,-6]]'', 7, ' || board || ')' FROM boards;
INSERT INTO release_queries(query) VALUES
    ('SELECT l.* FROM hex_ring(0, 0, 6) g CROSS JOIN hex_line(0, 0, g.q, g.r) l'),
    ('SELECT hex_at(hex_x(q, r) / 2, 1.5 * r / 2), hex_parent(q, r, 2) FROM hex_disk(0, 0, 4)');

-- Seeded values.
CREATE TEMP VIEW seeds(seed) AS VALUES (0), (1), (-1), (123456789), (9223372036854775807);
INSERT INTO release_queries(query)
SELECT 'SELECT hex_random_walls(40, 0.37, ' || seed || ')' FROM seeds
UNION ALL
SELECT printf('SELECT f, mine_solve(f, %Q) FROM (SELECT mine_lay(mine_new(14, 9), %Q, %d, %d, %Q) AS f)',
              column2, column1, seed, column3, column2)
FROM seeds, (VALUES ('easy', 'square', 0), ('medium', 'hex', 15), ('hard', 'square', 10));

-- A picture may change, but must still be drawn.
INSERT INTO release_queries(is_exact, query) VALUES
    (0, 'SELECT hex_svg(hex_svg_cells(q, r, value, q), hex_svg_edges(q, r, 0), hex_svg_path(q, r, q),
                        json_object(''title'', ''A'', ''size'', 9, ''orientation'', ''flat'', ''y_up'', json(''true''),
                                    ''scale'', ''log'')) FROM land');
