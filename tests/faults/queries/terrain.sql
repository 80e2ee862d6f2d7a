INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM hex_focal(''[[0,0,1],[0,90,2],[5,300,3],[6,-300,4]]'', 100)'),
    ('SELECT * FROM hex_flow(''land'')'),
    ('SELECT * FROM hex_proximity(hex_ring(0, 0, 3), hex_disk(0, 0, 2))');
