-- A route long enough to read a table many columns at a time; and more boards than a connection
-- remembers, so that every run parses some.
CREATE TABLE lane_fences(q INT, r INT, dir INT, PRIMARY KEY (q, r, dir));
INSERT INTO lane_fences VALUES (70, 8, 0), (81, 9, 3);

INSERT INTO fault_queries(sql) VALUES
    ('SELECT max(cost) FROM hex_path(1, 8, 110, 8, hex_board(''walls'', ''lane_fences'', ''costs'',
        (SELECT hexmap(q, r, 1) FROM hex_parallelogram(1, 8, 110, 2))))'),
    ('SELECT hex_wrap(20, 0, ''{"wrap_cols": '' || (r + 3) || ''}'') FROM hex_parallelogram(0, 0, 1, 9)');
