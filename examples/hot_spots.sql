-- Bins points in degrees into cells of equal area, smooths the counts, and finds their hot spots.
--
--   sqlite3 < examples/hot_spots.sql
--   sqlite3 -cmd '.parameter set :csv FILE' -cmd '.parameter set :metres 50000' < examples/hot_spots.sql
--
-- It writes build/hot_spots.svg and build/hot_spots.geojson. docs/statistics.md explains the statistics.
--   :csv      a file with the columns latitude and longitude, in decimal degrees; csv/read.sql says
--             what else may vary. The sample is of made-up sightings at sea, across the 180th meridian
--   :metres   a cell's side; by default it suits the points
--   :rings    how many steps a neighbourhood reaches; by default 1
--   :lon, :lat   the centre of the grid; by default the middle of the points
.bail on
.load build/hexboard

CREATE TEMP VIEW csv_sample(path) AS VALUES ('examples/data/sightings.csv');
CREATE TEMP VIEW csv_columns(name, required, also) AS
VALUES ('latitude', true, '["lat"]'), ('longitude', true, '["lon", "lng", "long"]');
.read examples/csv/read.sql
CREATE TEMP TABLE csv(line INTEGER PRIMARY KEY, latitude NUMERIC, longitude NUMERIC);
INSERT INTO csv SELECT line, fields ->> 'latitude', fields ->> 'longitude' FROM csv_rows;

CREATE TEMP TABLE points AS SELECT * FROM csv WHERE latitude IS NOT NULL AND longitude IS NOT NULL;
SELECT printf('Rows left out for having no position: %d', count(*)) FROM csv
WHERE latitude IS NULL OR longitude IS NULL HAVING count(*) > 0;
INSERT INTO csv_problems
SELECT line, printf('positions must be decimal degrees, such as -12.5, got latitude %s and longitude %s%s',
                    quote(latitude), quote(longitude),
                    iif(longitude BETWEEN -90 AND 90 AND latitude BETWEEN -180 AND 180, '; are they swapped?', ''))
FROM points WHERE NOT (latitude BETWEEN -90 AND 90 AND longitude BETWEEN -180 AND 360)
UNION ALL
SELECT NULL, 'the file must hold at least one position' WHERE NOT EXISTS (SELECT 1 FROM points);
.read examples/csv/check.sql

-- The middle is a mean of directions from the centre of the Earth, which holds across the 180th
-- meridian too. The side follows the median distance from it, so that strays do not coarsen it.
CREATE TEMP TABLE settings AS
WITH directions AS MATERIALIZED (
    SELECT cos(radians(latitude)) * cos(radians(longitude)) AS x,
           cos(radians(latitude)) * sin(radians(longitude)) AS y, sin(radians(latitude)) AS z
    FROM points
), middle AS MATERIALIZED (
    SELECT count(*) AS n, avg(x) AS x, avg(y) AS y, avg(z) AS z FROM directions
), median(metres) AS (
    SELECT 6371000 * sqrt(pow(d.x - m.x, 2) + pow(d.y - m.y, 2) + pow(d.z - m.z, 2))
    FROM directions d, middle m ORDER BY 1 LIMIT 1 OFFSET (SELECT n / 2 FROM middle)
)
SELECT coalesce(:lon, round(degrees(atan2(y, x)), 2)) AS lon,
       coalesce(:lat, round(degrees(atan2(z, sqrt(x * x + y * y))), 2)) AS lat,
       coalesce(:metres, max(1, CAST(printf('%.1e', metres / min(sqrt(n) / 2.5, 30)) AS REAL))) AS metres,
       coalesce(:rings, 1) AS rings
FROM middle, median;
CREATE TEMP TABLE grid AS SELECT hex_geogrid(lon, lat, metres) AS g FROM settings;

CREATE TEMP TABLE bins AS
SELECT q, r, count(*) AS points FROM grid, points, hex_at(longitude, latitude, g) GROUP BY q, r;

-- Empty cells count too, so the statistics need a study area. Here it is the cells with points, their
-- neighbours, and all that those enclose. If you have its border, use hex_polygon_fill(border, g).
CREATE TEMP TABLE observed(q INT, r INT, value REAL, PRIMARY KEY (q, r));
WITH near(cells) AS (SELECT hexset_grow(hexset(q, r), 1) FROM bins)
INSERT INTO observed SELECT q, r, 0 FROM near, hexset_union(cells, hex_enclosed(cells));
REPLACE INTO observed SELECT * FROM bins;

CREATE TEMP TABLE overall AS
SELECT count(*) AS n, mean, sum((value - mean) * (value - mean)) AS squares
FROM observed, (SELECT avg(value) AS mean FROM observed);

-- z is Getis-Ord Gi*.
CREATE TEMP TABLE cells(q INT, r INT, points INT, count INT, sum REAL, smoothed REAL, z REAL,
    spot TEXT AS (CASE WHEN z >= 1.96 THEN 'hot' WHEN z <= -1.96 THEN 'cold' END), PRIMARY KEY (q, r));
INSERT INTO cells
SELECT q, r, value, count, sum, f.mean,
       (sum - count * o.mean) / sqrt(squares / n * count * (n - count) / (n - 1))
FROM settings, hex_focal('observed', rings) f JOIN observed USING (q, r), overall o;

CREATE TEMP VIEW morans_i AS
WITH sums AS (
    SELECT n, squares, total(count - 1) AS pairs, total((count - 1) * (count - 1)) AS squared_pairs,
           total((points - mean) * (sum - points - (count - 1) * mean)) AS products
    FROM cells, overall
), moments AS (
    SELECT n / pairs * products / squares AS i, -1.0 / (n - 1) AS expected,
           (2 * pairs * n * n - 4 * squared_pairs * n + 3 * pairs * pairs)
           / ((n * n - 1) * pairs * pairs) AS expected_square
    FROM sums
)
SELECT i, (i - expected) / sqrt(expected_square - expected * expected) AS z FROM moments;

SELECT printf('%d points in %d of %d cells of side %g m about %g, %g; the fullest holds %d',
              sum(points), sum(points > 0), count(*), metres, lon, lat, max(points))
FROM cells, settings;
SELECT printf('Getis-Ord Gi*: %d hot cells and %d cold ones, at 5%% each', total(spot = 'hot'), total(spot = 'cold'))
FROM cells;
SELECT iif(z IS NULL, 'Moran''s I needs cells with neighbours', printf('Moran''s I: %.3f, with z = %.1f', i, z))
FROM morans_i;

SELECT 'Wrote build/hot_spots.svg' WHERE writefile('build/hot_spots.svg', (
    SELECT hex_svg(
        (SELECT hex_svg_cells(q, r, smoothed, NULL, json_object(
            'ramp', json_array('#fdf6dc', '#fdae61', '#8c2d04'), 'legend', 'Points in a cell, smoothed'))
         FROM cells),
        (SELECT hex_svg_edges(c.q, c.r, dir, c.spot, json_object(
            'colours', json_object('hot', '#1a1a1a', 'cold', '#2171b5'), 'legend', 'Getis-Ord spots, at 5%'))
         FROM cells c, hex_neighbours(c.q, c.r) n LEFT JOIN cells beyond ON (beyond.q, beyond.r) = (n.q, n.r)
         WHERE c.spot IS NOT NULL AND beyond.spot IS NOT c.spot),
        json_object('y_up', true, 'title', printf('%s in cells of equal area, with sides of %g km',
                                                  iif(is_sample, 'Sample points', 'Points'), metres / 1000.0)))
    FROM settings, csv_source));

-- A cell on a pole, or on the meridian opposite the centre, has no outline in degrees.
CREATE TEMP TABLE outlined AS
SELECT *, (SELECT count(x) = 6 AND max(x) - min(x) < 180 FROM hex_corners(c.q, c.r, g)) AS has_outline
FROM grid, cells c;
SELECT printf('Cells with no outline in degrees, written with a null geometry: %d', count(*))
FROM outlined WHERE NOT has_outline HAVING count(*) > 0;

SELECT 'Wrote build/hot_spots.geojson' WHERE writefile('build/hot_spots.geojson', (
    SELECT json_object('type', 'FeatureCollection', 'features', json_group_array(json_object(
        'type', 'Feature',
        'properties', json_object('q', q, 'r', r, 'points', points, 'smoothed', smoothed, 'z', z, 'spot', spot),
        'geometry', json(iif(has_outline, hex_geojson(hex_disk(q, r, 0), g), NULL)))))
    FROM outlined));
