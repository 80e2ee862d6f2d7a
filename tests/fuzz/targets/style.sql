INSERT INTO fuzz_queries(target, sql) VALUES
    ('style', 'SELECT must(hex_svg(hex_svg_cells(q, r, value * q, NULL, ?1)) LIKE ''%</svg>%'') FROM land'),
    ('style', 'SELECT hex_svg(hex_svg_cells(q, r, value * q, NULL, ?1), ''{"scale":"log","size":1}'') FROM land'),
    ('style', 'SELECT hex_svg(hex_svg_edges(q, r, 0, ''k'' || q, ?1)) FROM tower'),
    -- As names for the legend to sort.
    ('style', 'SELECT hex_svg(hex_svg_cells(q, r, substr(CAST(?1 AS TEXT), 9 + 5 * q + 3 * r))) FROM tower');
