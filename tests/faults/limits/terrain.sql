INSERT INTO big_values VALUES
    (':scattered_map', 'SELECT hexmap(q, r, step) FROM scattered WHERE step < 500000');

INSERT INTO lengthy VALUES
    ('FROM hex_focal(:land, 10)'), ('FROM hex_focal(:land, 30000000)'),
    ('FROM hex_focal(:scattered_map, 9000000)'), ('FROM hex_focal(:land, 2, :thread)'),
    ('FROM hex_slope(:land)'), ('FROM hex_slope(:corridor)'),
    ('FROM hex_flow(:land)'), ('FROM hex_flow(:corridor, ''[[0,0]]'')'),
    ('FROM hex_proximity(:specks, :noise)'), ('FROM hex_proximity(:dust, :thread)'),
    ('FROM hex_proximity(:thread, :dust)'), ('FROM hex_proximity(:specks, :specks, 1, ''{"wrap_radius":600}'')'),
    ('FROM hex_focal(:land, 10, NULL, ''{"wrap_radius":700}'')'), ('FROM hex_focal(:land, 400, NULL, ''{"wrap_cols":700}'')'),
    ('FROM hex_streams(:land, 1)'), ('FROM hex_basins(:corridor, ''[[0,0]]'', ''[[0,0]]'')'),
    ('FROM hex_smooth(:land, 30)'), ('FROM hex_smooth(:scattered_map, 2, NULL, :dust)'),
    ('FROM hex_smooth(''[[0,0,1]]'', 2600, ''gaussian'')'), ('FROM hex_smooth(:land, 9, NULL, NULL, ''{"wrap_radius":700}'')'),
    ('hex_spaced(:land, 2)'), ('hex_spaced(:corridor, 30000000)'), ('hex_border(:specks, ''{"wrap_radius":600}'')'),
    ('hex_contour(:land, 2)'), ('hex_band(:land, 1.75, 3)');

INSERT INTO oversized VALUES
    ('FROM hex_smooth(''[[0,0,1]]'', 1e9)'), ('FROM hex_smooth(:land, 2000)'),
    ('FROM hex_smooth((SELECT hexmap(q * 99, r * 99, 1) FROM hex_disk(0, 0, 100)), 40)');

INSERT INTO big_values VALUES
    (':raster', 'SELECT ''ncols 3000 nrows 2000 xllcorner -30 yllcorner 10 cellsize 0.02'' || char(10)
                 || replace(hex(zeroblob(2000)), ''00'', replace(hex(zeroblob(3000)), ''00'', ''7.5 '') || char(10))'),
    (':band', 'SELECT ''ncols 1 nrows 1 xllcorner -180 yllcorner 0 dx 360 dy 0.01 7''');
INSERT INTO oversized VALUES
    ('FROM asc_cells(:raster, 0.001)'), ('FROM asc_cells(:raster, hex_geogrid(0, 30, 100))');
INSERT INTO lengthy VALUES
    ('FROM asc_cells(:raster, 0.02)'), ('FROM asc_cells(:band, hex_geogrid(0, 90, 400))');
