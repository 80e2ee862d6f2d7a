INSERT INTO samples VALUES
    ('hex_geogrid(-96, 38, 25000)'),
    ('hex_wkb(<rocks>, 2, ''flat'')'),
    ('gpkg_geometry({wkt/collection}, 4326)'),
    ('hex_cover({wkt/collection}, 2, ''flat'')');
