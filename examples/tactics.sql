-- One turn of a tactics game: zones of control, facing, firing arcs, cover, and two floors.
--
--     sqlite3 < examples/tactics.sql
--
-- The rules are tables, views and boards. Every search reads them by name, so it sees each change at
-- once. The turn is drawn in build/tactics.svg.
.bail on
.load build/hexboard
.mode list
.headers on

-- The field: woods, a hill with a cliff, a river with one bridge, and a tower ------------------------

CREATE TABLE cells(q INT, r INT, terrain TEXT, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO cells SELECT q, r, 'grass', 0 FROM hex_rect(0, 0, 14, 11);
UPDATE cells SET terrain = 'wood' WHERE hex_distance(q, r, 2, 1) <= 1 OR (q, r) IN (VALUES (5, 6), (5, 7), (4, 7));
UPDATE cells SET terrain = 'hill', height = 2 WHERE hex_distance(q, r, -2, 8) <= 1;
UPDATE cells SET terrain = 'hill', height = 1 WHERE (q, r) = (-2, 6);
UPDATE cells SET terrain = 'floor' WHERE hex_distance(q, r, 10, 2) <= 1;

-- Another floor is just more cells, somewhere apart. Links join it to the ground, one for each way.
INSERT INTO cells SELECT q, r, 'floor', 4 FROM hex_disk(15, 2, 1);
CREATE TABLE stairs(q INT, r INT, to_q INT, to_r INT, cost REAL);
INSERT INTO stairs VALUES (11, 1, 15, 1, 2), (15, 1, 11, 1, 1);

-- Both floors are walled round, but for a door. A door is a wall that the view leaves out while open.
CREATE TABLE masonry AS
SELECT q, r, dir, (q, r, dir) = (8, 4, 1) AS is_door, 0 AS is_open
FROM hex_border('{"table": "cells", "column": "terrain", "values": ["floor"]}');
CREATE VIEW walls AS SELECT q, r, dir FROM masonry WHERE NOT is_open;

-- The river runs along edges. Fording it, either way, costs 2 more.
CREATE TABLE fords AS
SELECT c.q, c.r, n.dir, 2 AS cost
FROM cells c, hex_neighbours(c.q, c.r) n JOIN cells other ON (other.q, other.r) = (n.q, n.r)
WHERE (2 * c.q + c.r < 12) <> (2 * n.q + n.r < 12) AND NOT (c.r = 4 AND n.r = 4);

-- The units. Each kind keeps its rules in a column ---------------------------------------------------

-- Someone on foot can jump down 2 but climb only 1. A horse pays to turn, takes no stairs, and enters no
-- terrain but the two that it has a cost for.
CREATE TABLE kinds(kind TEXT PRIMARY KEY, rules TEXT);
INSERT INTO kinds VALUES
    ('foot', '{"climb": [[-2, 1], [0, 0], [1, 1]], "links": "stairs",
        "costs": {"table": "cells", "column": "terrain", "values": {"grass": 1, "wood": 2, "hill": 1, "floor": 1}}}'),
    ('horse', '{"climb": [[-1, 0], [0, 0], [1, 1]], "pivot": 0.5,
        "costs": {"table": "cells", "column": "terrain", "values": {"grass": 0.5, "hill": 2}}}');

CREATE TABLE units(name TEXT PRIMARY KEY, side TEXT, kind TEXT, moves REAL, q INT, r INT, facing INT);
INSERT INTO units VALUES
    ('Archer', 'blue', 'foot', 3, -1, 8, 0), ('Knight', 'blue', 'horse', 7, 0, 4, 3),
    ('Scout', 'blue', 'foot', 4, 7, 2, 5),
    ('Guard', 'red', 'foot', 3, 7, 4, 3), ('Pikeman', 'red', 'foot', 3, 3, 9, 3),
    ('Thief', 'red', 'foot', 3, 6, 7, 3), ('Warlord', 'red', 'foot', 3, 16, 2, 3),
    ('Raider', 'red', 'foot', 3, 2, 2, 4);
CREATE VIEW red AS SELECT * FROM units WHERE side = 'red';

-- Red controls the cells beside its units, though not through a wall. To enter one ends a move, but a
-- unit that starts in one may leave.
CREATE VIEW red_zone AS
SELECT z.q, z.r FROM red u, hex_reach(u.q, u.r, 1, '{"walls": "walls"}') z WHERE z.cost = 1;

-- A blue unit's board: its kind's rules, and what holds for all of them. It may pass through friends.
CREATE VIEW blue AS
SELECT u.*, hex_board(k.rules, 'walls', 'walls', 'exits', 'fords', 'heights', 'cells',
                      'blocked', 'red', 'no_stop', 'units', 'stops', 'red_zone') AS board
FROM units u JOIN kinds k USING (kind) WHERE side = 'blue';

-- Moving ---------------------------------------------------------------------------------------------

.print Where blue can go on foot, and how much of that red's zones take away
CREATE VIEW blue_moves AS
SELECT u.name, m.q, m.r, m.cost FROM blue u, hex_reach(u.q, u.r, u.moves, u.board) m WHERE kind = 'foot';
SELECT name, count(*) AS cells,
       (SELECT count(*) FROM hex_reach(u.q, u.r, u.moves, hex_board(u.board, 'stops', NULL))) AS with_no_zones
FROM blue_moves JOIN blue u USING (name) GROUP BY name;

.print
.print The Knight turns about, takes the bridge, and ends facing the Guard
CREATE TABLE charge AS
WITH attacks AS (
    SELECT m.* FROM blue u, red e, hex_reach_facing(u.q, u.r, u.facing, u.moves, u.board) m
    WHERE u.name = 'Knight' AND e.name = 'Guard' AND hex_direction(m.q, m.r, e.q, e.r) = m.facing
    ORDER BY m.cost, m.q, m.r LIMIT 1)
SELECT p.* FROM blue u, attacks a, hex_path_facing(u.q, u.r, u.facing, a.q, a.r, a.facing, u.board) p
WHERE u.name = 'Knight';
SELECT count(DISTINCT hex_cell(q, r)) - 1 AS moves, count(*) - count(DISTINCT hex_cell(q, r)) AS turns,
       max(cost) AS cost
FROM charge;

-- Shooting -------------------------------------------------------------------------------------------

-- Woods, walls and high ground hide, and eyes are 1 above the ground.
CREATE VIEW woods AS SELECT q, r FROM cells WHERE terrain = 'wood';
CREATE VIEW archer AS
SELECT q, r, hex_cone(q, r, 8, facing, 60) AS arc,
       '{"opaque": "woods", "walls": "walls", "heights": "cells", "eye": 1}' AS sight
FROM units WHERE name = 'Archer';
CREATE VIEW field_of_fire AS
SELECT c.q, c.r FROM archer a, hexset_each(hexset_intersect(a.arc, hex_visible(a.q, a.r, 8, a.sight))) c;

.print
.print The Archer's shots
SELECT e.name, CASE
    WHEN (e.q, e.r) IN field_of_fire THEN 'clear'
    WHEN hex_distance(a.q, a.r, e.q, e.r) > 8 THEN 'out of range'
    WHEN NOT hexset_get(a.arc, e.q, e.r)
        THEN printf('outside the arc: turn to face %d', hex_heading(a.q, a.r, e.q, e.r))
    ELSE coalesce((SELECT printf('blocked by the wood at (%d, %d)', q, r)
                   FROM hex_sight_line(a.q, a.r, e.q, e.r) JOIN woods USING (q, r)
                   WHERE step > 0 AND (q, r) <> (e.q, e.r) ORDER BY step LIMIT 1),
                  'blocked by a wall or the ground') END AS shot
FROM archer a, red e ORDER BY e.name;

-- Two floors -----------------------------------------------------------------------------------------

-- The way to any cell beside the Warlord. With per_turn, a zone of control ends the turn, not the route.
CREATE VIEW raid AS
SELECT p.*, CAST(ceil(p.cost / u.moves - 1e-9) AS INT) AS turn FROM blue u, red e,
    hex_path_to(u.q, u.r, hex_ring(e.q, e.r, 1), hex_board(u.board, 'per_turn', u.moves)) p
WHERE u.name = 'Scout' AND e.name = 'Warlord';

.print
.print The Scout's way upstairs, with the door shut
SELECT count(*) AS cells FROM raid;
.print and with it open
UPDATE masonry SET is_open = 1 WHERE is_door;
SELECT max(cost) AS points, max(turn) AS turns, sum(step > 0 AND dir IS NULL) AS stairs FROM raid;

-- The picture ----------------------------------------------------------------------------------------

.headers off
.print
SELECT 'Wrote build/tactics.svg' WHERE writefile('build/tactics.svg', hex_svg(
    (SELECT hex_svg_cells(q, r, iif(height = 4, 'upper floor', terrain),
        iif(terrain = 'hill', '+' || CAST(height AS INT), NULL),
        '{"legend": "Ground", "colours": {"grass": "#d5e3b5", "wood": "#5f9560", "hill": "#c9b78c",
            "floor": "#e8dccb", "upper floor": "#cfc8e6"}}')
     FROM cells),
    (SELECT hex_svg_cells(q, r, 'field of fire', NULL,
        '{"legend": "The Archer", "colours": {"field of fire": "#ffc400"}, "opacity": 0.35}') FROM field_of_fire),
    (SELECT hex_svg_cells(q, r, NULL, '×') FROM red_zone JOIN cells USING (q, r)),
    (SELECT hex_svg_edges(q, r, dir, kind, '{"legend": "Edges", "colours": {"river": "#3f8fd0", "wall": "#857565"}}')
     FROM (SELECT q, r, dir, 'river' AS kind FROM fords UNION ALL SELECT q, r, dir, 'wall' FROM walls)),
    (SELECT hex_svg_path(q, r, step) FROM charge),
    (SELECT hex_svg_path(q, r, step) FROM raid),
    (SELECT hex_svg_marks(q, r, '#ffffff', NULL, '{"legend": "stairs", "symbol": "triangle", "pixels": 26}') FROM stairs),
    (SELECT hex_svg_cells(q, r, side, substr(name, 1, 1) || substr('→↗↖←↙↘', facing + 1, 1),
        '{"legend": "Sides", "colours": {"blue": "#24489c", "red": "#a3201b"}}') FROM units),
    json_object('title', 'Blue''s turn: the Knight charges, and the Scout takes the stairs. Red controls each ×')));
