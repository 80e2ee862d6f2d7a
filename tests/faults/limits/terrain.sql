INSERT INTO big_values VALUES
    (':scattered_map', 'SELECT hexmap(q, r, step) FROM scattered WHERE step < 500000');

INSERT INTO lengthy VALUES
    ('FROM hex_focal(:land, 10)'), ('FROM hex_focal(:land, 30000000)'),
    ('FROM hex_focal(:scattered_map, 9000000)'), ('FROM hex_focal(:land, 2, :thread)'),
    ('FROM hex_slope(:land)'), ('FROM hex_slope(:corridor)'),
    ('FROM hex_flow(:land)'), ('FROM hex_flow(:corridor, ''[[0,0]]'')'),
    ('FROM hex_proximity(:specks, :noise)'), ('FROM hex_proximity(:dust, :thread)'),
    ('FROM hex_proximity(:thread, :dust)');

INSERT INTO big_values VALUES
    (':raster', 'SELECT ''ncols 3000 nrows 2000 xllcorner -30 yllcorner 10 cellsize 0.02'' || char(10)
                 || replace(hex(zeroblob(2000)), ''00'', replace(hex(zeroblob(3000)), ''00'', ''7.5 '') || char(10))'),
    (':band', 'SELECT ''ncols 1 nrows 1 xllcorner -180 yllcorner 0 dx 360 dy 0.01 7''');
INSERT INTO oversized VALUES
    ('FROM asc_cells(:raster, 0.001)'), ('FROM asc_cells(:raster, hex_geogrid(0, 30, 100))');
INSERT INTO lengthy VALUES
    ('FROM asc_cells(:raster, 0.02)'), ('FROM asc_cells(:band, hex_geogrid(0, 90, 400))');
