INSERT INTO fuzz_queries(target, sql) VALUES
    ('wkt', 'SELECT must(share BETWEEN 0 AND 1 AND length >= 0) FROM hex_cover(?1, 2, ''flat'')'),
    ('wkt', 'SELECT must(hexset_count(hexset_except(hexset(q, r),
                 hex_polygon_fill(?1, 1, NULL, ''overlap''))) = 0) FROM hex_cover(?1) WHERE share > 0'),
    ('wkt', 'SELECT must(share BETWEEN 0 AND 1) FROM hex_cover(?1, hex_geogrid(10, 50, 4e6))');
