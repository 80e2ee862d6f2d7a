-- These share the seeds and the target of the other Tiled readers.
INSERT INTO fuzz_queries(target, sql) VALUES
    ('tiled', 'SELECT *, must(json_valid(properties) AND max(abs(q), abs(r)) <= 30000000) FROM tiled_objects(?1)'),
    ('tiled', 'SELECT tiled_at(?1, 20.5, -3)');
