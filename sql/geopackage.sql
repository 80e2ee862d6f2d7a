-- Makes the main database a GeoPackage, which QGIS and GDAL open if its name ends in .gpkg.
-- docs/reference/geojson.md explains it.
--
--     .read sql/geopackage.sql
--     INSERT INTO gpkg_layers(table_name, srs_id) VALUES ('my_table', 4326);
--
-- Reading it again changes nothing. gpkg_layers is a temporary view, so read it in each connection
-- that lists a layer. The tables are those of the standard, version 1.2.

CREATE TEMP TABLE IF NOT EXISTS gpkg_old_header(application_id, user_version,
    CONSTRAINT "a GeoPackage needs the application_id and user_version that this database uses; copy the tables to a new one"
        CHECK (application_id = 0 AND user_version = 0 OR application_id IN (0x47504B47, 0x47503130, 0x47503131)),
    CONSTRAINT "this would mark a later GeoPackage as 1.2; set PRAGMA user_version = 10200 first, and its own again afterwards"
        CHECK (user_version <= 10200));
DELETE FROM gpkg_old_header;
INSERT INTO gpkg_old_header SELECT * FROM pragma_application_id, pragma_user_version;

SAVEPOINT geopackage;

CREATE TABLE IF NOT EXISTS gpkg_spatial_ref_sys(
    srs_name                 TEXT NOT NULL,
    srs_id                   INTEGER NOT NULL PRIMARY KEY,
    organization             TEXT NOT NULL,
    organization_coordsys_id INTEGER NOT NULL,
    definition               TEXT NOT NULL,
    description              TEXT);
INSERT OR IGNORE INTO gpkg_spatial_ref_sys(srs_name, srs_id, organization, organization_coordsys_id, definition) VALUES
    ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined'),
    ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined'),
    ('WGS 84', 4326, 'EPSG', 4326,
     'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],' ||
     'UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]');

CREATE TABLE IF NOT EXISTS gpkg_contents(
    table_name  TEXT NOT NULL PRIMARY KEY,
    data_type   TEXT NOT NULL,
    identifier  TEXT UNIQUE,
    description TEXT DEFAULT '',
    last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
    min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
    srs_id      INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id));

CREATE TABLE IF NOT EXISTS gpkg_geometry_columns(
    table_name         TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name),
    column_name        TEXT NOT NULL,
    geometry_type_name TEXT NOT NULL,
    srs_id             INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id),
    z                  TINYINT NOT NULL,
    m                  TINYINT NOT NULL,
    PRIMARY KEY (table_name, column_name));

-- Until one table is listed as attributes, GDAL shows every table, and complains of hextables.
CREATE TABLE IF NOT EXISTS notes_on_layers(id INTEGER PRIMARY KEY, layer TEXT, note TEXT);
INSERT OR IGNORE INTO gpkg_contents(table_name, data_type, identifier)
VALUES ('notes_on_layers', 'attributes', 'notes_on_layers');

CREATE TEMP VIEW IF NOT EXISTS gpkg_layers AS SELECT table_name, srs_id FROM main.gpkg_geometry_columns;

CREATE TEMP VIEW IF NOT EXISTS gpkg_table_columns AS
SELECT t.name AS table_name, c.name, upper(c.type) AS type, c.pk,
       upper(c.type) IN ('POINT', 'LINESTRING', 'POLYGON', 'MULTIPOINT', 'MULTILINESTRING', 'MULTIPOLYGON',
                         'GEOMETRYCOLLECTION', 'GEOMETRY') AS is_geometry
FROM main.sqlite_schema t, pragma_table_xinfo(t.name, 'main') c WHERE t.type = 'table' AND t.rootpage > 0;

CREATE TEMP TRIGGER IF NOT EXISTS gpkg_list_layer INSTEAD OF INSERT ON gpkg_layers BEGIN
    SELECT CASE
        WHEN count(*) = 0 THEN
            raise(ABORT, 'table_name must name an ordinary table of the main database')
        WHEN sum(pk > 0) <> 1 OR NOT sum(pk AND type = 'INTEGER')
             OR EXISTS (SELECT 1 FROM pragma_index_list(new.table_name, 'main') WHERE origin = 'pk') THEN
            raise(ABORT, 'a layer needs an INTEGER PRIMARY KEY, and cannot be WITHOUT ROWID')
        WHEN sum(NOT is_geometry AND rtrim(type, '(0123456789)') NOT IN ('TEXT', 'BLOB')
                 AND type NOT IN ('INTEGER', 'INT', 'MEDIUMINT', 'SMALLINT', 'TINYINT', 'BOOLEAN',
                                  'REAL', 'DOUBLE', 'FLOAT', 'DATE', 'DATETIME')) THEN
            raise(ABORT, 'each column of a layer needs a type, such as INTEGER, REAL, TEXT, BLOB, BOOLEAN, DATE or POLYGON')
        WHEN sum(is_geometry) <> 1 THEN
            raise(ABORT, 'a layer needs one column of type POINT, LINESTRING, POLYGON, their MULTI forms, or GEOMETRY')
        WHEN new.srs_id IS NULL OR new.srs_id <> CAST(new.srs_id AS INTEGER) OR CAST(new.srs_id AS INTEGER) < -1 THEN
            raise(ABORT, 'srs_id must be an EPSG code, such as 4326 for a geogrid, or -1 for a plain plane') END
    FROM gpkg_table_columns WHERE table_name = new.table_name COLLATE NOCASE;

    -- A GIS looks the system up by its code.
    INSERT INTO gpkg_spatial_ref_sys(srs_name, srs_id, organization, organization_coordsys_id, definition)
    SELECT 'EPSG:' || new.srs_id, new.srs_id, 'EPSG', new.srs_id, 'undefined'
    WHERE NOT EXISTS (SELECT 1 FROM gpkg_spatial_ref_sys WHERE srs_id = new.srs_id);

    DELETE FROM gpkg_geometry_columns WHERE table_name = new.table_name COLLATE NOCASE;
    DELETE FROM gpkg_contents
    WHERE table_name = new.table_name COLLATE NOCASE AND table_name NOT IN (SELECT name FROM main.sqlite_schema);
    INSERT INTO gpkg_contents(table_name, data_type, identifier, srs_id)
    SELECT table_name, 'features', table_name, new.srs_id
    FROM gpkg_table_columns WHERE table_name = new.table_name COLLATE NOCASE AND is_geometry
    ON CONFLICT (table_name) DO UPDATE
    SET data_type = 'features', srs_id = new.srs_id, min_x = NULL, min_y = NULL, max_x = NULL, max_y = NULL;
    INSERT INTO gpkg_geometry_columns
    SELECT table_name, name, type, new.srs_id, 0, 0
    FROM gpkg_table_columns WHERE table_name = new.table_name COLLATE NOCASE AND is_geometry;
END;

CREATE TEMP TRIGGER IF NOT EXISTS gpkg_unlist_layer INSTEAD OF DELETE ON gpkg_layers BEGIN
    DELETE FROM gpkg_geometry_columns WHERE table_name = old.table_name;
    DELETE FROM gpkg_contents WHERE table_name = old.table_name;
END;

PRAGMA application_id = 0x47504B47; -- "GPKG"
PRAGMA user_version = 10200;

-- For a shell that has gone on past the refusal at the top.
INSERT OR ROLLBACK INTO gpkg_old_header SELECT -1, -1 WHERE NOT EXISTS (SELECT 1 FROM gpkg_old_header);
RELEASE geopackage;
