-- A raster of heights to slopes, ordered streams, watersheds, a flood and walking times.
--
--   sqlite3 < examples/raster.sql
--   sqlite3 -cmd '.parameter set :grid dem.tif' results.gpkg < examples/raster.sql
--
-- It saves the layers `terrain`, `streams` and `areas` in the database, or in build/raster.gpkg if you
-- open none. It draws build/raster.svg, raster_slopes.svg, raster_watersheds.svg and raster_walking.svg.
--   :grid      a GeoTIFF or an ESRI ASCII grid of heights in metres; by default a made-up island
--   :degrees   1 if its x and y are longitude and latitude, and 0 if they are metres. Where the file does
--              not say, a pixel under 0.05 wide means degrees, and a coarser grid that fits on the globe needs it
--   :epsg      the code of its system, where the file has none
--   :size      a cell's side in metres. By default a cell has a pixel's area, or more where that would
--              make over 100,000 cells
--   :x, :y     a gauge, in the raster's coordinates; by default half way up the largest river
--   :flood     how many metres the streams rise; by default 10
--   :minutes   how long to walk from the gauge; by default 60
.bail on
.mode list
.load build/hexboard
.load build/hexboard_import

-- The ground --------------------------------------------------------------------------------------

CREATE TEMP TABLE checks(
  file INT CONSTRAINT "the file named by :grid can be read" CHECK (file),
  header INT CONSTRAINT "the grid must be plain ASCII, not UTF-16" CHECK (header),
  units INT CONSTRAINT "the grid could be in degrees or metres: give :degrees as 1 or 0" CHECK (units),
  feet INT CONSTRAINT "the GeoTIFF is in feet: use gdalwarp -t_srs EPSG:4326, and gdal_calc.py for heights in feet" CHECK (NOT feet),
  scale INT CONSTRAINT "Mercator's metres are not those on the ground: use gdalwarp -t_srs EPSG:4326" CHECK (scale),
  cells INT CONSTRAINT "at least 7 cells must have a height: check :size and :degrees" CHECK (cells >= 7),
  gauge INT CONSTRAINT ":x and :y must both be given, and lie on the raster" CHECK (gauge));

CREATE TEMP TABLE file AS
SELECT iif(is_tiff, bytes, NULL) AS tiff, iif(is_tiff, NULL, bytes) AS ascii
FROM (SELECT bytes, hex(substr(bytes, 1, 2)) IN ('4949', '4D4D') AS is_tiff
      FROM (SELECT readfile(coalesce(:grid, 'examples/data/island.tif')) AS bytes LIMIT 1 OFFSET 0));
INSERT INTO checks(file) SELECT coalesce(tiff, ascii) NOT NULL FROM file;
SELECT 'No :grid was given, so this is the made-up sample' WHERE :grid IS NULL;

-- With cells this large, asc_cells only checks the file, and says what is wrong with it.
CREATE TEMP TABLE checked AS SELECT count(*) FROM file, asc_cells(ascii, 1e99, NULL, 'sum');

-- The raster's size in pixels, a pixel's side, and the middle.
CREATE TEMP TABLE extent AS
WITH head(text) AS (SELECT replace(lower(substr(ascii, 1, 600)), ',', '.') FROM file),
numbers(name, number) AS (
  SELECT column1, CAST(substr(text, instr(text, column2) + length(column2)) AS REAL)
  FROM head, (VALUES ('width', 'ncols'), ('height', 'nrows'), ('pixel', 'cellsize'), ('pixel', 'dy'),
                     ('x', 'xllcorner'), ('x', 'xllcenter'), ('y', 'yllcorner'), ('y', 'yllcenter'))
  WHERE instr(text, column2)),
header(h) AS (SELECT json_group_object(name, number) FROM numbers HAVING count(*) > 0)
SELECT width, height, sqrt((max_x - min_x) / width * (max_y - min_y) / height) AS pixel,
       (min_x + max_x) / 2 AS x, (min_y + max_y) / 2 AS y, epsg, degrees
FROM file, tiff_info(tiff)
UNION ALL
SELECT h ->> 'width', h ->> 'height', h ->> 'pixel', (h ->> 'x') + (h ->> 'pixel') * (h ->> 'width') / 2,
       (h ->> 'y') + (h ->> 'pixel') * (h ->> 'height') / 2, NULL, NULL
FROM header;

CREATE TEMP TABLE settings AS
WITH placed AS (
  SELECT *, coalesce(:degrees, degrees, CASE
    WHEN pixel < 0.05 THEN abs(y) <= 90
    WHEN pixel <= 5 AND abs(y) + pixel * height / 2 <= 90 + pixel AND abs(x) <= 360 AND pixel * (width - 1) <= 360 THEN NULL
    ELSE 0 END) AS is_degrees
  FROM extent
), measured AS (
  SELECT *, pixel * iif(is_degrees, 111195 * sqrt(abs(cos(radians(y)))), 1) AS pixel_metres FROM placed
), sized AS (
  SELECT *, coalesce(:size, CAST(format('%.1e', 0.62 * pixel_metres * sqrt(max(1, width * height / 1e5))) AS REAL)) AS side
  FROM measured)
SELECT side, is_degrees, iif(is_degrees, hex_geogrid(x, y, side), side) AS size, 1.5 * sqrt(3) * side * side / 1e6 AS cell_km2,
       iif(side > 2 * pixel_metres, 'mean', 'bilinear') AS method, coalesce(:epsg, epsg, iif(is_degrees, 4326, -1)) AS srs_id,
       coalesce(:flood, 10) AS flood, coalesce(:minutes, 60) AS walk_minutes
FROM sized;

-- A GeoTIFF gives its unit and projection as keys, here in both byte orders, or only in its system's name.
CREATE TEMP TABLE signs AS
SELECT column1 AS meaning FROM file, (VALUES
  ('feet', x'040C000001002A23'), ('feet', x'0C0400000001232A'), -- ProjLinearUnits is the foot
  ('feet', x'040C000001002B23'), ('feet', x'0C0400000001232B'), -- or the US survey foot
  ('feet', '(ftUS)'), ('feet', '(ft) + '), ('feet', 'height (ft)'),
  ('Mercator', x'030C000001000700'), ('Mercator', x'0C03000000010007')) -- ProjCoordTrans
WHERE instr(tiff, CAST(column2 AS BLOB));
INSERT INTO checks(header, units, feet, scale)
SELECT count(*), is_degrees NOT NULL, 'feet' IN signs, srs_id NOT IN (3395, 3832, 3857, 900913) AND 'Mercator' NOT IN signs FROM settings;

CREATE TEMP TABLE ground(q INT, r INT, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO ground
SELECT q, r, value FROM file, settings, tiff_cells(tiff, size, NULL, method)
UNION ALL
SELECT q, r, value FROM file, settings, asc_cells(ascii, size, NULL, method);
INSERT INTO checks(cells) SELECT count(*) FROM ground;

-- Water -------------------------------------------------------------------------------------------

CREATE TEMP TABLE water AS SELECT * FROM hex_flow('ground');

-- A stream drains at least 1/200 of the map.
CREATE TEMP TABLE channels AS SELECT * FROM hex_streams('ground', (SELECT min(count(*) / 200.0, max(flow)) FROM water));

-- A gauge's position is seldom exact, and a cell beside a stream drains next to nothing. So it moves
-- to the nearest stream.
CREATE TEMP TABLE given AS SELECT q, r FROM settings, hex_at(:x, :y, size) JOIN ground USING (q, r);
INSERT INTO checks(gauge) SELECT coalesce(:x, :y) IS NULL OR count(*) FROM given;
CREATE TEMP TABLE gauge AS
SELECT source_q AS q, source_r AS r FROM hex_proximity((SELECT hexset(q, r) FROM channels), 'given')
UNION ALL
SELECT * FROM (SELECT q, r FROM channels WHERE :x IS NULL ORDER BY abs(flow - (SELECT max(flow) / 2 FROM channels)), q, r LIMIT 1);
CREATE TEMP TABLE catchment AS SELECT q, r FROM hex_basins('ground', 'gauge');

-- Each cell's height above the stream that it drains to. A flood covers those below its level.
CREATE TEMP TABLE drainage(q INT, r INT, value REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO drainage SELECT q, r, above FROM hex_basins('ground', (SELECT hexset(q, r) FROM channels));

-- Walking -----------------------------------------------------------------------------------------

-- Tobler's rule: on a gradient g, people walk at 6 exp(-3.5 |g + 0.05|) km/h. As a pace curve, that is
-- the minutes that one step takes, by its rise. The curve ends at 45 degrees, and so forbids anything
-- steeper. With 24 directions, a walker is not held to the lattice's six.
CREATE TEMP TABLE walker AS
WITH RECURSIVE gradients(percent) AS (SELECT -100 UNION ALL SELECT percent + 1 FROM gradients WHERE percent < 100),
step(metres) AS (SELECT sqrt(3) * side FROM settings)
SELECT json_object('heights', 'ground', 'directions', 24, 'pace', json_group_array(json_array(
         metres * percent / 100, 60 * metres / (6000 * exp(-3.5 * abs(percent / 100.0 + 0.05)))))) AS board
FROM step, gradients;

CREATE TEMP TABLE times(q INT, r INT, value REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO times SELECT t.q, t.r, t.cost FROM gauge g, walker, hex_reach(g.q, g.r, 9e999, board) t;

CREATE TEMP TABLE summit AS SELECT q, r, height FROM times JOIN ground USING (q, r) ORDER BY height DESC, q, r LIMIT 1;
CREATE TEMP TABLE walk AS
SELECT p.q, p.r, p.cost, lag(p.q) OVER (ORDER BY step) AS from_q, lag(p.r) OVER (ORDER BY step) AS from_r
FROM gauge g, summit s, walker, hex_path(g.q, g.r, s.q, s.r, board) p;

-- The layers --------------------------------------------------------------------------------------

.read sql/geopackage.sql

-- Hillshade is the cosine of the angle between the ground's normal and the sun, which stands 45
-- degrees high in the north-west: at an angle of 135 from +x. Watersheds are numbered from the largest.
CREATE TABLE terrain(fid INTEGER PRIMARY KEY, q INT, r INT, height REAL, slope REAL, aspect REAL, shade REAL, lake_depth REAL,
                     drained_km2 REAL, watershed INT, above_stream REAL, minutes REAL, geom POLYGON, UNIQUE (q, r));
INSERT INTO terrain
SELECT NULL, q, r, height, slope, aspect,
       max(0, sqrt(0.5) * (cos(radians(slope)) + sin(radians(slope)) * cos(radians(coalesce(aspect, 0) - 135)))),
       filled - height, flow * cell_km2, rank, drainage.value, times.value, gpkg_geometry(hex_wkb(hex_cell(q, r), size), srs_id)
FROM settings, hex_slope('ground', size) CROSS JOIN ground USING (q, r) CROSS JOIN water USING (q, r)
JOIN (SELECT q AS outlet_q, r AS outlet_r, row_number() OVER (ORDER BY flow DESC, q, r) AS rank FROM water WHERE dir IS NULL)
     USING (outlet_q, outlet_r)
LEFT JOIN drainage USING (q, r) LEFT JOIN times USING (q, r);

CREATE TABLE streams(fid INTEGER PRIMARY KEY, link INT, strahler INT, drained_km2 REAL, geom LINESTRING);
INSERT INTO streams
SELECT NULL, link, strahler, flow * cell_km2, gpkg_geometry(format('LINESTRING(%!.15g %!.15g, %!.15g %!.15g)',
       hex_x(c.q, c.r, size), hex_y(c.q, c.r, size), hex_x(n.q, n.r, size), hex_y(n.q, n.r, size)), srs_id)
FROM settings, channels c, hex_neighbour(c.q, c.r, c.dir) n;

-- A band's border runs between the cells' centres, so an isochrone is smooth.
CREATE TABLE areas(fid INTEGER PRIMARY KEY, name TEXT, km2 REAL, geom MULTIPOLYGON);
INSERT INTO areas(name, geom)
SELECT 'watershed', gpkg_geometry(hex_wkb((SELECT hexset(q, r) FROM catchment), size), srs_id) FROM settings
UNION ALL
SELECT 'flood', gpkg_geometry(hex_wkb((SELECT hexset(q, r) FROM drainage WHERE value < flood), size), srs_id) FROM settings
UNION ALL
SELECT 'isochrone', gpkg_geometry(hex_band('times', -9e999, walk_minutes, size), srs_id) FROM settings;
UPDATE areas SET km2 = (SELECT total(share) * cell_km2 FROM settings, hex_cover(geom, size));

INSERT INTO gpkg_layers SELECT column1, srs_id FROM settings, (VALUES ('terrain'), ('streams'), ('areas'));

SELECT format('%d cells of side %g m, from a grid in %s; heights %.0f to %.0f m', count(*), side,
              iif(is_degrees, 'degrees', 'metres'), min(height), max(height)) FROM terrain, settings;
SELECT format('Slopes: mean %.1f degrees, steepest %.1f', avg(slope), max(slope)) FROM terrain;
SELECT format('Hollows: %d cells, the deepest %.0f m', total(lake_depth > 0), max(lake_depth)) FROM terrain;
SELECT format('Streams of order %d: %.1f km', strahler, count(*) * sqrt(3) * side / 1000) FROM streams, settings GROUP BY strahler;
SELECT format('%s: %.1f km2', CASE name
    WHEN 'watershed' THEN format('On the raster, above the gauge at %.7g, %.7g', hex_x(q, r, size), hex_y(q, r, size))
    WHEN 'flood' THEN format('Under a flood of %g m', flood)
    ELSE format('Within %g minutes'' walk of the gauge', walk_minutes) END, km2)
FROM areas, settings, gauge ORDER BY fid;
SELECT format('On foot from the gauge to the summit: %.1f km in %.0f minutes',
              total(sqrt(pow(hex_x(q - from_q, r - from_r), 2) + pow(hex_y(q - from_q, r - from_r), 2))) * side / 1000, max(cost))
FROM walk, settings;

-- The pictures ------------------------------------------------------------------------------------

-- Heights part at the multiples of 1, 2 or 5 times a power of ten, about ten of them.
CREATE TEMP TABLE height_classes AS
WITH span AS (SELECT min(height) AS low, max(max(height), min(height) + 1) AS high FROM ground),
steps AS (SELECT value * pow(10, floor(log10(high - low)) - 1) AS step, * FROM span, json_each('[1, 2, 5, 10]')
          WHERE step * 10 >= high - low ORDER BY step LIMIT 1)
SELECT json_group_array(step * (floor(low / step) + n.value)) AS breaks
FROM steps, json_each('[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]') n WHERE step * (floor(low / step) + n.value) < high;

CREATE TEMP TABLE layers AS SELECT
  (SELECT hex_svg_cells(q, r, round(shade, 1), NULL, '{"ramp": "greys", "domain": [0.3, 0.85], "opacity": 0.3, "legend": false}')
   FROM terrain) AS hillshade,
  (SELECT hex_svg_lines(c.q, c.r, n.q, n.r, '#1456b8', strahler, '{"legend": "Stream, wider by order"}')
   FROM channels c, hex_neighbour(c.q, c.r, c.dir) n) AS streams,
  (SELECT hex_svg_shapes(geom, size, NULL, '#1a1a1a', '{"pixels": 2, "legend": "Watershed above the gauge"}')
   FROM areas, settings WHERE name = 'watershed') AS watershed,
  (SELECT hex_svg_lines(from_q, from_r, q, r, '#d1261c', 2.5, '{"legend": "Quickest walk"}') FROM walk WHERE from_q NOT NULL) AS walk,
  (SELECT hex_svg_marks(q, r, '#ffd21f', NULL, '{"symbol": "square", "legend": "Gauge"}') FROM gauge) AS gauge,
  (SELECT hex_svg_marks(q, r, NULL, NULL, json_object('symbol', 'triangle', 'legend', format('Summit, %.0f m', height)))
   FROM summit) AS summit,
  (SELECT json_object('y_up', true, 'metres', side, 'caption',
     format('%s. Cells have sides of %g m.',
            coalesce('Source: ' || replace(:grid, rtrim(:grid, replace(:grid, '/', '')), ''), 'Made-up island'), side))
   FROM settings) AS options;

CREATE TEMP TABLE pictures(name TEXT, svg TEXT);
INSERT INTO pictures
SELECT 'raster', hex_svg(
  (SELECT hex_svg_cells(q, r, height, NULL, json_object('ramp', 'terrain', 'breaks', json(breaks), 'legend', 'Height, m'))
   FROM ground, height_classes),
  hillshade, streams, watershed, walk, gauge, summit, json_set(options, '$.title', 'Relief, streams and a walk to the summit'))
FROM layers
UNION ALL
SELECT 'raster_slopes', hex_svg(
  (SELECT hex_svg_cells(q, r, slope, NULL,
     '{"ramp": ["#fff7ec", "#fc8d59", "#7f0000"], "legend": "Degrees", "breaks": [2, 5, 10, 15, 20, 30]}') FROM terrain),
  summit, json_set(options, '$.title', 'Slope'))
FROM layers
UNION ALL
SELECT 'raster_watersheds', hex_svg(
  (SELECT hex_svg_cells(q, r, iif(watershed <= 4, 'no. ' || watershed, 'smaller'), NULL, '{"legend": "Largest watersheds",
     "colours": {"no. 1": "#fdd9a8", "no. 2": "#b4dfb0", "no. 3": "#d6cbe6", "no. 4": "#fbf7b0", "smaller": "#eeeeee"}}') FROM terrain),
  hillshade,
  (SELECT hex_svg_cells(q, r, format('under %g m above its stream', flood), NULL, json_object(
     'legend', 'Flood', 'colours', json_object(format('under %g m above its stream', flood), '#6cc0f0')))
   FROM settings, drainage WHERE value < flood),
  streams, watershed, gauge, json_set(options, '$.title', 'Watersheds and a flood'))
FROM layers
UNION ALL
SELECT 'raster_walking', hex_svg(
  (SELECT hex_svg_cells(q, r, '#f4f1e8') FROM ground),
  (SELECT hex_svg_shapes(hex_band('times', iif(column1, walk_minutes * column1 / 3.0, -9e999), walk_minutes * (column1 + 1) / 3.0), NULL, NULL,
     format('%.3g – %.3g', walk_minutes * column1 / 3.0, walk_minutes * (column1 + 1) / 3.0),
     '{"ramp": ["#2c9c69", "#e3f2b0"], "fill": true, "legend": "Minutes"}') FROM settings, (VALUES (0), (1), (2))),
  hillshade, streams, walk, gauge, summit, json_set(options, '$.title', 'Walking time from the gauge'))
FROM layers;
SELECT format('Wrote build/%s.svg', name) FROM pictures WHERE writefile('build/' || name || '.svg', svg);

-- A database in memory is saved. VACUUM INTO needs an empty file.
CREATE TEMP TABLE saved AS SELECT 'build/raster.gpkg' AS path FROM pragma_database_list WHERE name = 'main' AND file = '';
SELECT 'Wrote ' || path FROM saved WHERE writefile(path, '') = 0;
VACUUM INTO coalesce((SELECT path FROM saved), ':memory:');
