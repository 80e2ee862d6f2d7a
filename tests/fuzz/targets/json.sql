INSERT INTO fuzz_queries(target, sql) VALUES
    ('json', 'SELECT must(hexset(q, r) = hexset_each(?1)) FROM hexset_each(?1)'),
    ('json', 'SELECT must(edgeset(q, r, dir, material) = edgeset_each(?1)) FROM edgeset_each(?1)'),
    ('json', 'SELECT must(hexmap_get(?1, q, r) IS value) FROM hexmap_each(?1)'),
    ('json', 'SELECT must(cost >= 0) FROM exitmap_each(?1)'),
    ('json', 'SELECT hex_svg(route, ?1) FROM as_packed'),
    ('json', 'SELECT must(hex_cell(hex_text(hex_cell(?1))) = hex_cell(?1))');
