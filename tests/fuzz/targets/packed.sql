INSERT INTO fuzz_queries
SELECT 'packed', substr(bytes, 5, 1), 1, before || '?1' || after
FROM (SELECT 'tower' AS name, tower AS bytes FROM as_packed UNION ALL
      SELECT 'rocks', rocks FROM as_packed UNION ALL SELECT 'fence', fence FROM as_packed UNION ALL
      SELECT 'gates', gates FROM as_packed UNION ALL SELECT 'land', land FROM as_packed UNION ALL
      SELECT 'pose', pose FROM as_packed UNION ALL SELECT 'ramp', ramp FROM as_packed) v
JOIN sample_arguments ON argument = '(SELECT ' || v.name || ' FROM as_packed)';

INSERT INTO fuzz_queries(target, type, sql) VALUES
    ('packed', 'S', 'SELECT must(count(*) = hexset_count(?1)), must(min(hexset_get(?1, q, r)))
                     FROM hexset_each(?1)'),
    ('packed', 'M', 'SELECT must(hexmap_get(?1, q, r) IS value) FROM hexmap_each(?1) LIMIT 100'),
    ('packed', 'E', 'SELECT must(edgeset_get(?1, q, r, dir) IS material)
                     FROM edgeset_each(?1) LIMIT 100'),
    ('packed', 'X', 'SELECT must(cost >= 0 AND dir BETWEEN 0 AND 5) FROM exitmap_each(?1)'),
    ('packed', 'G', 'SELECT hex_at(12, 48, ?1), must(abs(hex_y(1, -2, ?1)) <= 90)'),
    ('packed', 'G', 'SELECT hex_geojson(''[[0,0],[1,0]]'', ?1)'),
    ('packed', 'G', 'SELECT must(share BETWEEN 0 AND 1) FROM hex_cover(''POLYGON((9 49,11 49,9 51,9 49))'', ?1)'),
    ('packed', 'L', 'SELECT must(hex_svg(?1) LIKE ''%</svg>%'')');
