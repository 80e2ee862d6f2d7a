-- What is written must be readable: no reader of it is named outright, so that its error is a failure.
CREATE VIEW written_cells AS SELECT arg_map AS map, * FROM tiled_cells;
CREATE VIEW written_maps AS SELECT arg_map AS map, * FROM tiled_map;
INSERT INTO fuzz_queries(target, sql) VALUES
    ('tiled_write', 'WITH new(text) AS MATERIALIZED (SELECT tiled_write(?1, 1, ''[[0,0,1],[1,0,4026531839]]''))
        SELECT must((SELECT count(*) FROM written_cells WHERE map = text AND q = 1 AND r = 0 AND gid = 268435455) > 0),
               must(tiled_write(text, 1, ''[[0,0,1],[1,0,4026531839]]'') = text) FROM new'),
    ('tiled_write', 'WITH new(text) AS MATERIALIZED (SELECT tiled_write(?1, 1, ''[]''))
        SELECT must((SELECT count(*) FROM written_maps WHERE map = text) = 1) FROM new'),
    ('tiled_write', 'SELECT tiled_write(?1, ''A'', ''[[-40,7,2],[30000000,0,1]]'')');
