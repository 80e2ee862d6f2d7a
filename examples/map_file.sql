-- A map file to tables, then a route and each side's land, drawn in build/map_file.svg. A Tiled map
-- is also saved with a road along that route, as build/map_file.tmx or build/map_file.tmj.
--
--   sqlite3 < examples/map_file.sql
--   sqlite3 -cmd '.parameter set :map path/to/your.tmx' < examples/map_file.sql
--
-- :map is a Tiled, Wesnoth or HexJSON file. A Tiled map's tilesets and templates are read from where
-- it says they are, or else from its own folder. :tileset is one more, that lies elsewhere.
-- Tiles and hexes may have the properties `cost` (default 1) and `blocked`. A side starts at a Tiled
-- object of the class `start` or `spawn`, which names it; at an object, tile or hex with the property
-- `side`; or at Wesnoth's numbered keeps. A map with fewer than two sides gets two.
.load build/hexboard
.load build/hexboard_import
.bail on
.mode list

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

-- The files that a Tiled map names are among its quoted strings, so split it at each quote.
CREATE TEMP TABLE named AS
WITH strings(value, quoted) AS (
  SELECT DISTINCT value, '"' || value || '"'
  FROM source, json_each('[' || replace(json_quote(tiled || ' '), '\"', '","') || ']')
  WHERE lower(value) GLOB '*.t[xj]' OR lower(value) GLOB '*.ts[xj]' OR value LIKE '%.json' OR value LIKE '%.xml'),
-- In JSON, Tiled writes a slash as \/, and a letter outside ASCII as \u and its number.
paths(path) AS (
  SELECT DISTINCT iif(value GLOB '*\[/u]*' AND json_valid(quoted), quoted ->> '$', replace(value, '&amp;', '&'))
  FROM strings),
-- Trimming every character but the slashes off a path leaves its folder.
home(folder) AS (SELECT coalesce(rtrim(:map, replace(replace(:map, '/', ''), '\', '')), 'examples/data/'))
SELECT path, CAST(coalesce(
  readfile(iif(path GLOB '/*' OR path GLOB '?:*', '', folder) || path),
  readfile(folder || name),
  iif(substr(:tileset, -length(name)) = name, readfile(:tileset), NULL)) AS TEXT) AS contents
FROM home, (SELECT path, substr(path, length(rtrim(path, replace(path, '/', ''))) + 1) AS name FROM paths);

CREATE TEMP TABLE given AS
SELECT iif(count(contents), json_group_object(path, contents), NULL) AS files FROM named;
CREATE TEMP TABLE placed AS SELECT c.* FROM source, given, tiled_cells(tiled, files) c;
CREATE TEMP TABLE tiles AS SELECT t.* FROM source, given, tiled_tiles(tiled, files) t;
CREATE TEMP TABLE objects AS SELECT o.* FROM source, given, tiled_objects(tiled, files) o;

-- A map that comes with none of its tilesets can still be drawn.
.headers off
SELECT DISTINCT 'Not found: ' || path || ', so all its tiles cost 1'
FROM named JOIN placed ON tileset = path WHERE (SELECT files FROM given) IS NULL;
.headers on

-- What lies on each cell, lowest layer first. Wesnoth's costs are rough ones for a foot soldier.
CREATE TEMP TABLE pieces(q INT, r INT, terrain TEXT, properties TEXT);
INSERT INTO pieces
SELECT q, r, coalesce(class, 'tile ' || gid), properties
FROM placed LEFT JOIN tiles USING (tileset, tile) ORDER BY placed.rowid;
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
FROM objects JOIN cells USING (q, r)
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
                        '{"legend": "Nearest start; numbers are costs above 1"}')
   FROM cells c JOIN land USING (q, r)),
  (SELECT hex_svg_cells(q, r, iif(cost IS NULL, 'Blocked', 'Out of reach'), NULL,
                        '{"colours": {"Blocked": "#55595e", "Out of reach": "#e4e4e4"}}')
   FROM cells c WHERE NOT EXISTS (SELECT 1 FROM land WHERE (q, r) = (c.q, c.r))),
  (SELECT hex_svg_path(q, r, step) FROM route),
  (SELECT hex_svg_cells(q, r, NULL, printf('%g', cost)) FROM cells WHERE cost > 1 AND (q, r) IN (SELECT q, r FROM route)),
  (SELECT hex_svg_marks(q, r, NULL, side, '{"symbol": "star", "pixels": 20, "legend": "Start"}') FROM starts),
  (SELECT hex_svg_marks(q, r, NULL, coalesce(name, class), '{"pixels": 11}')
   FROM objects o JOIN cells USING (q, r) WHERE NOT EXISTS (SELECT 1 FROM starts WHERE (q, r) = (o.q, o.r))),
  (SELECT json_object(
     'title', 'Each side''s land' || coalesce(', and the route from ' || (SELECT name FROM route), ''),
     'orientation', CASE format
       WHEN 'tiled' THEN (SELECT orientation FROM tiled_map(contents))
       WHEN 'hexjson' THEN iif(instr(contents, 'odd-q"') + instr(contents, 'even-q"'), 'flat', 'pointy')
       ELSE 'flat' END)
   FROM file)));

-- The road goes on the lowest layer that has tiles and a name of its own. It is made of the cheapest
-- tile of that layer's tilesets. The saved map names its files as before, so move it beside the original.
WITH ground AS MATERIALIZED (
  SELECT * FROM placed WHERE layer = (
    SELECT layer FROM placed WHERE layer IN (
      SELECT layer FROM source, tiled_layers(tiled) WHERE kind = 'tile' GROUP BY layer HAVING count(*) = 1)
    ORDER BY rowid LIMIT 1)),
choices AS (
  SELECT layer, gid, properties, count(*) AS uses FROM ground LEFT JOIN tiles USING (tileset, tile) GROUP BY gid
  UNION ALL
  SELECT layer, first_gid + tile, properties, 0
  FROM (SELECT DISTINCT layer, tileset, gid - tile AS first_gid FROM ground) JOIN tiles USING (tileset)),
road AS (
  SELECT layer, gid FROM choices
  ORDER BY coalesce(properties ->> 'blocked', 0), coalesce(properties ->> 'cost', 1), uses DESC, gid LIMIT 1),
edited(map) AS MATERIALIZED (
  SELECT tiled_write(tiled, layer, (
    SELECT hexmap(q, r, iif(step IS NULL, ground.gid, road.gid)) FROM ground LEFT JOIN route USING (q, r)))
  FROM source, road)
SELECT 'Wrote ' || path
FROM (SELECT map, iif(rtrim(map, char(9, 10, 13, 32)) GLOB '*>', 'build/map_file.tmx', 'build/map_file.tmj') AS path FROM edited)
WHERE writefile(path, map);
