-- Shares the values of a GeoPackage's polygons out over cells of equal area, keeping the total.
--
--   sqlite3 < examples/share_out.sql
--   sqlite3 -cmd '.parameter set :file counties.gpkg' -cmd '.parameter set :value population' \
--           < examples/share_out.sql
--
-- It writes build/share_out.svg and build/share_out.geojson. Without :file, it uses a made-up island.
--   :layer    a table of polygons in longitude and latitude; by default the first
--   :value    its column to share out, which is a count and not a rate; by default the first
--             numeric one, or else 1 for each polygon
--   :metres   a cell's side; by default about 1,500 cells cover the polygons
--   :lon, :lat   the centre of the grid; by default the middle of the polygons
.load build/hexboard
.bail on
.mode list

-- Read-only, so that a mistyped name is an error and not a new, empty file.
ATTACH 'file:' || replace(replace(replace(coalesce(:file, 'examples/data/districts.gpkg'),
       '%', '%25'), '?', '%3f'), '#', '%23') || '?mode=ro' AS gis;
SELECT 'No :file was given, so this is the sample' WHERE :file IS NULL;

CREATE TEMP TABLE checks(
    geopackage INT CONSTRAINT ":file must be a GeoPackage of vector layers" CHECK (geopackage),
    layer INT CONSTRAINT ":layer must be one of the file's layers of polygons" CHECK (layer),
    degrees INT CONSTRAINT "the layer must be in degrees: use ogr2ogr -t_srs EPSG:4326" CHECK (degrees),
    value INT CONSTRAINT ":value must be one of the layer's columns" CHECK (value),
    numbers INT CONSTRAINT "values must be numbers" CHECK (numbers),
    shapes INT CONSTRAINT "at least one row must have a polygon and a value" CHECK (shapes));
INSERT INTO checks(geopackage)
SELECT count(*) FROM gis.sqlite_schema WHERE name = 'gpkg_geometry_columns';

CREATE TEMP TABLE layer AS
SELECT table_name, column_name, definition, max(max_x - min_x, max_y - min_y) AS span,
       max(max_y, -min_y) AS farthest_y, (
    SELECT name FROM pragma_table_info(table_name, 'gis')
    WHERE iif(:value IS NULL, NOT pk AND type IN ('INTEGER', 'INT', 'MEDIUMINT', 'SMALLINT', 'TINYINT',
                                                  'REAL', 'DOUBLE', 'FLOAT'),
              name = CAST(:value AS TEXT) COLLATE NOCASE)) AS value_name
FROM gis.gpkg_geometry_columns g JOIN gis.gpkg_contents USING (table_name)
JOIN gis.gpkg_spatial_ref_sys s ON s.srs_id = g.srs_id
WHERE geometry_type_name NOT LIKE '%POINT' AND geometry_type_name NOT LIKE '%LINESTRING'
  AND table_name = coalesce(:layer, table_name) COLLATE NOCASE
ORDER BY g.rowid LIMIT 1;
INSERT INTO checks(layer, degrees, value)
SELECT count(*), definition NOT LIKE '%PROJCS%' AND definition NOT LIKE '%PROJCRS%' AND farthest_y < 91,
       :value IS NULL OR value_name IS NOT NULL
FROM layer;

-- SQL cannot take a table's name as a value, so the statement is written out and read back.
SELECT '' WHERE NOT writefile('build/share_out_source.sql', (
    SELECT printf('CREATE TEMP VIEW source(shape, value) AS SELECT "%w", %s FROM gis."%w";',
                  column_name, iif(value_name IS NULL, '1', printf('"%w"', value_name)), table_name)
    FROM layer));
.read build/share_out_source.sql

-- A REAL column turns numeric text into a number, and leaves any other text as it is.
CREATE TEMP TABLE areas(id INTEGER PRIMARY KEY, shape BLOB, value REAL);
INSERT INTO areas(shape, value) SELECT shape, value FROM source;
DELETE FROM areas WHERE coalesce(value, '') = '';
SELECT printf('Rows left out for having no value: %d', changes()) WHERE changes() > 0;
SELECT printf('Row %d has the value %s', id, quote(value)) FROM areas WHERE typeof(value) <> 'real' LIMIT 5;
INSERT INTO checks(numbers) SELECT count(*) = 0 FROM areas WHERE typeof(value) <> 'real';

-- A rough look on flat degrees gives the polygons' area, and their middle as a mean of directions
-- from the centre of the Earth, which holds across the 180th meridian too.
CREATE TEMP TABLE settings AS
WITH flat(size) AS (SELECT coalesce(nullif(span, 0) / 50, 1) FROM layer),
rough AS (
    SELECT radians(hex_x(q, r, size)) AS lon, radians(hex_y(q, r, size)) AS lat,
           share * pow(111200 * size, 2) * abs(cos(radians(hex_y(q, r, size)))) AS weight
    FROM flat, areas, hex_cover(shape, size)
), middle AS (
    SELECT total(weight * cos(lat) * cos(lon)) AS x, total(weight * cos(lat) * sin(lon)) AS y,
           total(weight * sin(lat)) AS z, sqrt(total(weight) / 1500) AS metres
    FROM rough
)
SELECT coalesce(:lon, round(degrees(atan2(y, x)), 2)) AS lon,
       coalesce(:lat, round(degrees(atan2(z, sqrt(x * x + y * y))), 2)) AS lat,
       coalesce(:metres, max(1, CAST(printf('%.1e', metres) AS REAL))) AS metres
FROM middle;
CREATE TEMP TABLE grid AS
SELECT hex_geogrid(lon, lat, metres) AS g, 1.5 * sqrt(3) * metres * metres / 1e6 AS cell_km2 FROM settings;

-- The heart of it: each polygon gives each cell the part of its value that lies there.
CREATE TEMP TABLE parts AS
SELECT id, q, r, share, value * share / sum(share) OVER (PARTITION BY id) AS value
FROM grid, areas, hex_cover(shape, g) WHERE share > 0;
-- A speck of under 1e-7 of a cell has no share, so its whole value goes where it lies.
-- Points and lines have none either, but hex_cover gives them rows.
INSERT INTO parts
SELECT id, q, r, 0, value / count(*) OVER (PARTITION BY id)
FROM (SELECT * FROM grid, areas WHERE id NOT IN (SELECT id FROM parts)
      AND NOT EXISTS (SELECT 1 FROM hex_cover(shape, g)) LIMIT -1 OFFSET 0),
     hex_polygon_fill(shape, g, 'pointy', 'overlap');
SELECT printf('Rows left out for having no polygon: %d, with %.10g in all', count(*), sum(value))
FROM areas WHERE id NOT IN (SELECT id FROM parts) HAVING count(*) > 0;
INSERT INTO checks(shapes) SELECT count(*) FROM parts;

-- `id` is the polygon with the most of the cell.
CREATE TEMP TABLE cells(q INT, r INT, value REAL, share REAL, id INT, PRIMARY KEY (q, r));
INSERT INTO cells
SELECT q, r, value, min(share, 1), id
FROM (SELECT q, r, sum(value) AS value, sum(share) AS share, id, max(share) FROM parts GROUP BY q, r);

SELECT printf('%d polygons of %s cover %.0f km2, in %d cells of side %g m about %g, %g',
              (SELECT count(DISTINCT id) FROM parts), table_name,
              (SELECT sum(share) FROM parts) * cell_km2, (SELECT count(*) FROM cells), metres, lon, lat)
FROM layer, settings, grid;
SELECT printf('Total of %s: %.10g in the polygons, and %.10g in the cells',
              coalesce(value_name, '1 for each'), (SELECT sum(value) FROM areas), (SELECT sum(value) FROM cells))
FROM layer;

-- Classes part at the cells' quantiles, with more of them among the fullest, where towns are.
CREATE TEMP VIEW classes AS
SELECT json_group_array(low) AS breaks FROM (
    SELECT DISTINCT CAST(printf('%.1e', min(value)) AS REAL) AS low
    FROM (SELECT value, ntile(100) OVER (ORDER BY value) AS percentile FROM cells)
    WHERE percentile IN (16, 36, 56, 76, 91, 100) GROUP BY percentile ORDER BY low);

CREATE TEMP TABLE words AS
SELECT upper(substr(counted, 1, 1)) || substr(counted, 2) AS counted,
       iif(:file IS NULL, 'the sample ', '') || table_name AS polygons
FROM (SELECT table_name, coalesce(value_name, 'polygons') AS counted FROM layer);

SELECT 'Wrote build/share_out.svg' WHERE writefile('build/share_out.svg', (
    SELECT hex_svg(
        (SELECT hex_svg_cells(q, r, value, NULL, style) FROM cells),
        (SELECT hex_svg_edges(c.q, c.r, dir, 'border', '{"colours": {"border": "#1a1a1a"}}')
         FROM cells c, hex_neighbours(c.q, c.r) n
         JOIN cells beyond ON (beyond.q, beyond.r) = (n.q, n.r) WHERE beyond.id > c.id),
        json_object('y_up', true, 'title', printf('%s of %s, shared out over cells with sides of %g km',
                                                  counted, polygons, metres / 1000.0)))
    FROM settings, (SELECT *, json_object(
        'ramp', json_array('#fee8a8', '#fd8d3c', '#800026'), 'breaks', json(nullif(breaks, '[]')),
        'legend', counted || ' in a cell') AS style FROM words, classes)));

-- A cell on a pole, or on the meridian opposite the centre, has no outline in degrees.
CREATE TEMP TABLE outlined AS
SELECT *, (SELECT count(x) = 6 AND max(x) - min(x) < 180 FROM hex_corners(c.q, c.r, g)) AS has_outline
FROM grid, cells c;
SELECT printf('Cells with no outline in degrees, written with a null geometry: %d', count(*))
FROM outlined WHERE NOT has_outline HAVING count(*) > 0;

SELECT 'Wrote build/share_out.geojson' WHERE writefile('build/share_out.geojson', (
    SELECT json_object('type', 'FeatureCollection', 'features', json_group_array(json_object(
        'type', 'Feature',
        'properties', json_object('q', q, 'r', r, 'value', value, 'share', share),
        'geometry', json(iif(has_outline, hex_geojson(hex_disk(q, r, 0), g), NULL)))))
    FROM outlined));
