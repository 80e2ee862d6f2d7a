INSERT INTO samples VALUES ('asc_cells({asc/gdal.asc}, 1, ''flat'', ''bilinear'')');
