INSERT INTO big_values VALUES
    (':classed_layer', 'SELECT hex_svg_cells(q, r, hex_x(q, r) + r / 1e4, NULL, ''{"breaks":"jenks"}'')
                        FROM hex_disk(0, 0, 400)');

INSERT INTO lengthy VALUES ('hex_svg(:classed_layer)');
