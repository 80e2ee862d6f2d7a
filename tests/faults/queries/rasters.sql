INSERT INTO fault_queries(sql, error) VALUES
    ('SELECT * FROM tiff_cells(readfile(''tests/fuzz/seeds/tiff/zstd_tiles.tif''), 0.7, NULL, ''mean'')', NULL),
    ('SELECT * FROM tiff_cells(readfile(''tests/fuzz/seeds/tiff/big_endian.tif''), 0.7, NULL, ''bilinear'', 2)', NULL),
    ('SELECT * FROM tiff_cells(readfile(''tests/fuzz/seeds/tiff/masked.tif''), 0.7, NULL, ''bilinear'')', NULL),
    ('SELECT * FROM tiff_cells(readfile(''tests/fuzz/seeds/tiff/deflate.tif''), 0.7) LIMIT 1', NULL),
    ('SELECT * FROM tiff_cells(readfile(''tests/fuzz/seeds/tiff/big_endian.tif''), 500)', '*no cell*');
