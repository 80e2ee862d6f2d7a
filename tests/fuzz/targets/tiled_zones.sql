INSERT INTO fuzz_queries(target, sql) VALUES
    ('tiled_zones', 'SELECT must(count(*) >= (SELECT count(*) FROM tiled_objects(?1)) AND coalesce(max(max(abs(q), abs(r))), 0) <= 30000000)
                     FROM tiled_zones(?1)');
