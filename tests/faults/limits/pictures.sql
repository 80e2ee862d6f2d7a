INSERT INTO big_values VALUES
    (':classed_layer', 'SELECT hex_svg_cells(q, r, hex_x(q, r) + r / 1e4, NULL, ''{"breaks":"jenks"}'')
                        FROM hex_disk(0, 0, 400)'),
    (':tmx_objects', 'SELECT ''<map orientation="hexagonal" width="1" height="1" tilewidth="9" tileheight="9">''
        || ''<objectgroup>'' || group_concat(format(''<object x="%d" y="%d"><properties>''
        || ''<property name="a" value="b"/></properties></object>'', q, r), '''') || ''</objectgroup></map>''
        FROM hex_disk(0, 0, 250)');

INSERT INTO lengthy VALUES ('hex_svg(:classed_layer)'),
    ('FROM tiled_objects(:tmx_objects)'), ('tiled_at(:tmx_objects, 0, 0)');
