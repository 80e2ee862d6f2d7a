INSERT INTO fuzz_queries(target, sql) VALUES
    ('hexjson', 'SELECT *, must(json_valid(properties) AND max(abs(q), abs(r)) <= 30000000)
                 FROM hexjson_cells(?1)');
