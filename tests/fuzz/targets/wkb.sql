INSERT INTO fuzz_queries(target, sql) VALUES
    ('wkb', 'SELECT must(share BETWEEN 0 AND 1 AND length >= 0) FROM hex_cover(CAST(?1 AS BLOB), 3)'),
    ('wkb', 'SELECT hex_polygon_fill(CAST(?1 AS BLOB), 1e6, ''flat'', ''within'')'),
    ('wkb', 'SELECT hex_polygon_fill(CAST(?1 AS BLOB), hex_geogrid(0, -90, 4e6))'),
    ('wkb', 'SELECT must(gpkg_geometry(hex(g), 7) = g) FROM (SELECT gpkg_geometry(CAST(?1 AS BLOB), 7) AS g)');
