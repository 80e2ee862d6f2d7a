-- A map file to tables, then a route and each side's land, drawn in build/map_file.svg.
--
--   sqlite3 < examples/map_file.sql
--   sqlite3 -cmd '.parameter set :map path/to/your.tmx' < examples/map_file.sql
--
-- :map is a Tiled, Wesnoth or HexJSON file. :tileset is a Tiled map's external tileset, if it has one.
-- Tiles and hexes may have the properties `cost` (default 1) and `blocked`. A side starts at a Tiled
-- object of the class `start` or `spawn`, which names it; at an object, tile or hex with the property
-- `side`; or at Wesnoth's numbered keeps. A map with fewer than two sides gets two.
.load build/hexboard
.load build/hexboard_import
.bail on
.mode list
.headers on

CREATE TEMP TABLE file(
  contents BLOB CONSTRAINT "the file named by :map can be read" CHECK (contents IS NOT NULL),
  format TEXT AS (CASE
    WHEN instr(contents, '<map') OR instr(contents, '"tilewidth"') THEN 'tiled'
    WHEN instr(contents, '{') THEN 'hexjson'
    ELSE 'wesnoth' END));
INSERT INTO file VALUES (readfile(coalesce(:map, 'examples/data/valley.tmx')));

-- A reader given NULL has no rows, so only one of the three does anything.
CREATE TEMP VIEW source AS
SELECT iif(format = 'tiled', contents, NULL) AS tiled,
       iif(format = 'wesnoth', contents, NULL) AS wesnoth,
       iif(format = 'hexjson', contents, NULL) AS hexjson
FROM file;

-- Tiles of the map's own tilesets go by name. An external one is known only by its path.
CREATE TEMP TABLE tiles AS
SELECT tileset, tile, class, properties FROM source, tiled_tiles(tiled)
UNION ALL
SELECT c.tileset, t.tile, t.class, t.properties
FROM tiled_tiles(readfile(:tileset)) t, (SELECT DISTINCT tileset FROM source, tiled_cells(tiled)) c
WHERE '/' || :tileset LIKE '%/' || ltrim(c.tileset, './');

-- What lies on each cell, lowest layer first. Wesnoth's costs are rough ones for a foot soldier.
CREATE TEMP TABLE pieces(q INT, r INT, terrain TEXT, properties TEXT);
INSERT INTO pieces
SELECT q, r, coalesce(class, 'tile ' || gid), properties
FROM source, tiled_cells(tiled) LEFT JOIN tiles USING (tileset, tile);
INSERT INTO pieces
SELECT q, r, terrain || coalesce('^' || overlay, ''), json_object(
  'blocked', (terrain GLOB '[XQ_]*' OR terrain GLOB 'Wo*' OR overlay GLOB 'X*')
             AND coalesce(overlay, '') NOT GLOB 'B*',
  'cost', CASE WHEN overlay GLOB '[BV]*' THEN 1
               WHEN terrain GLOB '[AMSW]*' THEN 3
               WHEN terrain GLOB '[DHTU]*' OR overlay GLOB 'F*' THEN 2 END,
  'side', iif(location GLOB '[0-9]*', 'Side ' || location, NULL))
FROM source, wesnoth_cells(wesnoth) WHERE NOT border;
INSERT INTO pieces SELECT q, r, id, properties FROM source, hexjson_cells(hexjson);

-- The top piece names a cell, the dearest sets its cost, and a cell with no cost cannot be entered.
CREATE TABLE cells(q INT, r INT, terrain TEXT, cost REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO cells
SELECT q, r, (SELECT terrain FROM pieces WHERE rowid = top), iif(blocked, NULL, coalesce(cost, 1))
FROM (SELECT q, r, max(rowid) AS top, max(properties ->> 'blocked') AS blocked,
             max(properties ->> 'cost') AS cost
      FROM pieces GROUP BY q, r);

CREATE TABLE starts(q INT, r INT, side TEXT, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT OR IGNORE INTO starts
SELECT q, r, coalesce(properties ->> 'side', name, 'Start ' || id)
FROM (SELECT o.* FROM source, tiled_objects(tiled) o) JOIN cells USING (q, r)
WHERE lower(class) IN ('start', 'spawn') OR properties ->> 'side' IS NOT NULL;
INSERT OR IGNORE INTO starts
SELECT q, r, properties ->> 'side' AS side FROM pieces WHERE side IS NOT NULL;

-- Failing that, start at both ends of the largest stretch of open ground.
WITH parts AS MATERIALIZED (
  SELECT * FROM hex_regions((SELECT hexset(q, r) FROM cells WHERE cost IS NOT NULL))),
ends AS (
  SELECT min(hex_cell(q, r)) AS first, max(hex_cell(q, r)) AS last
  FROM parts GROUP BY region ORDER BY count(*) DESC, region LIMIT 1)
INSERT OR IGNORE INTO starts
SELECT hex_q(id), hex_r(id), side
FROM (SELECT first AS id, 'West' AS side FROM ends UNION ALL SELECT last, 'East' FROM ends)
WHERE (SELECT count(DISTINCT side) FROM starts) < 2;

-- The cheapest way from the first side to the second.
CREATE TABLE route AS
WITH a AS (SELECT * FROM starts ORDER BY side, q, r LIMIT 1),
     b AS (SELECT s.* FROM starts s, a WHERE s.side <> a.side ORDER BY s.side, s.q, s.r LIMIT 1)
SELECT p.q, p.r, p.step, p.cost, a.side || ' to ' || b.side AS name
FROM a, b, hex_path(a.q, a.r, b.q, b.r, '{"costs": "cells"}') p;

-- A cell belongs to the side that gets there most cheaply.
CREATE TABLE land(q INT, r INT, side TEXT, cost REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO land
SELECT n.q, n.r, s.side, n.cost
FROM hex_nearest('starts', 9e999, '{"costs": "cells"}') n
JOIN starts s ON (s.q, s.r) = (n.source_q, n.source_r);

SELECT side, count(*) AS cells, round(max(cost), 2) AS farthest FROM land GROUP BY side;
SELECT coalesce(max(name), 'none') AS route, max(step) AS steps, round(max(cost), 2) AS cost
FROM route;

.headers off
SELECT 'Wrote build/map_file.svg' WHERE writefile('build/map_file.svg', hex_svg(
  (SELECT hex_svg_cells(q, r, side, iif(c.cost > 1, printf('%g', c.cost), NULL),
                        '{"legend": "Nearest start (★); numbers are costs above 1"}')
   FROM cells c JOIN land USING (q, r)),
  (SELECT hex_svg_cells(q, r, iif(cost IS NULL, 'Blocked', 'Out of reach'), NULL,
                        '{"colours": {"Blocked": "#55595e", "Out of reach": "#e4e4e4"}}')
   FROM cells WHERE (q, r) NOT IN (SELECT q, r FROM land)),
  (SELECT hex_svg_path(q, r, step) FROM route),
  (SELECT hex_svg_cells(q, r, NULL, printf('%g', cost)) FROM cells WHERE cost > 1 AND (q, r) IN (SELECT q, r FROM route)),
  (SELECT hex_svg_cells(q, r, side, '★', '{"legend": false}') FROM starts),
  (SELECT json_object(
     'title', 'Each side''s land' || coalesce(', and the route from ' || (SELECT name FROM route), ''),
     'orientation', CASE format
       WHEN 'tiled' THEN (SELECT orientation FROM tiled_map(contents))
       WHEN 'hexjson' THEN iif(instr(contents, 'odd-q"') + instr(contents, 'even-q"'), 'flat', 'pointy')
       ELSE 'flat' END)
   FROM file)));
