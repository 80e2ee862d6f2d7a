INSERT INTO fuzz_queries(target, sql) VALUES
    ('tiled_layers', 'SELECT *, must(json_valid(properties) AND visible IN (0, 1)) FROM tiled_layers(?1)');
