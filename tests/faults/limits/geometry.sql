INSERT INTO big_values VALUES
    -- Teeth side by side, so that a line of one q crosses all 200,000 borders.
    (':comb', 'SELECT ''POLYGON((0 0,'' || group_concat(printf(''%s %s'', 2 + step % 2 * 20 + step % 997 / 1e3,
                                                              step / 1e3)) || '', 0 200, 0 0))''
               FROM hex_line(0, 0, 200000, 0)'),
    (':scribble', 'SELECT ''POLYGON((0 0,'' || group_concat(printf(''%d %d'', step * 7919 % 1009,
                                                                  step * step % 1013)) || '', 0 0))''
                   FROM hex_line(0, 0, 50000, 0)');

INSERT INTO oversized VALUES
    ('FROM hex_cover(''POLYGON((0 0, 4e6 0, 0 4e6, 0 0))'')'),
    ('FROM hex_cover(''LINESTRING(-2.4e7 0, 2.4e7 0)'')'),
    ('FROM hex_cover(:scribble, 100)'),
    ('hex_wkb(:noise)'),
    ('FROM hex_cover(''LINESTRING(-3600 0, 3600 1)'', hex_geogrid(0, 50, 0.3))'),
    ('hex_polygon_fill(''POLYGON((0 0, 90 0, 90 80, 0 0))'', hex_geogrid(0, 50, 1))');

INSERT INTO lengthy VALUES
    ('FROM hex_cover(''POLYGON((0 0, 11000 0, 0 11000, 0 0))'')'),
    ('FROM hex_cover(''LINESTRING(0 0, 5e6 8660254)'')'),
    ('FROM hex_cover(:comb)'),
    ('FROM hex_cover(''LINESTRING(0 0, 60 60)'', hex_geogrid(0, 50, 2))'),
    ('hex_polygon_fill(:outline, 0.1, ''flat'', ''within'')'),
    ('hex_geojson(:fence)'),
    ('hex_wkb(:specks)'),
    ('gpkg_geometry(:outline, 0)'),
    ('hex_geojson(:specks, hex_geogrid(0, 50, 1000))');

INSERT INTO brief VALUES (' hex_geogrid ');
