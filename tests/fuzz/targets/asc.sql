-- Both samplers give the same cells, and blending never leaves the finite numbers.
INSERT INTO fuzz_queries(target, sql) VALUES
    ('asc', 'SELECT must(hexset(q, r) = (SELECT hexset(q, r) FROM asc_cells(?1, 2, ''flat''))),
                    must(count(*) = count(*) FILTER (WHERE abs(value) < 9e999))
             FROM asc_cells(?1, 2, ''flat'', ''bilinear'')'),
    ('asc', 'SELECT count(*) FROM asc_cells(?1, 30, NULL, ''mode'')'),
    ('asc', 'SELECT count(*) FROM asc_cells(?1, hex_geogrid(170, 60, 900000), NULL, ''sum'')');
