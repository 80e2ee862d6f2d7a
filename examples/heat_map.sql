-- Bins points into hexes, and writes the counts to build/heat_map.svg and build/heat_map.geojson.
--
--   sqlite3 < examples/heat_map.sql
--   sqlite3 -cmd '.parameter set :csv FILE' -cmd '.parameter set :size 0.5' < examples/heat_map.sql
--
-- The CSV needs the columns latitude and longitude, in decimal degrees; csv/read.sql says what else
-- may vary. The sample is of random points. :size is a hex's side in degrees, and by default suits them.
--
-- Longitude and latitude are treated as flat x and y. A hex therefore covers less ground the
-- farther it is from the equator, and nothing joins up across the 180th meridian. To compare
-- densities over a large area, use the equal-area cells of hot_spots.sql.
.bail on
.load build/hexboard

CREATE TEMP VIEW csv_sample(path) AS VALUES ('examples/data/points.csv');
CREATE TEMP VIEW csv_columns(name, required, also) AS VALUES ('latitude', true, NULL), ('longitude', true, NULL);
.read examples/csv/read.sql
CREATE TEMP TABLE csv(line INTEGER PRIMARY KEY, latitude NUMERIC, longitude NUMERIC);
INSERT INTO csv SELECT line, fields ->> 'latitude', fields ->> 'longitude' FROM csv_rows;

CREATE TEMP TABLE points AS SELECT * FROM csv WHERE latitude IS NOT NULL AND longitude IS NOT NULL;
SELECT printf('Rows left out for having no position: %d', count(*)) FROM csv
WHERE latitude IS NULL OR longitude IS NULL HAVING count(*) > 0;

-- Stop rather than draw a wrong map.
INSERT INTO csv_problems
SELECT line, printf('positions must be decimal degrees, such as -12.5, got latitude %s and longitude %s',
                    quote(latitude), quote(longitude))
FROM points WHERE NOT (latitude BETWEEN -90 AND 90 AND longitude BETWEEN -180 AND 360)
UNION ALL
SELECT NULL, 'the file must hold at least one position' WHERE NOT EXISTS (SELECT 1 FROM points);
.read examples/csv/check.sql

-- The default size comes from the middle 90% of the points, so that strays do not coarsen it.
CREATE TEMP TABLE settings AS
WITH ranked AS (
    SELECT latitude, longitude, ntile(20) OVER (ORDER BY latitude) AS north,
           ntile(20) OVER (ORDER BY longitude) AS east
    FROM points
), spread AS (
    SELECT max(max(latitude) - min(latitude), max(longitude) - min(longitude))
           * 1.0 / min(50, 12 + count(*) / 50) AS degrees
    FROM ranked WHERE north BETWEEN 2 AND 19 AND east BETWEEN 2 AND 19
)
SELECT coalesce(:size, nullif(CAST(printf('%.0e', degrees) AS REAL), 0), 1) AS size
FROM spread;

CREATE TEMP TABLE bins AS
SELECT hex_q(cell) AS q, hex_r(cell) AS r, count(*) AS points
FROM (SELECT hex_at(longitude, latitude, size) AS cell FROM points, settings)
GROUP BY cell;

SELECT printf('%d points in %d hexes of side %g degrees; the fullest holds %d',
              sum(points), count(*), size, max(points))
FROM bins, settings;
SELECT 'Longitude and latitude are treated as flat, so hexes differ in true area';

SELECT 'Wrote build/heat_map.geojson' WHERE writefile('build/heat_map.geojson', (
    SELECT json_object('type', 'FeatureCollection', 'features', json_group_array(json_object(
        'type', 'Feature',
        'properties', json_object('q', q, 'r', r, 'points', points),
        'geometry', hex_geojson(hex_disk(q, r, 0), size))))
    FROM bins, settings));

SELECT 'Wrote build/heat_map.svg' WHERE writefile('build/heat_map.svg', (
    SELECT hex_svg(
        hex_svg_cells(q, r, points, NULL, json_object(
            'ramp', json_array('#fee8a8', '#fd8d3c', '#800026'), 'breaks', 'jenks',
            'legend', 'Points in a hex', 'hover', true)),
        json_object('y_up', true, 'title', printf('%s in hexes of side %g°, with longitude and latitude taken as flat',
                                                  iif(is_sample, 'Sample points', 'Points'), size)))
    FROM bins, settings, csv_source));
