INSERT INTO fuzz_queries(target, sql) VALUES
    ('geojson', 'SELECT must(share BETWEEN 0 AND 1 AND length >= 0) FROM hex_cover(?1, 5)'),
    ('geojson', 'SELECT must(hexset_count(hexset_except(hex_polygon_fill(?1),
                     hex_polygon_fill(?1, 1, ''pointy'', ''overlap''))) = 0)'),
    ('geojson', 'WITH t(cells) AS MATERIALIZED (SELECT hex_polygon_fill(?1, 3, ''flat''))
                 SELECT must(hex_polygon_fill(hex_geojson(cells)) = cells AND hex_polygon_fill(hex_wkb(cells)) = cells)
                 FROM t WHERE hexset_count(cells) < 100'),
    ('geojson', 'SELECT must(gpkg_geometry(g, 7) = g) FROM (SELECT gpkg_geometry(?1, 7) AS g) WHERE g NOT NULL');
