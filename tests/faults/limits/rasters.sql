INSERT INTO big_values VALUES (':tiff', 'SELECT readfile(''tests/fuzz/seeds/tiff/vast_sparse.tif'')');
INSERT INTO oversized VALUES ('FROM tiff_cells(:tiff, 0.001, NULL, ''mean'')');
INSERT INTO lengthy VALUES
    ('FROM tiff_cells(:tiff, 0.02)'), ('FROM tiff_cells(:tiff, 0.5, NULL, ''mode'')');
INSERT INTO brief VALUES (' tiff_info ');
