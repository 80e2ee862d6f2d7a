-- Each way of painting a styled layer.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT hex_svg(hex_svg_cells(q, r, q, NULL, ''{"breaks":"jenks","classes":2,"hover":1,"opacity":0.5}''),
                     hex_svg_cells(q, r, r, NULL, ''{"breaks":"quantile","legend":"A"}'')) FROM tower'),
    ('SELECT hex_svg(hex_svg_cells(q, r, q, NULL, ''{"colours":{"1":"#000000"}}''),
                     hex_svg_edges(q, r, 0, ''k'' || r, ''{"ramp":"greys","hover":1}'')) FROM tower');

-- Figures, floating labels, a seam and the notes under the board.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT hex_svg(hex_svg_marks(q, r, q, ''A'', ''{"symbol":"triangle"}''), hex_svg_marks(r, q, NULL, NULL, ''{"legend":"B"}''),
                     hex_svg_lines(q, r, 7, 0, ''k'', NULL, ''{"arrows":1,"hover":1}''), hex_svg_path(7 * q, r, q),
                     ''{"board":{"wrap_cols":8},"metres":30,"caption":"C"}'') FROM tower'),
    ('SELECT hex_svg(hex_svg_cells(q * 900, r * 900, 1, ''far''),
                     hex_svg_shapes(''GEOMETRYCOLLECTION(POINT(1 1),POLYGON((0 0,1 0,0 1,0 0)))'', hex_geogrid(0, 0, 90000), NULL,
                                    r, ''{"fill":1}'')) FROM tower');
