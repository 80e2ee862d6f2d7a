INSERT INTO fuzz_queries(target, sql) VALUES
    ('tiled', 'SELECT * FROM tiled_map(?1)'),
    ('tiled', 'SELECT *, must(max(abs(q), abs(r)) <= 30000000) FROM tiled_cells(?1)'),
    ('tiled', 'SELECT *, must(json_valid(properties)) FROM tiled_tiles(?1)');
