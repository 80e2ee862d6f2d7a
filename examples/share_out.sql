-- Shares the values of a GeoPackage's polygons out over cells, keeping the total.
--
--   sqlite3 < examples/share_out.sql
--   sqlite3 -cmd '.parameter set :file counties.gpkg' -cmd '.parameter set :value population' \
--           < examples/share_out.sql
--
-- It draws build/share_out.svg, and saves the layer `share_out` in build/share_out.gpkg, or in the
-- database if you open one. A layer in degrees gets cells of equal area, and any other gets cells on
-- its own plane. Without :file, it uses a made-up island.
--   :layer       a table of polygons; by default the first
--   :value       its column to share out, which is a count and not a rate; by default the first
--                numeric one, or else 1 for each polygon
--   :metres      a cell's side, or in the layer's own units if those are no known length on the
--                ground; by default about 1,500 cells cover the polygons
--   :degrees     1 or 0, for a layer that does not say whether it is in longitude and latitude
--   :lon, :lat   the centre of a grid in degrees; by default the middle of the polygons
.bail on
.mode list
.load build/hexboard

-- The layer ---------------------------------------------------------------------------------------

-- Read-only, so that a mistyped name is an error and not a new, empty file.
ATTACH 'file:' || replace(replace(replace(coalesce(:file, 'examples/data/districts.gpkg'),
       '%', '%25'), '?', '%3f'), '#', '%23') || '?mode=ro' AS gis;
SELECT 'No :file was given, so this is the sample' WHERE :file IS NULL;

CREATE TEMP TABLE checks(
    geopackage INT CONSTRAINT ":file must be a GeoPackage of vector layers" CHECK (geopackage),
    layer INT CONSTRAINT ":layer must be one of the file's layers of polygons" CHECK (layer),
    system INT CONSTRAINT "the layer's coordinate system is undefined: give :degrees as 1 or 0" CHECK (system),
    angles INT CONSTRAINT "angles must be degrees from Greenwich: use ogr2ogr -t_srs EPSG:4326" CHECK (angles),
    value INT CONSTRAINT ":value must be one of the layer's columns" CHECK (value),
    numbers INT CONSTRAINT "values must be numbers" CHECK (numbers),
    readable INT CONSTRAINT "every geometry must be readable; the first that is not is named above" CHECK (readable),
    shapes INT CONSTRAINT "at least one row must have a polygon and a value" CHECK (shapes));
INSERT INTO checks(geopackage)
SELECT count(*) FROM gis.sqlite_schema WHERE name = 'gpkg_geometry_columns';

-- The last UNIT in a system's definition, before any part about heights, is that of x and y, in
-- radians or metres. Mercator's metres are not those on the ground.
CREATE TEMP TABLE layer AS
WITH chosen AS (
    SELECT table_name, column_name, g.srs_id, definition,
           ('[' || replace(json_quote(substr(definition, 1, instr(definition || 'VERT', 'VERT'))), 'UNIT[', '","') || ']')
           ->> '$[#-1]' AS last_unit
    FROM gis.gpkg_geometry_columns g LEFT JOIN gis.gpkg_spatial_ref_sys USING (srs_id)
    WHERE geometry_type_name NOT LIKE '%POINT' AND geometry_type_name NOT LIKE '%LINESTRING'
      AND table_name = coalesce(:layer, table_name) COLLATE NOCASE
    ORDER BY g.rowid LIMIT 1)
SELECT *, CASE WHEN srs_id = 0 OR definition LIKE '%undefined geographic%' THEN :degrees
               WHEN definition LIKE '%PROJC%' OR definition LIKE '%LOCAL_CS%' OR definition LIKE 'ENGCRS%' THEN 0
               WHEN definition LIKE '%GEOGC%' THEN 1
               ELSE coalesce(:degrees, iif(srs_id = -1, 0, NULL)) END AS is_degrees,
    iif(definition LIKE '%"Mercator%' OR definition LIKE '%Pseudo%Mercator%', NULL,
        nullif(CAST(substr(last_unit, instr(last_unit, ',') + 1) AS REAL), 0)) AS unit,
    (SELECT name FROM pragma_table_info(table_name, 'gis')
     WHERE iif(:value IS NULL, NOT pk AND type IN ('INTEGER', 'INT', 'MEDIUMINT', 'SMALLINT', 'TINYINT', 'REAL', 'DOUBLE', 'FLOAT'),
               name = CAST(:value AS TEXT) COLLATE NOCASE)) AS value_name
FROM chosen;
INSERT INTO checks(layer, system, angles, value)
SELECT count(*), is_degrees NOT NULL,
       NOT is_degrees OR unit IS NULL OR abs(degrees(unit) - 1) < 1e-6 AND definition GLOB '*PRIMEM[[]"*",0[],]*',
       :value IS NULL OR value_name NOT NULL
FROM layer;

-- SQL cannot take a table's name as a value, so the statement is written out and read back.
SELECT '' WHERE NOT writefile('build/share_out_source.sql', (
    SELECT format('CREATE TEMP VIEW source(id, shape, value) AS SELECT %s, "%w", %s FROM gis."%w";',
                  coalesce((SELECT format('"%w"', name) FROM pragma_table_info(table_name, 'gis') WHERE pk), 'NULL'),
                  column_name, iif(value_name IS NULL, '1', format('"%w"', value_name)), table_name)
    FROM layer));
.read build/share_out_source.sql

-- A REAL column turns numeric text into a number, and leaves any other text as it is.
CREATE TEMP TABLE areas(id INTEGER PRIMARY KEY, shape BLOB, value REAL);
INSERT INTO areas SELECT * FROM source;
DELETE FROM areas WHERE coalesce(value, '') = '';
SELECT format('Rows left out for having no value: %d', changes()) WHERE changes() > 0;
SELECT format('Row %d has the value %s', id, quote(value)) FROM areas WHERE typeof(value) <> 'real' LIMIT 5;
INSERT INTO checks(numbers) SELECT count(*) = 0 FROM areas WHERE typeof(value) <> 'real';

-- The grid ----------------------------------------------------------------------------------------

-- One huge cell gives each row's area in the layer's own units. If a geometry is in error,
-- last_insert_rowid() still says how far the statement got.
CREATE TEMP TABLE measured(id INTEGER PRIMARY KEY, area REAL);
INSERT INTO measured VALUES (-1 << 62, 0);
.bail off
INSERT INTO measured
SELECT id, (SELECT total(share) * 1.5 * sqrt(3) * size * size FROM hex_cover(shape, size))
FROM (SELECT iif(is_degrees, 1e3, 1e8) AS size FROM layer), areas ORDER BY id;
SELECT format('That is the geometry of row %d', min(id)) FROM areas WHERE id > last_insert_rowid() HAVING count(*) > 0;
.bail on
INSERT INTO checks(readable) SELECT count(*) > (SELECT count(*) FROM areas) FROM measured;

CREATE TEMP TABLE polygons AS SELECT * FROM areas JOIN measured USING (id) WHERE area > 0;
SELECT format('Rows left out for having no polygon: %d, with %.10g in all', count(*), sum(value))
FROM areas WHERE id NOT IN (SELECT id FROM polygons) HAVING count(*) > 0;
INSERT INTO checks(shapes) SELECT count(*) FROM polygons;

-- A rough look on flat degrees gives the area on the ground, and the middle as a mean of directions
-- from the centre of the Earth, which holds across the 180th meridian too.
CREATE TEMP TABLE settings AS
WITH flat AS MATERIALIZED (SELECT sum(area) AS area, max(sqrt(sum(area) / 500), 1e-4) AS size FROM polygons),
rough AS (
    SELECT radians(hex_x(q, r, size)) AS lon, radians(hex_y(q, r, size)) AS lat,
           share * 1.5 * sqrt(3) * pow(111200 * size, 2) * abs(cos(radians(hex_y(q, r, size)))) AS weight
    FROM layer, flat, polygons, hex_cover(iif(is_degrees, shape, NULL), size)
), middle AS (
    SELECT sum(weight * cos(lat) * cos(lon)) AS x, sum(weight * cos(lat) * sin(lon)) AS y,
           sum(weight * sin(lat)) AS z, sum(weight) AS m2
    FROM rough
), units AS (SELECT iif(is_degrees, 1, unit) AS unit FROM layer)
SELECT unit, coalesce(:lon, round(degrees(atan2(y, x)), 2)) AS lon,
       coalesce(:lat, round(degrees(atan2(z, sqrt(x * x + y * y))), 2)) AS lat,
       coalesce(:metres, CAST(format('%.1e', sqrt(coalesce(m2, area * unit * unit, area) / 3900)) AS REAL)) AS side
FROM flat, middle, units;
CREATE TEMP TABLE grid AS
SELECT iif(is_degrees, hex_geogrid(lon, lat, side), side / coalesce(settings.unit, 1)) AS size,
       iif(is_degrees AND srs_id <= 0, 4326, iif(srs_id = 0, -1, srs_id)) AS srs_id
FROM settings, layer;

-- The heart of it: each polygon gives each cell the part of its value that lies there ---------------

CREATE TEMP TABLE covered(id INTEGER PRIMARY KEY, shares BLOB);
INSERT INTO covered VALUES (-1 << 62, NULL);
.bail off
INSERT INTO covered
SELECT id, (SELECT hexmap(q, r, share) FROM hex_cover(shape, size) WHERE share > 0) FROM grid, polygons ORDER BY id;
SELECT format('That is the geometry of row %d', min(id)) FROM polygons WHERE id > last_insert_rowid() HAVING count(*) > 0;
.bail on
INSERT INTO checks(readable) SELECT count(*) > 1 FROM covered;

.read sql/geopackage.sql
CREATE TABLE main.share_out(fid INTEGER PRIMARY KEY, q INT, r INT, value REAL, share REAL, geom POLYGON);
INSERT INTO share_out(q, r, value, share)
SELECT q, r, sum(value), min(sum(share), 1) FROM (
    SELECT q, r, c.value AS share, a.value * c.value / sum(c.value) OVER (PARTITION BY id) AS value
    FROM areas a JOIN covered USING (id), hexmap_each(shares) c)
GROUP BY q, r;

-- The cells are in the layer's own system. One on a pole, or on the meridian opposite the centre,
-- has no outline in degrees.
UPDATE share_out SET geom = gpkg_geometry(hex_wkb(hex_cell(q, r), size), grid.srs_id) FROM grid, layer
WHERE NOT is_degrees OR (SELECT count(x) = 6 AND max(x) - min(x) < 180 FROM hex_corners(share_out.q, share_out.r, grid.size));
INSERT OR IGNORE INTO main.gpkg_spatial_ref_sys(srs_name, srs_id, organization, organization_coordsys_id, definition)
SELECT srs_name, srs_id, organization, organization_coordsys_id, definition FROM gis.gpkg_spatial_ref_sys JOIN grid USING (srs_id);
INSERT INTO gpkg_layers SELECT 'share_out', srs_id FROM grid;

SELECT format('%d polygons of %s cover %s, in %d cells of side %g %s%s', (SELECT count(*) FROM polygons), table_name,
              CASE WHEN s.unit IS NULL THEN format('%.6g square units', area)
                   WHEN area < 1e6 THEN format('%.5g m2', area) ELSE format('%.1f km2', area / 1e6) END,
              cells, side, iif(s.unit IS NULL, 'units', 'm'), iif(is_degrees, format(' about %g, %g', lon, lat), ''))
FROM layer, settings s, (SELECT count(*) AS cells, sum(share) * 1.5 * sqrt(3) * side * side AS area FROM share_out, settings);
SELECT format('Total of %s: %.10g in the rows, and %.10g in the cells',
              coalesce(value_name, '1 for each'), (SELECT sum(value) FROM areas), (SELECT sum(value) FROM share_out))
FROM layer;
SELECT format('Cells with no outline in degrees, whose geometry is NULL: %d', count(*))
FROM share_out WHERE geom IS NULL HAVING count(*) > 0;

-- The picture -------------------------------------------------------------------------------------

-- Classes part at the cells' quantiles, with more of them among the fullest, where towns are.
CREATE TEMP VIEW classes AS
SELECT json_group_array(low) AS breaks FROM (
    SELECT DISTINCT CAST(format('%.1e', min(value)) AS REAL) AS low
    FROM (SELECT value, ntile(100) OVER (ORDER BY value) AS percentile FROM share_out)
    WHERE percentile IN (16, 36, 56, 76, 91, 100) GROUP BY percentile ORDER BY low);

SELECT 'Wrote build/share_out.svg' WHERE writefile('build/share_out.svg', (
    SELECT hex_svg(
        (SELECT hex_svg_cells(q, r, value, NULL, json_object('ramp', json_array('#fee8a8', '#fd8d3c', '#a50f26'),
                              'breaks', json(nullif(breaks, '[]')), 'legend', counted || ' in a cell'))
         FROM share_out, classes),
        (SELECT hex_svg_shapes(shape, size, NULL, '#333333', json_object('pixels', 1, 'legend', 'Borders of ' || table_name))
         FROM polygons, grid WHERE (SELECT count(*) FROM polygons) <= 1000),
        json_object('y_up', true, 'metres', iif(s.unit IS NULL, NULL, side),
            'title', format('%s, shared out from %s to cells', counted, table_name),
            'caption', format('%s. Each polygon is taken as even. Cells have sides of %g %s.',
                              coalesce('Source: ' || replace(:file, rtrim(:file, replace(:file, '/', '')), ''), 'Made-up sample'),
                              side, iif(s.unit IS NULL, 'units', 'm'))))
    FROM settings s, (SELECT table_name, coalesce(upper(substr(value_name, 1, 1)) || substr(value_name, 2), 'Polygons') AS counted FROM layer)));

-- A database in memory is saved. VACUUM INTO needs an empty file.
CREATE TEMP TABLE saved AS SELECT 'build/share_out.gpkg' AS path FROM pragma_database_list WHERE name = 'main' AND file = '';
SELECT 'Wrote ' || path FROM saved WHERE writefile(path, '') = 0;
VACUUM INTO coalesce((SELECT path FROM saved), ':memory:');
