INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM hex_cover(readfile(''tests/fuzz/seeds/wkb/geopackage''), 3)'),
    ('SELECT * FROM hex_cover(readfile(''tests/fuzz/seeds/geojson/marks''), 3)'),
    ('SELECT hex_polygon_fill(''POLYGON((0 0, 9 6, 9 0, 0 6, 5 -1, 0 0))'', 1, NULL, ''within'')'),
    ('SELECT * FROM hex_cover(''POLYGON((0 50, 2 50, 2 51, 0 50))'', hex_geogrid(0, 52, 3e5))'),
    ('SELECT hex_wkb(7), hex_wkb(fence), gpkg_geometry(hex(hex_wkb(7)), 0) FROM as_packed'),
    ('SELECT gpkg_geometry(readfile(''tests/fuzz/seeds/geojson/marks''), 0), gpkg_geometry(''POINT EMPTY'', 0)'),
    ('SELECT * FROM hex_cover(readfile(''tests/fuzz/seeds/wkt/specks''))'),
    ('SELECT * FROM hex_corners(1, 2, hex_geogrid(0, 52, 3e5))'),
    ('SELECT hex_geojson(''[[2605,-5214]]'', hex_geogrid(0, 45, 1503.704))'),
    ('SELECT hex_geojson(fence, hex_geogrid(0, 52, 1000)) FROM as_packed');

INSERT INTO fault_queries VALUES
    ('SELECT * FROM hex_cover(''LINESTRING(0 0, 1'')', 'hex_cover: geometry, at byte 18: *');
