-- Bins points in degrees into cells of equal area, estimates their density, and finds their hot spots.
--
--   sqlite3 < examples/hot_spots.sql
--   sqlite3 -cmd '.parameter set :csv FILE' -cmd '.parameter set :metres 50000' < examples/hot_spots.sql
--
-- It draws build/hot_spots.svg, and saves the layer `hot_spots` in build/hot_spots.gpkg, or in the
-- database if you open one. docs/statistics.md explains the statistics.
--   :csv         a file with the columns latitude and longitude, in decimal degrees; csv/read.sql says
--                what else may vary. The sample is of made-up sightings at sea, across the 180th meridian
--   :metres      a cell's side; by default it suits the points
--   :bandwidth   how far the density spreads each point, in metres; by default three steps
--   :rings       how many steps a hot spot's neighbourhood reaches; by default 1
--   :lon, :lat   the centre of the grid; by default the middle of the points
.bail on
.mode list
.load build/hexboard

-- The points --------------------------------------------------------------------------------------

CREATE TEMP VIEW csv_sample(path) AS VALUES ('examples/data/sightings.csv');
CREATE TEMP VIEW csv_columns(name, required, also) AS
VALUES ('latitude', true, '["lat", "y"]'), ('longitude', true, '["lon", "lng", "long", "x"]');
.read examples/csv/read.sql
SELECT format('The column %s is taken as %s in degrees', heading, name) FROM csv_found WHERE length(heading) = 1;

CREATE TEMP TABLE points(line INTEGER PRIMARY KEY, latitude NUMERIC, longitude NUMERIC);
INSERT INTO points SELECT line, fields ->> 'latitude', fields ->> 'longitude' FROM csv_rows;
DELETE FROM points WHERE latitude IS NULL OR longitude IS NULL;
SELECT format('Rows left out for having no position: %d', changes()) WHERE changes() > 0;
INSERT INTO csv_problems
SELECT line, format('positions must be decimal degrees, such as -12.5, got latitude %s and longitude %s%s',
                    quote(latitude), quote(longitude),
                    iif(longitude BETWEEN -90 AND 90 AND latitude BETWEEN -180 AND 180, '; are they swapped?', ''))
FROM points WHERE NOT (latitude BETWEEN -90 AND 90 AND longitude BETWEEN -180 AND 360)
UNION ALL
SELECT NULL, 'the file must hold at least one position' WHERE NOT EXISTS (SELECT 1 FROM points);
.read examples/csv/check.sql

-- The middle is a mean of directions from the centre of the Earth, which holds across the 180th
-- meridian too. It leaves out strays, which lie far beyond the median distance from a first, rough mean.
-- The side follows the median distance from the middle.
CREATE TEMP TABLE settings AS
WITH directions AS MATERIALIZED (
    SELECT cos(radians(latitude)) * cos(radians(longitude)) AS x,
           cos(radians(latitude)) * sin(radians(longitude)) AS y, sin(radians(latitude)) AS z
    FROM points
), rough AS MATERIALIZED (
    SELECT d.*, pow(d.x - m.x, 2) + pow(d.y - m.y, 2) + pow(d.z - m.z, 2) AS square
    FROM directions d, (SELECT avg(x) AS x, avg(y) AS y, avg(z) AS z FROM directions) m
), middle AS MATERIALIZED (
    SELECT count(*) AS n, avg(x) AS x, avg(y) AS y, avg(z) AS z FROM rough
    WHERE square <= 100 * (SELECT square FROM rough ORDER BY 1 LIMIT 1 OFFSET (SELECT count(*) / 2 FROM points))
), median(metres) AS (
    SELECT 6371000 * sqrt(pow(d.x - m.x, 2) + pow(d.y - m.y, 2) + pow(d.z - m.z, 2))
    FROM directions d, middle m ORDER BY 1 LIMIT 1 OFFSET (SELECT n / 2 FROM middle)
)
SELECT coalesce(:lon, round(degrees(atan2(y, x)), 2)) AS lon,
       coalesce(:lat, round(degrees(atan2(z, sqrt(x * x + y * y))), 2)) AS lat,
       coalesce(:metres, max(1, min(1e6, CAST(format('%.1e', metres / min(sqrt(n) / 2.5, 30)) AS REAL)))) AS metres,
       coalesce(:rings, 1) AS rings
FROM middle, median;
CREATE TEMP TABLE grid AS
SELECT hex_geogrid(lon, lat, metres) AS g, 1.5 * sqrt(3) * metres * metres / 1e6 AS cell_km2,
       coalesce(:bandwidth / (sqrt(3) * metres), 3) AS radius
FROM settings;

CREATE TEMP TABLE bins AS
SELECT q, r, count(*) AS value FROM grid, points, hex_at(longitude, latitude, g) GROUP BY q, r;

-- The statistics ----------------------------------------------------------------------------------

-- Empty cells count too, so they need a study area. Here it is the cells with points, the gaps
-- between them, and all that those enclose. It has no empty rim, which would make points at random seem
-- clustered. If you have its border, use hex_polygon_fill(border, g).
CREATE TEMP TABLE observed(q INT, r INT, value REAL, PRIMARY KEY (q, r));
WITH near(cells) AS (SELECT hexset_grow(hexset(q, r), 2) FROM bins)
INSERT INTO observed SELECT q, r, 0 FROM near, hexset_grow(hexset_union(cells, hex_enclosed(cells)), -2);
UPDATE observed SET value = b.value FROM bins b WHERE (observed.q, observed.r) = (b.q, b.r);

CREATE TEMP TABLE overall AS
SELECT count(*) AS n, mean, sum((value - mean) * (value - mean)) AS squares
FROM observed, (SELECT avg(value) AS mean FROM observed);

-- Getis-Ord Gi*, on the real map (trial 0) and on 20 whose counts are drawn from it at random.
CREATE TEMP TABLE trials AS
WITH RECURSIVE seeds(trial) AS (SELECT 0 UNION ALL SELECT trial + 1 FROM seeds WHERE trial < 20)
SELECT trial, q, r, (sum - count * o.mean) / sqrt(squares / n * count * (n - count) / (n - 1)) AS z
FROM settings, overall o, seeds, hex_focal((
    SELECT hexmap(a.q, a.r, b.value) FROM observed a
    JOIN observed b ON b.rowid = iif(trial = 0, a.rowid, 1 + CAST(n * hex_random(a.q, a.r, trial) AS INT))), rings);

-- A spot needs a z so far from 0 that chance would give at most 5% as many.
CREATE TEMP TABLE getis_ord AS
WITH tails AS (
    SELECT abs(z) AS z, sum(sum(trial = 0)) OVER beyond AS found, sum(sum(trial > 0)) OVER beyond AS by_chance
    FROM trials GROUP BY abs(z) WINDOW beyond AS (ORDER BY abs(z) DESC))
SELECT q, r, z, CASE WHEN z >= least THEN 'hot' WHEN z <= -least THEN 'cold' END AS spot
FROM trials, (SELECT min(z) AS least FROM tails WHERE (by_chance + 1) / 20.0 <= 0.05 * found) WHERE trial = 0;

CREATE TEMP VIEW morans_i AS
WITH sums AS (
    SELECT n, squares, total(count - 1) AS pairs, total((count - 1) * (count - 1)) AS squared_pairs,
           total((value - o.mean) * (sum - value - (count - 1) * o.mean)) AS products
    FROM settings, hex_focal('observed', rings) JOIN observed USING (q, r), overall o
), moments AS (
    SELECT n / pairs * products / squares AS i, -1.0 / (n - 1) AS expected,
           (2 * pairs * n * n - 4 * squared_pairs * n + 3 * pairs * pairs)
           / ((n * n - 1) * pairs * pairs) AS expected_square
    FROM sums
)
SELECT i, (i - expected) / sqrt(expected_square - expected * expected) AS z FROM moments;

-- The layer ---------------------------------------------------------------------------------------

-- The density reaches past the study area, and adds up to the number of points.
.read sql/geopackage.sql
CREATE TABLE hot_spots(fid INTEGER PRIMARY KEY, q INT, r INT, points INT, per_km2 REAL, z REAL, spot TEXT, geom POLYGON);
INSERT INTO hot_spots(q, r, points, per_km2, z, spot)
SELECT q, r, total(points), total(per_km2), max(z), max(spot) FROM (
    SELECT q, r, value AS points, 0 AS per_km2, NULL AS z, NULL AS spot FROM bins
    UNION ALL SELECT q, r, 0, density / cell_km2, NULL, NULL FROM grid, hex_smooth('bins', radius)
    UNION ALL SELECT q, r, 0, 0, z, spot FROM getis_ord)
GROUP BY q, r;

-- A cell on a pole, or on the meridian opposite the centre, has no outline in degrees.
UPDATE hot_spots SET geom = gpkg_geometry(hex_wkb(hex_cell(q, r), g), 4326) FROM grid
WHERE (SELECT count(x) = 6 AND max(x) - min(x) < 180 FROM hex_corners(hot_spots.q, hot_spots.r, g));
INSERT INTO gpkg_layers VALUES ('hot_spots', 4326);

SELECT format('%d points in %d of %d cells of side %g m about %g, %g; the fullest holds %d',
              sum(value), sum(value > 0), count(*), metres, lon, lat, max(value))
FROM observed, settings;
SELECT format('Density: up to %.3g points a km2, with a bandwidth of %.3g km', max(per_km2), radius * sqrt(3) * metres / 1000)
FROM hot_spots, grid, settings;
SELECT format('Getis-Ord Gi*: %d hot cells and %d cold ones, with 5%% false discoveries', total(spot = 'hot'), total(spot = 'cold'))
FROM hot_spots;
SELECT iif(z IS NULL, 'Moran''s I needs cells with neighbours', format('Moran''s I: %.3f, with z = %.1f', i, z))
FROM morans_i;
SELECT format('Cells with no outline in degrees, whose geometry is NULL: %d', count(*))
FROM hot_spots WHERE geom IS NULL HAVING count(*) > 0;

-- The picture -------------------------------------------------------------------------------------

-- Density is shown for an area that makes its numbers easy to read.
CREATE TEMP TABLE unit AS SELECT max(per_km2) AS most, pow(10, max(0, ceil(log10(5 / max(per_km2))))) AS km2 FROM hot_spots;
SELECT 'Wrote build/hot_spots.svg' WHERE writefile('build/hot_spots.svg', (
    SELECT hex_svg(
        (SELECT hex_svg_cells(q, r, per_km2 * km2, NULL, json_object(
            'ramp', json_array('#fdf6dc', '#fdae61', '#b3400b'), 'domain', json_array(0, ceil(most * km2)),
            'legend', iif(km2 = 1, 'Points per km²', format('Points per %,d km²', km2))))
         FROM hot_spots, unit),
        (SELECT hex_svg_shapes(format('POINT(%.9f %.9f)', longitude, latitude), g, NULL, '#4a3728', '{"pixels": 1}')
         FROM points WHERE (SELECT count(*) FROM points) <= 1000),
        (SELECT hex_svg_shapes(hex_wkb(cells), NULL, NULL, '#111111', '{"pixels": 2.5, "legend": "Hot spot (Gi*)"}')
         FROM (SELECT hexset(q, r) AS cells FROM hot_spots WHERE spot = 'hot' HAVING count(*) > 0)),
        (SELECT hex_svg_shapes(hex_wkb(cells), NULL, NULL, '#2171b5', '{"pixels": 2.5, "legend": "Cold spot (Gi*)"}')
         FROM (SELECT hexset(q, r) AS cells FROM hot_spots WHERE spot = 'cold' HAVING count(*) > 0)),
        json_object('y_up', true, 'metres', metres,
            'title', iif(is_sample, 'Sightings at sea', 'Points') || ': density and hot spots',
            'caption', format('%s.%s Equal-area cells about %g°, %g°. Quartic kernel of %.3g km; spots at 5%% false discoveries.',
                              coalesce('Source: ' || replace(:csv, rtrim(:csv, replace(:csv, '/', '')), ''), 'Made-up sample'),
                              iif((SELECT count(*) FROM points) <= 1000, ' Each dot is a point.', ''), lon, lat, radius * sqrt(3) * metres / 1000)))
    FROM settings, grid, csv_source));

-- A database in memory is saved. VACUUM INTO needs an empty file.
CREATE TEMP TABLE saved AS SELECT 'build/hot_spots.gpkg' AS path FROM pragma_database_list WHERE name = 'main' AND file = '';
SELECT 'Wrote ' || path FROM saved WHERE writefile(path, '') = 0;
VACUUM INTO coalesce((SELECT path FROM saved), ':memory:');
