INSERT INTO samples VALUES
    ('hex_geogrid(-96, 38, 25000)'),
    ('hex_cover({wkt/collection}, 2, ''flat'')');
