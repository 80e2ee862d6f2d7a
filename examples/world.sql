-- A world from a seed: continents that wrap, roads, borders, a march of several turns, fog and flight.
--
--     sqlite3 < examples/world.sql
--     sqlite3 -cmd '.parameter set :seed 12' < examples/world.sql
--
-- It draws the world in build/world.svg. Its east and west sides are joined.
.bail on
.load build/hexboard
.mode list

-- One board serves every call, since each uses just the keys that concern it. Nobody can enter a terrain
-- that has no cost.
CREATE TABLE world AS SELECT coalesce(:seed, 1) AS seed, '{"wrap_cols": 64, "heights": "cells", "eye": 1.5,
    "costs": {"table": "cells", "column": "terrain", "values": {"plain": 1, "forest": 2, "hill": 2}}}' AS board;

-- The land. Ranking the noise makes the same share of every world sea, hill and mountain --------------

CREATE TABLE cells(q INT, r INT, terrain TEXT, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO cells
WITH ranked AS (
    -- The second term sinks the poles.
    SELECT q, r, hex_noise(q, r, 4, seed + 1, 2, board) AS rain, percent_rank() OVER (
               ORDER BY hex_noise(q, r, 11, seed, 4, board) - max(0, abs(r - 18.5) - 14) / 6) AS rank
    FROM world, hex_rect(0, 0, 64, 38))
SELECT q, r, CASE WHEN rank < 0.4 THEN 'ocean' WHEN rank < 0.52 THEN 'coast' WHEN rank >= 0.965 THEN 'mountain'
                  WHEN rank >= 0.87 THEN 'hill' WHEN rain > 0.15 THEN 'forest' ELSE 'plain' END,
       max(0, rank - 0.52) * 10
FROM ranked;

CREATE VIEW land AS SELECT q, r FROM cells WHERE terrain NOT IN ('ocean', 'coast');
SELECT printf('%d cells of land in %d masses, which would count as %d without the wrap',
              count(*), max(region), (SELECT max(region) FROM hex_regions('land')))
FROM world, hex_regions('land', board);

-- Cities on the plains, at least eight steps apart, and the roads that join them ------------------------

CREATE TABLE cities AS SELECT c.q, c.r FROM world,
    hex_spaced((SELECT hexmap(q, r, hex_random(q, r, seed)) FROM cells WHERE terrain = 'plain'), 8, board) c;
CREATE TABLE roads AS SELECT q, r, road, step FROM world, hex_network('cities', board);
CREATE INDEX roads_by_cell ON roads(q, r);
SELECT printf('%d cities, with %d steps of road', (SELECT count(*) FROM cities), sum(step > 0)) FROM roads;

-- Land belongs to the city that reaches it soonest. A frontier is a realm's border with another ---------

CREATE TABLE realms AS
SELECT hexset(q, r) AS cells FROM world, hex_nearest('cities', 9e999, board) GROUP BY source_q, source_r;
CREATE TABLE frontiers AS SELECT DISTINCT q, r, dir FROM world, realms,
    edgeset_except(hex_border(cells, board), hex_border((SELECT hexset_union(cells) FROM realms), board));

-- A march between the two cities furthest apart, at 3 points a turn, and 1/3 a step on a road -----------

CREATE TABLE march AS
SELECT p.*, CAST(ceil(p.cost / 3 - 1e-9) AS INT) AS turn
FROM (SELECT m.*, board FROM world, hex_matrix('cities', 'cities', 9e999, board) m ORDER BY cost DESC, 1, 2 LIMIT 1) j,
     hex_path(j.source_q, j.source_r, j.q, j.r,
              hex_board(j.board, 'roads', 'roads', 'road_cost', 1 / 3.0, 'per_turn', 3)) p;
SELECT printf('The longest march takes %d turns and %d steps', max(turn), max(step)) FROM march;

-- Fog lifts from whatever the army sees on its way ------------------------------------------------------

CREATE TABLE explored AS SELECT hexset_union(hex_visible(q, r, 7, board)) AS cells FROM world, march;
SELECT printf('The army sees %d cells on the way', hexset_count(cells)) FROM explored;

-- Flight from the army's camp after two turns -----------------------------------------------------------

-- Each cell starts with -1.2 times the army's cost to reach it, up to a safe 12. The best total from any
-- cell then leads to real safety, even past the army, rather than into the nearest dead end.
CREATE VIEW camp AS SELECT q, r FROM march WHERE turn <= 2 ORDER BY step DESC LIMIT 1;
CREATE TABLE danger AS SELECT n.q, n.r, n.cost FROM world, hex_nearest('camp', 12, board) n;
CREATE TABLE flight AS
SELECT f.q, f.r, f.cost, f.dir FROM world,
    hex_nearest((SELECT hexmap(q, r, -1.2 * cost) FROM danger WHERE cost > 0), 0,
                hex_board(board, 'toward', true, 'blocked', 'camp')) f;

.print
.print Which way to run from the army (A); ~ is sea or mountain
SELECT hex_draw(d.q, d.r, CASE WHEN d.step = 0 THEN 'A' WHEN f.cost IS NULL THEN '~'
                               ELSE coalesce(substr('→↗↖←↙↘', f.dir + 1, 1), 'o') END)
FROM world, camp c, hex_spiral(c.q, c.r, 3) d, hex_wrap(d.q, d.r, world.board) w
LEFT JOIN flight f ON (f.q, f.r) = (w.q, w.r);

-- The picture -------------------------------------------------------------------------------------------

.print
SELECT 'Wrote build/world.svg' FROM world WHERE writefile('build/world.svg', hex_svg(
    (SELECT hex_svg_cells(q, r, terrain, NULL, '{"legend": "Terrain", "colours": {
                "ocean": "#4a86b4", "coast": "#8bbfdb", "plain": "#cfe0a0", "forest": "#74a56c",
                "hill": "#c4b184", "mountain": "#8d8179"}}') FROM cells),
    (SELECT hex_svg_cells(q, r, 'unseen by the army', NULL,
                          '{"colours": {"unseen by the army": "#101828"}, "opacity": 0.27}')
     FROM cells, explored e WHERE NOT hexset_get(e.cells, q, r)),
    (SELECT hex_svg_edges(q, r, dir, 'frontier', '{"colours": {"frontier": "#9c3bb5"}}') FROM frontiers),
    (SELECT hex_svg_lines(a.q, a.r, b.q, b.r, '#4a3f38', 2, '{"legend": "road"}')
     FROM roads a JOIN roads b ON (b.road, b.step) = (a.road, a.step + 1)),
    (SELECT hex_svg_path(q, r, step) FROM march),
    (SELECT hex_svg_marks(q, r, NULL, NULL, '{"legend": "city", "symbol": "square"}') FROM cities),
    (SELECT hex_svg_marks(q, r, '#ffb300', turn, '{"legend": "end of a turn"}')
     FROM march WHERE step IN (SELECT max(step) FROM march WHERE turn > 0 GROUP BY turn)),
    json_object('size', 10, 'board', json(board),
                'title', printf('World %d, whose east and west sides are joined, and its longest march', seed))));
