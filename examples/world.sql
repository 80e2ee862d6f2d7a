-- A world from a seed: continents that wrap, roads, borders, a march of several turns, fog and flight.
--
--     sqlite3 < examples/world.sql
--     sqlite3 -cmd '.parameter set :seed 12' < examples/world.sql
--
-- It draws the world in build/world.svg. Its east and west sides are joined.
.bail on
.load build/hexboard
.mode list

CREATE TABLE world AS SELECT coalesce(:seed, 1) AS seed, '{"wrap_cols": 64}' AS wrap;

-- The land. Ranking the noise makes the same share of every world sea, hill and mountain --------------

CREATE TABLE terrains(terrain TEXT PRIMARY KEY, from_rank REAL, cost REAL);
INSERT INTO terrains VALUES
    ('ocean', 0, NULL), ('coast', 0.4, NULL), ('plain', 0.52, 1), ('hill', 0.87, 2),
    ('mountain', 0.965, NULL), ('forest', NULL, 2);

CREATE TABLE cells(q INT, r INT, terrain TEXT, cost REAL, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO cells
WITH ranked AS (
    -- The second term sinks the poles.
    SELECT q, r, hex_noise(q, r, 4, seed + 1, 2, wrap) AS rain, percent_rank() OVER (
               ORDER BY hex_noise(q, r, 11, seed, 4, wrap) - max(0, abs(r - 18.5) - 14) / 6) AS rank
    FROM world, hex_rect(0, 0, 64, 38)),
named AS (
    SELECT *, (SELECT terrain FROM terrains WHERE from_rank <= rank ORDER BY from_rank DESC LIMIT 1) AS lie
    FROM ranked)
SELECT q, r, terrain, cost, max(0, rank - 0.52) * 10
FROM named JOIN terrains ON terrain = iif(lie = 'plain' AND rain > 0.15, 'forest', lie);

CREATE VIEW land AS SELECT q, r FROM cells WHERE terrain NOT IN ('ocean', 'coast');
SELECT printf('%d cells of land in %d masses, which would count as %d without the wrap',
              count(*), max(region), (SELECT max(region) FROM hex_regions('land')))
FROM world, hex_regions('land', wrap);

-- Cities: each plain that draws the lowest lot within five steps ---------------------------------------

CREATE TABLE cities(id INTEGER PRIMARY KEY, q INT, r INT, UNIQUE (q, r));
INSERT INTO cities(q, r)
SELECT c.q, c.r FROM world, cells c WHERE c.terrain = 'plain' AND NOT EXISTS (
    SELECT 1 FROM hexset_wrap(hex_disk(c.q, c.r, 5), wrap) n CROSS JOIN cells o ON (o.q, o.r) = (n.q, n.r)
    WHERE o.terrain = 'plain' AND hex_random(o.q, o.r, seed) < hex_random(c.q, c.r, seed))
ORDER BY c.q, c.r;

-- Roads join two cities unless a third is nearer to both. A road is a link each way, at 1/3 a step -----

CREATE VIEW cross_country AS SELECT hex_board(wrap, 'costs', 'cells') AS board FROM world;

CREATE TABLE journeys AS
SELECT a.id AS origin, b.id AS goal, m.cost
FROM cross_country, hex_matrix('cities', 'cities', 9e999, board) m
JOIN cities a ON (a.q, a.r) = (m.source_q, m.source_r) JOIN cities b ON (b.q, b.r) = (m.q, m.r);

CREATE TABLE roads(q INT, r INT, to_q INT, to_r INT, cost REAL, PRIMARY KEY (q, r, to_q, to_r));
INSERT INTO roads
WITH pairs AS (
    SELECT * FROM journeys j WHERE origin < goal AND NOT EXISTS (
        SELECT 1 FROM journeys x JOIN journeys y USING (origin)
        WHERE x.goal = j.origin AND y.goal = j.goal AND max(x.cost, y.cost) < j.cost)),
steps AS MATERIALIZED (
    SELECT p.q, p.r, lead(p.q) OVER route AS to_q, lead(p.r) OVER route AS to_r
    FROM cross_country, pairs JOIN cities a ON a.id = origin JOIN cities b ON b.id = goal,
         hex_path(a.q, a.r, b.q, b.r, board) p
    WINDOW route AS (PARTITION BY origin, goal ORDER BY p.step))
SELECT q, r, to_q, to_r, 1 / 3.0 FROM steps WHERE to_q IS NOT NULL
UNION SELECT to_q, to_r, q, r, 1 / 3.0 FROM steps WHERE to_q IS NOT NULL;

CREATE VIEW by_road AS SELECT hex_board(board, 'links', 'roads') AS board FROM cross_country;
SELECT printf('%d cities, with %d steps of road', (SELECT count(*) FROM cities), count(*) / 2) FROM roads;

-- Borders: land belongs to the city that reaches it soonest, within 8 points ----------------------------

CREATE TABLE realms(q INT, r INT, city INT, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO realms
SELECT n.q, n.r, c.id
FROM cross_country, hex_nearest('cities', 8, board) n JOIN cities c ON (c.q, c.r) = (n.source_q, n.source_r);

CREATE VIEW borders AS
SELECT a.q, a.r, n.dir FROM world, realms a, hex_neighbours(a.q, a.r) n, hex_wrap(n.q, n.r, wrap) w
JOIN cells c ON (c.q, c.r) = (w.q, w.r) LEFT JOIN realms b ON (b.q, b.r) = (w.q, w.r)
WHERE b.city IS NOT a.city AND c.cost IS NOT NULL;

-- A march between the two cities furthest apart, at 3 points a turn -------------------------------------

CREATE TABLE march AS
SELECT p.*, CAST(ceil(p.cost / 3 - 1e-9) AS INT) AS turn
FROM by_road, (SELECT * FROM journeys ORDER BY cost DESC, origin, goal LIMIT 1) j
JOIN cities a ON a.id = j.origin JOIN cities b ON b.id = j.goal,
     hex_path(a.q, a.r, b.q, b.r, hex_board(board, 'per_turn', 3)) p;

SELECT printf('The longest march takes %d turns and %d steps, %d of them across the seam',
              max(b.turn), max(b.step), total(hex_distance(a.q, a.r, b.q, b.r) > 1))
FROM march a JOIN march b ON b.step = a.step + 1;

-- Fog lifts from whatever the army sees on its way ------------------------------------------------------

CREATE TABLE explored AS
SELECT hexset_union(hex_visible(m.q, m.r, 7, hex_board(wrap, 'heights', 'cells', 'eye', 1.5))) AS cells
FROM world, march m;
SELECT printf('The army sees %d cells on the way', hexset_count(cells)) FROM explored;

-- Flight from the army's camp after two turns ------------------------------------------------------------

-- Each cell starts with -1.2 times the army's cost to reach it, up to a safe 12. The best total from any
-- cell then leads to real safety, even past the army, rather than into the nearest dead end.
CREATE VIEW camp AS SELECT q, r FROM march WHERE turn <= 2 ORDER BY step DESC LIMIT 1;
CREATE TABLE danger AS SELECT n.q, n.r, n.cost FROM cross_country, hex_nearest('camp', 12, board) n;
CREATE TABLE flight AS
SELECT f.q, f.r, f.cost, f.dir FROM cross_country,
    hex_nearest((SELECT hexmap(q, r, -1.2 * cost) FROM danger WHERE cost > 0), 0,
                hex_board(board, 'toward', true, 'blocked', 'camp')) f;

.print
.print Which way to run from the army (A); ~ is sea or mountain
SELECT hex_draw(d.q, d.r, CASE WHEN d.step = 0 THEN 'A' WHEN f.cost IS NULL THEN '~'
                               ELSE coalesce(substr('→↗↖←↙↘', f.dir + 1, 1), 'o') END)
FROM world, camp c, hex_spiral(c.q, c.r, 3) d, hex_wrap(d.q, d.r, wrap) w
LEFT JOIN flight f ON (f.q, f.r) = (w.q, w.r);

-- The picture -------------------------------------------------------------------------------------------

CREATE VIEW marks AS
SELECT q, r, 'road' AS mark, NULL AS label FROM roads
UNION ALL SELECT q, r, 'march', NULL FROM march
UNION ALL SELECT q, r, 'city', NULL FROM cities
UNION ALL SELECT q, r, 'end of a turn', turn FROM march WHERE step IN (SELECT max(step) FROM march GROUP BY turn);

.print
SELECT 'Wrote build/world.svg' WHERE writefile('build/world.svg', hex_svg(
    (SELECT hex_svg_cells(q, r, terrain, NULL, '{"legend": "Terrain", "colours": {
                "ocean": "#4a86b4", "coast": "#8bbfdb", "plain": "#cfe0a0", "forest": "#74a56c",
                "hill": "#c4b184", "mountain": "#8d8179"}}') FROM cells),
    (SELECT hex_svg_cells(q, r, mark, label, '{"legend": "Travel", "colours": {
                "city": "#ff4fa3", "road": "#4a3f38", "march": "#ffb300", "end of a turn": "#b33c00"}}') FROM marks),
    (SELECT hex_svg_edges(q, r, dir, 'border',
                          '{"legend": "Realms", "colours": {"border": "#7b1fa2"}}') FROM borders),
    (SELECT hex_svg_cells(q, r, 'unseen by the army', NULL,
                          '{"legend": "Fog", "colours": {"unseen by the army": "#101828"}, "opacity": 0.27}')
     FROM cells, explored e WHERE NOT hexset_get(e.cells, q, r)),
    json_object('size', 10, 'title', (SELECT printf('World %d, whose east and west sides are joined', seed) FROM world))));
