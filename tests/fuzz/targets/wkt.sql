INSERT INTO fuzz_queries(target, sql) VALUES
    ('wkt', 'SELECT must(share BETWEEN 0 AND 1 AND length >= 0) FROM hex_cover(?1, 2, ''flat'')'),
    ('wkt', 'SELECT must(hexset_count(hexset_except(hexset(q, r),
                 hex_polygon_fill(?1, 1, NULL, ''overlap''))) = 0) FROM hex_cover(?1) WHERE share >= 1e-7'),
    ('wkt', 'SELECT must(share BETWEEN 0 AND 1) FROM hex_cover(?1, hex_geogrid(10, 50, 4e6))'),
    ('wkt', 'SELECT must(gpkg_geometry(g, 7) = g) FROM (SELECT gpkg_geometry(?1, 7) AS g) WHERE g NOT NULL');
