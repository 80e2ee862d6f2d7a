-- Each kind of ground, dense and scattered, and each obstacle that is tried after a sweep.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT hex_visible(0, 0, 3, ''{"heights":"land","ground":"steps","opaque":"rocks","eye":2}'')'),
    ('SELECT hex_visible(0, 0, 99, ''{"heights":[[0,0,0],[9,1,2],[9,2,1],[40,6,0]],"ground":"steps"}'')'),
    ('SELECT hex_visible(0, 0, 99, ''{"heights":[[0,0,0],[9,1,2],[9,2,1],[9,3,1e30],[40,6,0]],"earth":30}'')'),
    ('SELECT hex_visible(0, 0, 3, b), hex_sees(-2, 0, 2, -1, b), hex_sees(0, 0, 3, 0, hex_board(b, ''heights'', NULL))
      FROM (SELECT ''{"heights":"land","walls":"fence","wall_heights":{"1":0.5},"cover":[[1,0,0.5]],"eye":3}'' AS b)'),
    ('SELECT hex_visible(0, 0, 3, ''{"wrap_cols":4,"walls":"fence","wall_heights":{"1":0.5},"cover":[[1,0,0.5],[0,1,1]]}'')');
