INSERT INTO fuzz_queries(target, sql) VALUES
    ('style', 'SELECT must(hex_svg(hex_svg_cells(q, r, value * q, NULL, ?1)) LIKE ''%</svg>%'') FROM land'),
    ('style', 'SELECT hex_svg(hex_svg_cells(q, r, value * q, NULL, ?1), ''{"scale":"log","size":1}'') FROM land'),
    ('style', 'SELECT hex_svg(hex_svg_edges(q, r, 0, ''k'' || q, ?1)) FROM tower'),
    ('style', 'SELECT hex_svg(hex_svg_marks(q, r, value, ''k'' || q, ?1)) FROM land'),
    ('style', 'SELECT hex_svg(hex_svg_lines(q, r, 0, 0, value, NULL, ?1)) FROM land'),
    ('style', 'SELECT hex_svg(hex_svg_shapes(''POLYGON((0 0,9 0,0 9,0 0))'', 1, NULL, q, ?1)) FROM tower'),
    ('style', 'SELECT hex_svg(hex_svg_marks(q, r, 1, ?1), hex_svg_lines(q, r, 9, -9), hex_svg_path(q, r, q), ?1) FROM tower'),
    -- As names for the legend to sort.
    ('style', 'SELECT hex_svg(hex_svg_cells(q, r, substr(CAST(?1 AS TEXT), 9 + 5 * q + 3 * r))) FROM tower');
