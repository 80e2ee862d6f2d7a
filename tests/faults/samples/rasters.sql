INSERT INTO samples VALUES
    ('asc_cells({asc/gdal.asc}, 1, ''flat'', ''bilinear'')'),
    ('tiff_cells({tiff/deflate.tif}, 1, ''flat'', ''mode'', 1)'),
    ('tiff_info({tiff/deflate.tif})');
