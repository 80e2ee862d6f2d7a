INSERT INTO big_values VALUES
    (':tmx_layers', 'SELECT ''<map orientation="hexagonal" width="1" height="1">''
        || replace(hex(zeroblob(400000)), ''00'', ''<imagelayer name="a"/>'') || ''</map>'''),
    (':tmx_zone', 'SELECT ''<map orientation="hexagonal" width="1" height="1" tilewidth="9" tileheight="9">''
        || ''<objectgroup><object width="16000" height="9000"><ellipse/></object></objectgroup></map>'''),
    (':tmx_endless', 'SELECT ''<map orientation="hexagonal" width="1" height="1" infinite="1">''
        || ''<layer id="1"><data encoding="base64" compression="zlib"/></layer></map>'''),
    (':gids', 'SELECT hexmap(q, r, 1 + abs(q * 7 + r * r) % 50) FROM hex_disk(0, 0, 600)');

INSERT INTO oversized VALUES
    ('FROM tiled_zones(replace(:tmx_zone, ''000"'', ''000000"''))'),
    ('FROM tiled_zones(replace(:tmx_zone, ''<ellipse/>'', ''<polygon points="0,0 1,1e8 2,0 3,1e8"/>''))'),
    ('FROM tiled_zones(replace(:tmx_zone, ''<ellipse/>'', ''<polyline points="-2e8,0 2e8,0"/>''))'),
    ('tiled_write(:tmx_endless, 1, (SELECT hexmap(16 * q, 16 * r, 1) FROM hex_disk(0, 0, 200)))');

INSERT INTO lengthy VALUES ('FROM tiled_layers(:tmx_layers)'), ('FROM tiled_zones(:tmx_zone)'),
    ('tiled_write(:tmx_endless, 1, :gids)'), ('tiled_write(:tmx, ''A'', ''[[0,0,2]]'')');
