-- Both samplers give the same cells, and the same pixels give a least value that is no greater.
INSERT INTO fuzz_queries(target, sql) VALUES
    ('tiff', 'SELECT must(min_x < max_x AND min_y < max_y) FROM tiff_info(CAST(?1 AS BLOB))'),
    ('tiff', 'SELECT must(hexset(q, r) = (SELECT hexset(q, r) FROM tiff_cells(CAST(?1 AS BLOB), 2, ''flat'')))
              FROM tiff_cells(CAST(?1 AS BLOB), 2, ''flat'', ''bilinear'')'),
    ('tiff', 'SELECT must(min(value) >= (SELECT min(value) FROM tiff_cells(CAST(?1 AS BLOB), 9, NULL, ''min'')))
              FROM tiff_cells(CAST(?1 AS BLOB), 9, NULL, ''mode'')'),
    ('tiff', 'SELECT count(*) FROM tiff_cells(CAST(?1 AS BLOB), hex_geogrid(0, 0, 900000), NULL, ''mean'', 2)');
