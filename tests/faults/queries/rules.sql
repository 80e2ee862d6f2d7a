-- Searches with rules, just large enough to probe from the goal, start over and leave a flood.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM hex_path_to(0, 0, ''[[-6,0],[9,9],[18,0]]'', hex_board(''stops'', hex_ring(-6, 0, 1)))'),
    ('SELECT * FROM hex_path_to(0, 0, hex_ring(9, 0, 2), hex_board(''blocked'', hex_ring(9, 0, 3), ''per_turn'', 2.5))'),
    ('SELECT * FROM hex_path_facing(0, 0, 0, 9, 0, NULL, hex_board(''blocked'', hex_disk(6, 0, 2)))'),
    ('SELECT * FROM hex_path(0, 0, 9, 2, hex_board(''wrap_cols'', 12, ''links'',
         (SELECT json_group_array(json_array(q, r, r + 9, q, 1.5)) FROM hex_ring(0, 0, 2))))'),
    ('SELECT * FROM hex_path(-2, 0, 2, 0, ''{"costs":"land","exits":"gates"}'')'),
    ('SELECT * FROM hex_path(-2, 0, 0, 0, NULL, NULL, ''land'', ''[[-1,0,0,50]]'')'),
    ('SELECT * FROM hex_nearest(''[[0,0,1],[2,0,0],[-2,0,0]]'', 9, ''{"costs":"land","per_turn":3}'')'),
    ('SELECT * FROM hex_reach(0, 0, 2, ''{"costs":"land","blocked":[[0,0]],"toward":true}'')'),
    ('SELECT * FROM hex_matrix(''[[0,0]]'', ''[[1,0],[60,0],[0,70]]'', NULL, ''{"blocked":[[0,70]]}'')'),
    ('SELECT * FROM hex_matrix(''tower'', ''rocks'', NULL, ''{"costs":"land","spent":1}'')');
