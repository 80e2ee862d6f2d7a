-- The input is `files`, then a template, then a tileset, and then a map that is given some files.
WITH calls(call) AS (VALUES
    ('m, ?1'), ('m, json_object(''a.tx'', ?1, ''a.tsx'', ''<tileset/>'')'),
    ('m, json_object(''a.tsx'', ?1, ''a.tx'', t)'), ('?1, json_object(''a.tx'', t, ''road.tj'', t, ''a.tsx'', ''<tileset/>'')')),
readers(reader, test) AS (VALUES
    ('tiled_objects', 'json_valid(properties)'), ('tiled_zones', 'max(abs(q), abs(r)) <= 30000000'),
    ('tiled_tiles', 'json_valid(properties)'), ('tiled_cells', 'gid > 0'))
INSERT INTO fuzz_queries(target, sql)
SELECT 'tiled_files', format('SELECT must(%s) FROM (SELECT %Q AS m, %Q AS t), %s(%s)', test,
    '<map orientation="hexagonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="2" source="a.tsx"/>
     <layer><data encoding="csv">2</data></layer><objectgroup><object template="a.tx"/><object gid="2" template="a.tx">
     <properties><property name="hp" value="2"/></properties></object></objectgroup></map>',
    '<template><tileset firstgid="1" source="a.tsx"/><object gid="1"><properties><property name="hp"/></properties></object></template>',
    reader, call)
FROM calls, readers;
