INSERT INTO big_values VALUES
    (':classed_layer', 'SELECT hex_svg_cells(q, r, hex_x(q, r) + r / 1e4, NULL, ''{"breaks":"jenks"}'')
                        FROM hex_disk(0, 0, 400)'),
    (':tmx_objects', 'SELECT ''<map orientation="hexagonal" width="1" height="1" tilewidth="9" tileheight="9">''
        || ''<objectgroup>'' || group_concat(format(''<object x="%d" y="%d"><properties>''
        || ''<property name="a" value="b"/></properties></object>'', q, r), '''') || ''</objectgroup></map>''
        FROM hex_disk(0, 0, 250)');

INSERT INTO lengthy VALUES ('hex_svg(:classed_layer)'),
    ('FROM tiled_objects(:tmx_objects)'), ('tiled_at(:tmx_objects, 0, 0)');

INSERT INTO big_values VALUES
    (':markers', 'SELECT hex_svg_marks(q, r, q, r) FROM hex_disk(0, 0, 300)'),
    (':flows', 'SELECT hex_svg_lines(q, r, r, q, q, 2, ''{"arrows":true}'') FROM hex_disk(0, 0, 250)'),
    (':shores', 'SELECT hex_svg_shapes(hex_geojson(hex_random_walls(200, 0.5, 1)), 1, NULL)');

INSERT INTO lengthy VALUES ('hex_svg(:markers)'), ('hex_svg(:flows, ''{"board":{"wrap_radius":250}}'')'), ('hex_svg(:shores)'),
    ('hex_svg_marks(q, r) FROM scattered'), ('hex_svg_lines(q, r, 0, 0) FROM scattered'),
    ('hex_svg_shapes(''LINESTRING(0 0, 80 60)'', hex_geogrid(0, 0, 1), NULL) FROM hex_disk(0, 0, 1)');
