-- An island with a castle and three units, and the questions that a game would ask of it.
--
--     sqlite3 < examples/demo.sql
--
-- It draws the board in the terminal and in build/demo.svg.

.bail on
.load build/hexboard
.read sql/schema.sql

-- The land: a few overlapping hills, roughened by seeded noise -----------------------------------

CREATE TABLE hills(q, r, top, radius);
INSERT INTO hills VALUES (2, 12, 34, 7), (5, 6, 30, 6), (11, 8, 22, 7), (13, 5, 66, 4),
                         (19, 9, 46, 8), (11, 14, 24, 5);

INSERT INTO cells(q, r, height)
SELECT c.q, c.r,
       sum(top * max(0, radius - hex_distance(c.q, c.r, h.q, h.r)) / radius) - 8
           + 4 * hexset_get(hex_random_walls(50, 0.4, 1), c.q, c.r)
FROM hex_rect(0, 0, 32, 19) c, hills h GROUP BY c.q, c.r;

CREATE TABLE terrain(name PRIMARY KEY, lowest, cost, glyph, colour);
INSERT INTO terrain VALUES
    ('sea',      -99, NULL, ' ', '#3f7fae'), ('shallows', -3, NULL, '~', '#86bcd9'),
    ('beach',      2,    1, '.', '#efe2b3'), ('meadow',    8,    1, '.', '#b9d58b'),
    ('upland',    22,    2, ',', '#9dbb74'), ('hill',     34,    3, 'n', '#bfae85'),
    ('mountain',  46, NULL, '^', '#9a8f86'), ('snow',     66, NULL, '^', '#f2f0ee'),
    ('forest',  NULL,    3, 'f', '#5f9560'), ('floor',  NULL,    1, '_', '#e3d5c3'),
    ('rampart', NULL, NULL, '#', '#5d5650');

CREATE TABLE tiles(q INT, r INT, terrain REFERENCES terrain, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO tiles
SELECT q, r, (SELECT name FROM terrain WHERE lowest <= height ORDER BY lowest DESC LIMIT 1) FROM cells;
UPDATE tiles SET terrain = 'forest'
WHERE terrain IN ('meadow', 'upland') AND hexset_get(hexset_grow(hex_random_walls(50, 0.05, 3), 1), q, r);

-- The buildings: a round tower joined to a hall, and a rampart across the way ---------------------

CREATE TABLE buildings(name, floor, footprint);
INSERT INTO buildings VALUES
    ('tower', 'floor', arc_fill(22, 9, 48)),
    ('hall', 'floor', box_fill(19, 9, 4, 2)),
    ('rampart', 'rampart', wall_cells(11, 8, 7, 6));

REPLACE INTO tiles SELECT c.q, c.r, floor FROM buildings, hexset_each(footprint) c;
UPDATE cells SET cost = t.cost
FROM tiles JOIN terrain t ON t.name = tiles.terrain WHERE (tiles.q, tiles.r) = (cells.q, cells.r);

-- One outline round both rooms, less a gate.
INSERT INTO walls
SELECT * FROM edgeset_except(
    (SELECT combine_cut(footprint, 1) FROM buildings WHERE floor = 'floor'), '[[18,10,4],[18,10,5]]');

CREATE TABLE units(name, q INT, r INT, moves, PRIMARY KEY (q, r));
INSERT INTO units VALUES ('Knight', 3, 7, 4), ('Archer', 0, 14, 2), ('Scout', 11, 13, 3);

-- The rules of moving, in one place: units block the way, and so do walls and cells with no cost.
CREATE TABLE rules AS SELECT '{"costs": "cells", "walls": "walls", "blocked": "units"}' AS board;

-- The questions -----------------------------------------------------------------------------------

.mode column
.headers on
.nullvalue -

.print How many steps apart are the units, as the crow flies?
SELECT a.name AS "from", b.name AS "to", hex_distance(a.q, a.r, b.q, b.r) AS steps
FROM units a, units b WHERE a.name < b.name ORDER BY 1, 2;

.print
.print What is next to the knight?
SELECT n.dir, n.q, n.r, terrain, cost, height
FROM units u, hex_neighbours(u.q, u.r) n
JOIN tiles t ON (t.q, t.r) = (n.q, n.r) JOIN cells c ON (c.q, c.r) = (n.q, n.r)
WHERE u.name = 'Knight' ORDER BY n.dir;

.print
.print Where would an arrow land, exactly three steps from the archer?
SELECT terrain, count(*) AS cells
FROM units u, hex_ring(u.q, u.r, 3) c JOIN tiles t ON (t.q, t.r) = (c.q, c.r)
WHERE u.name = 'Archer' GROUP BY 1 ORDER BY 2 DESC, 1;

.print
.print Where can each unit go this turn, given the others, the walls and the ground?
CREATE VIEW reach AS
SELECT u.name, u.moves, c.q, c.r, c.cost FROM rules, units u, hex_reach(u.q, u.r, u.moves, board) c;
SELECT name, moves, count(*) AS cells FROM reach GROUP BY name;

.print
.print At what height should each building stand, and how uneven is the ground under it?
SELECT name, hexset_count(footprint) AS cells, round(seat_height(footprint, 'cells'), 1) AS seat,
       seat_height(footprint, 'cells', 'high') - seat_height(footprint, 'cells', 'low') AS uneven
FROM buildings;

.print
.print What is the cheapest way for the knight into the tower?
CREATE VIEW route AS
SELECT p.* FROM rules, units u, hex_path(u.q, u.r, 22, 9, board) p WHERE u.name = 'Knight';
SELECT max(step) AS steps, max(cost) AS cost FROM route;

-- The pictures ------------------------------------------------------------------------------------

.mode list
.headers off

.print
SELECT hex_draw(q, r, coalesce(substr(u.name, 1, 1), iif(step, '*', glyph)))
FROM tiles JOIN terrain t ON t.name = terrain LEFT JOIN units u USING (q, r) LEFT JOIN route USING (q, r);
.print
.print "K A S units   * route   _ castle   # rampart   f forest   n hill   ^ mountain   ~ water"

.print
WITH palette AS (
         SELECT json_object('legend', 'Terrain', 'colours', json_group_object(name, colour)) AS style FROM terrain),
     outlines AS (SELECT name, hex_border(hexset(q, r)) AS edges FROM reach GROUP BY name)
SELECT 'Wrote build/demo.svg' WHERE writefile('build/demo.svg', hex_svg(
    (SELECT hex_svg_cells(q, r, terrain, NULL, style) FROM tiles, palette),
    (SELECT hex_svg_edges(q, r, dir, name, '{"legend": "Reach"}') FROM outlines, edgeset_each(edges)),
    (SELECT hex_svg_edges(q, r, dir) FROM walls),
    (SELECT hex_svg_path(q, r, step) FROM route),
    (SELECT hex_svg_cells(q, r, NULL, CAST(cost AS INT)) FROM reach WHERE cost > 0),
    (SELECT hex_svg_cells(q, r, '#26303b', substr(name, 1, 1)) FROM units),
    json_object('title', 'Where each unit can go, and the knight''s cheapest way into the castle', 'size', 15)));
