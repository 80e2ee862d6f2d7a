-- A route long enough to read a table many columns at a time.
CREATE TABLE lane_fences(q INT, r INT, dir INT, PRIMARY KEY (q, r, dir));
INSERT INTO lane_fences VALUES (70, 8, 0), (81, 9, 3);

-- Codes and links, in an ordinary table and a hextable.
CREATE TABLE coded(q INT, r INT, code, to_q, to_r, cost, PRIMARY KEY (q, r));
INSERT INTO coded VALUES (0, 0, 'a', 2, 0, 1), (1, 0, 2, 9, 0, 1), (7, 0, 2.5, 0, 0, 1);
CREATE VIRTUAL TABLE coded_chunks USING hextable(code);
INSERT INTO coded_chunks VALUES (0, 0, 1), (1, 0, 2), (2, 0, 1);

INSERT INTO fault_queries(sql) VALUES
    ('SELECT max(cost) FROM hex_path(1, 8, 110, 8, hex_board(''walls'', ''lane_fences'', ''costs'',
        (SELECT hexmap(q, r, 1) FROM hex_parallelogram(1, 8, 110, 2))))'),
    ('SELECT * FROM hex_reach(0, 0, 3, ''{"wrap_cols": 5, "links": "coded",
        "costs": {"table": "coded_chunks", "column": "code", "values": {"1": 1, "2": 0.5}},
        "stops": ["rocks", {"table": "coded", "column": "code", "values": ["a", 2.5]}]}'')'),
    ('SELECT * FROM hex_path(0, 0, 2, 0,
        ''{"costs": {"table": "coded_chunks", "column": "code", "values": {"1": 1, "2": 3}}}'')'),
    ('SELECT p.* FROM hex_line(0, 0, 2, 0) g,
        hex_path(0, 0, g.q, 0, ''{"costs": {"table": "coded_chunks", "column": "code"}}'') p'),
    ('SELECT * FROM hexset_each(''["coded", {"table": "coded_chunks", "column": "code"}]'')'),
    ('UPDATE coded SET cost = 1 + 0 * seat_height(hex_disk(q, r, 1), ''{"table": "coded", "column": "cost"}'')');
