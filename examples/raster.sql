-- A raster of heights to slopes, hillshade, rivers, watersheds and walking times.
--
--   sqlite3 < examples/raster.sql
--   gdal_translate -of AAIGrid dem.tif dem.asc
--   sqlite3 -cmd '.parameter set :grid dem.asc' results.db < examples/raster.sql
--
-- :grid is an ESRI ASCII grid of heights in metres. Without it, a made-up island is used.
-- :degrees is 1 if its x and y are longitude and latitude, and 0 if they are metres. By default a
-- pixel under 0.05 wide means degrees. A coarser grid that fits on the globe needs it to be given.
-- :size is a cell's side in metres. By default a cell has a pixel's area, or more where that would
-- make over 100,000 cells.
--
-- The results are in a new table `terrain`, and drawn in build/raster.svg, raster_slopes.svg,
-- raster_watersheds.svg and raster_walking.svg.
.load build/hexboard
.load build/hexboard_import
.bail on
.mode list

CREATE TEMP TABLE file(
  contents BLOB CONSTRAINT "the file named by :grid can be read" CHECK (contents IS NOT NULL));
INSERT INTO file VALUES (readfile(coalesce(:grid, 'examples/data/island.asc')));
SELECT 'No :grid was given, so this is the made-up sample' WHERE :grid IS NULL;

-- With cells this large, asc_cells only checks the file, and says what is wrong with it.
CREATE TEMP TABLE checked AS SELECT count(*) FROM file, asc_cells(contents, 1e99, NULL, 'sum');

-- The header gives the default size, and the centre of a geogrid.
CREATE TEMP TABLE header AS
WITH head(text) AS (SELECT replace(lower(substr(contents, 1, 600)), ',', '.') FROM file)
SELECT column1 AS name, CAST(substr(text, instr(text, column2) + length(column2)) AS REAL) AS number
FROM head, (VALUES ('columns', 'ncols'), ('rows', 'nrows'), ('pixel', 'cellsize'), ('pixel', 'dy'),
                   ('x', 'xllcorner'), ('x', 'xllcenter'), ('y', 'yllcorner'), ('y', 'yllcenter'))
WHERE instr(text, column2);

CREATE TEMP TABLE settings(
  side REAL CONSTRAINT "the file is plain ASCII, or :size and :degrees = 0 are given" CHECK (side NOT NULL),
  size,
  is_degrees CONSTRAINT "the grid could be in degrees or metres: give :degrees as 1 or 0" CHECK (is_degrees NOT NULL));
WITH grid AS (
  SELECT max(number) FILTER (WHERE name = 'columns') AS width, max(number) FILTER (WHERE name = 'rows') AS height,
         max(number) FILTER (WHERE name = 'x') AS x, max(number) FILTER (WHERE name = 'y') AS y,
         max(number) FILTER (WHERE name = 'pixel') AS pixel
  FROM header
), placed AS (
  SELECT *, x + pixel * width / 2 AS longitude, y + pixel * height / 2 AS latitude,
         coalesce(:degrees, CASE WHEN pixel < 0.05 THEN abs(y) <= 90
                                 WHEN pixel <= 5 AND abs(y + pixel * height / 2) + pixel * height / 2 <= 90 + pixel
                                      AND abs(x) <= 360 AND pixel * (width - 1) <= 360 THEN NULL
                                 ELSE 0 END) AS is_degrees
  FROM grid
), sized AS (
  SELECT *, coalesce(:size, CAST(printf('%.1e', 0.62 * pixel * sqrt(max(1, width * height / 1e5))
           * iif(is_degrees, 111195 * sqrt(abs(cos(radians(latitude)))), 1)) AS REAL)) AS side
  FROM placed
)
INSERT INTO settings
SELECT iif(pixel IS NULL AND (:size IS NULL OR :degrees IS NOT 0), NULL, side),
       iif(is_degrees, hex_geogrid(longitude, latitude, side), side), is_degrees
FROM sized;

CREATE TEMP TABLE ground(q INT, r INT, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO ground SELECT q, r, value FROM file, settings, asc_cells(contents, size, NULL, 'bilinear');
CREATE TEMP TABLE checks(
  cells INT CONSTRAINT "at least 7 cells must have a height: check :size and :degrees" CHECK (cells >= 7));
INSERT INTO checks SELECT count(*) FROM ground;

-- Water leaves at the outer rim only, so it runs round a hole in the data and not into it.
CREATE TEMP TABLE water AS
WITH land(cells) AS MATERIALIZED (SELECT hexset(q, r) FROM ground)
SELECT f.* FROM land, hex_flow('ground', box_ring_in(hexset_union(cells, hex_enclosed(cells)))) f;

-- The walk starts at the mouth of the largest river, and ends at the highest ground that it can reach.
CREATE TEMP TABLE mouth AS SELECT q, r FROM water WHERE dir IS NULL ORDER BY flow DESC, q, r LIMIT 1;

-- Tobler's rule: on a gradient g, people walk at 6 exp(-3.5 |g + 0.05|) km/h. As a pace curve, that
-- is the minutes that one move takes, by its rise. The curve ends at 45 degrees, up and down, and
-- so forbids anything steeper.
CREATE TEMP TABLE walker AS
WITH RECURSIVE gradients(percent) AS (SELECT -100 UNION ALL SELECT percent + 1 FROM gradients WHERE percent < 100),
move(metres) AS (SELECT sqrt(3) * side FROM settings)
SELECT json_object('heights', 'ground', 'pace', json_group_array(json_array(
         metres * percent / 100, 60 * metres / (6000 * exp(-3.5 * abs(percent / 100.0 + 0.05)))))) AS board
FROM move, gradients;

-- Hillshade is the cosine of the angle between the ground's normal and the sun, which stands 45
-- degrees high in the north-west: at an angle of 135 from +x.
CREATE TABLE terrain(q INT, r INT, height REAL, slope REAL, aspect REAL, shade REAL, lake_depth REAL,
                     drained_km2 REAL, watershed INT, minutes REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO terrain(q, r, height, slope, aspect, shade)
SELECT q, r, height, slope, aspect,
       max(0, sqrt(0.5) * (cos(radians(slope)) + sin(radians(slope)) * cos(radians(coalesce(aspect, 0) - 135))))
FROM settings, hex_slope('ground', size) JOIN ground USING (q, r);

UPDATE terrain
SET lake_depth = filled - height, drained_km2 = w.flow * 1.5 * sqrt(3) * side * side / 1e6, watershed = rank
FROM settings, water w JOIN (
  SELECT q AS outlet_q, r AS outlet_r, row_number() OVER (ORDER BY flow DESC, q, r) AS rank
  FROM water WHERE dir IS NULL) USING (outlet_q, outlet_r)
WHERE (terrain.q, terrain.r) = (w.q, w.r);

CREATE TEMP TABLE times AS SELECT t.q, t.r, t.cost FROM mouth m, walker, hex_reach(m.q, m.r, 9e999, board) t;
UPDATE terrain SET minutes = cost FROM times t WHERE (terrain.q, terrain.r) = (t.q, t.r);

CREATE TEMP TABLE walk AS
WITH summit AS MATERIALIZED (SELECT q, r FROM terrain WHERE minutes NOT NULL ORDER BY height DESC, q, r LIMIT 1)
SELECT p.q, p.r, p.step, p.cost FROM mouth m, summit s, walker, hex_path(m.q, m.r, s.q, s.r, board) p;

-- A river drains at least 1/200 of the map.
CREATE TEMP TABLE rivers AS
SELECT q, r, drained_km2 FROM terrain JOIN water USING (q, r) WHERE flow >= (SELECT cells / 200.0 FROM checks);

SELECT printf('%d cells of side %g m, from a grid in %s; heights %.0f to %.0f m', count(*), side,
              iif(is_degrees, 'degrees', 'metres'), min(height), max(height)) FROM terrain, settings;
SELECT printf('Slopes: mean %.1f degrees, steepest %.1f', avg(slope), max(slope)) FROM terrain;
SELECT printf('Water: %d cells of river; %d in hollows, the deepest %.0f m', (SELECT count(*) FROM rivers),
              total(lake_depth > 0), max(lake_depth)) FROM terrain;
SELECT printf('Watershed %d: %.1f km2', watershed, max(drained_km2))
FROM terrain WHERE watershed <= 3 GROUP BY watershed;
SELECT printf('On foot from the largest river''s mouth to the summit: %.1f km in %.0f minutes',
              max(step) * sqrt(3) * side / 1000, max(cost)) FROM walk, settings;

-- Class limits at round numbers: the multiples of 1, 2 or 5 times a power of ten, about ten of them.
CREATE TEMP TABLE breaks AS
WITH spans(name, low, high) AS (
  SELECT 'height', min(height), max(max(height), min(height) + 1) FROM terrain
  UNION ALL SELECT 'minutes', 0, max(max(minutes), 1) FROM terrain
), steps AS (
  SELECT *, (SELECT min(step) FROM (SELECT value * pow(10, floor(log10(high - low)) - 1) AS step
                                    FROM json_each('[1, 2, 5, 10]')) WHERE step * 10 >= high - low) AS step
  FROM spans
)
SELECT name, json_group_array(step * (floor(low / step) + value)) AS list
FROM steps, json_each('[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]')
WHERE step * (floor(low / step) + value) < high GROUP BY name;

CREATE TEMP TABLE layers AS SELECT
  (SELECT hex_svg_cells(q, r, round(shade, 1), NULL,
                        '{"ramp": "greys", "domain": [0.3, 0.85], "opacity": 0.3, "legend": false}')
   FROM terrain) AS hillshade,
  (SELECT hex_svg_cells(q, r, kind, NULL, '{"colours": {"river": "#1f5fbf", "lake": "#8fc3ee"}, "legend": "Water"}')
   FROM (SELECT q, r, 'river' AS kind FROM rivers
         UNION ALL SELECT q, r, 'lake' FROM terrain WHERE lake_depth > 10)) AS water,
  (SELECT hex_svg_path(q, r, step) FROM walk) AS walk;

CREATE TEMP TABLE caption AS
SELECT printf('%s (cells of side %g m)', iif(:grid IS NULL, ', on a made-up island', ''), side) AS note
FROM settings;

CREATE TEMP TABLE pictures(name TEXT, svg TEXT);
INSERT INTO pictures SELECT 'raster', hex_svg(
  (SELECT hex_svg_cells(q, r, height, NULL,
                        json_object('ramp', 'terrain', 'breaks', json(list), 'legend', 'Height, m'))
   FROM terrain, breaks WHERE name = 'height'),
  hillshade, water, walk, json_object('title', 'Relief, rivers and the quickest walk to the summit' || note, 'y_up', true))
FROM layers, caption;
INSERT INTO pictures SELECT 'raster_slopes', hex_svg(
  hex_svg_cells(q, r, slope, NULL, '{"ramp": ["#fff7ec", "#fc8d59", "#7f0000"], "legend": "Degrees",
                                     "breaks": [2, 5, 10, 15, 20, 30]}'),
  json_object('title', 'Slope' || note, 'y_up', true))
FROM terrain, caption;
INSERT INTO pictures SELECT 'raster_watersheds', hex_svg(
  (SELECT hex_svg_cells(q, r, iif(watershed <= 6, 'no. ' || watershed, 'smaller'), NULL,
                        '{"colours": {"no. 1": "#fdc086", "no. 2": "#7fc97f", "no. 3": "#beaed4", "no. 4": "#ffff99",
                                      "no. 5": "#f4a3c0", "no. 6": "#c9a27e", "smaller": "#e4e4e4"},
                          "legend": "Watershed"}') FROM terrain),
  hillshade, water, json_object('title', 'The largest watersheds' || note, 'y_up', true))
FROM layers, caption;
INSERT INTO pictures SELECT 'raster_walking', hex_svg(
  (SELECT hex_svg_cells(q, r, coalesce(minutes, 'no way'), NULL,
                        json_object('ramp', 'viridis', 'breaks', json(list), 'legend', 'Minutes',
                                    'colours', json_object('no way', '#bbbbbb')))
   FROM terrain, breaks WHERE name = 'minutes'),
  walk, json_object('title', 'Walking time from the largest river''s mouth' || note, 'y_up', true))
FROM layers, caption;
SELECT printf('Wrote build/%s.svg', name) FROM pictures WHERE writefile('build/' || name || '.svg', svg);
