INSERT INTO fuzz_queries(target, sql) VALUES
    ('tiled_objects', 'SELECT *, must(json_valid(properties) AND max(abs(q), abs(r)) <= 30000000) FROM tiled_objects(?1)'),
    ('tiled_objects', 'SELECT tiled_at(?1, 20.5, -3)');
