INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM hex_focal(''[[0,0,1],[0,90,2],[5,300,3],[6,-300,4]]'', 100)'),
    ('SELECT * FROM hex_focal(''land'', 2, NULL, ''{"wrap_cols":3}'')'),
    ('SELECT * FROM hex_flow(''land'')'), ('SELECT * FROM hex_smooth(''land'', 2)'),
    ('SELECT * FROM hex_proximity(hex_ring(0, 0, 3), hex_disk(0, 0, 2))');

INSERT INTO fault_queries(sql, error) VALUES
    ('SELECT * FROM asc_cells(readfile(''tests/fuzz/seeds/asc/arcgis.asc''), hex_geogrid(180, 89, 9000))', NULL),
    ('SELECT * FROM asc_cells(''ncols 1 nrows 1 xllcorner 0 yllcorner 0 cellsize 1 x'')', '*column 52*');
