INSERT INTO fuzz_queries(target, sql) VALUES
    ('board', 'SELECT must((SELECT total(cost) FROM hex_reach(0, 0, 3, ?1)) =
                           (SELECT total(cost) FROM hex_reach(0, 0, 3, hex_board(?1))))
               WHERE hex_board(?1) NOT NULL'),
    ('board', 'SELECT must(cost >= lag(cost, 1, cost) OVER (ORDER BY step))
               FROM hex_path(0, 0, 2, -1, ?1)'),
    ('board', 'SELECT * FROM hex_path_facing(0, 0, 0, -1, 2, 3, ?1)'),
    ('board', 'SELECT * FROM hex_matrix(''tower'', ''rocks'', 9, ?1)'),
    ('board', 'SELECT hex_visible(0, 0, 3, ?1), hex_wrap(7, -9, ?1)'),
    ('board', 'SELECT hex_wrap(7, -9, CAST(?1 AS BLOB))'),
    ('board', 'SELECT * FROM hex_reach_facing(0, 0, 0, 2, ?1)'),
    ('board', 'SELECT hex_sees(0, 0, 3, -1, ?1)'),
    ('board', 'SELECT must(hexset_get(hex_visible(0, 0, 3, ?1), w.q, w.r) = hex_sees(0, 0, w.q, w.r, ?1))
               FROM hex_ring(0, 0, 3) c, hex_wrap(c.q, c.r, ?1) w'),
    -- A key's value is also an argument in its own right.
    ('board', 'SELECT * FROM hexmap_each(iif(json_valid(?1), ?1, NULL) ->> ''costs'')'),
    ('board', 'SELECT must((SELECT count(*) FROM hexset_each(blocked)) = (SELECT count(*) FROM hexset_union(blocked, ''[]'')))
               FROM (SELECT iif(json_valid(?1), ?1, NULL) ->> ''blocked'' AS blocked)'),
    ('board', 'SELECT * FROM hexset_each(?1)');
