-- Seeds for the packed target, written by the library so that they follow its format. Between them
-- they hold every form of key, mask and value. The shell runs this in the corpus's folder.
WITH scattered AS (SELECT q * q * q AS q, r * r * r * 30 AS r FROM hex_disk(0, 0, 5)),
seeds(name, bytes) AS (VALUES
    ('empty', hexset_each('[]')),
    ('disk', hex_disk(0, 0, 3)),
    ('tall', hex_rect(0, -70, 2, 300, 'odd-q')),
    ('noise', hex_random_walls(9, 0.6, 1)),
    ('scattered', (SELECT hexset(q, r) FROM scattered)),
    ('rim', hexset_each('[[30000000,30000000],[-30000000,-30000000],[30000000,-30000000]]')),
    ('wall', wall_edges(0, 0, 0, 1, 2, 7)),
    ('outline', combine_cut(hex_disk(0, 0, 2), 1, hex_disk(2, 0, 2), 70000)),
    ('bytes', (SELECT hexmap(q, r, r + 2) FROM hex_disk(0, 0, 2))),
    ('wholes', (SELECT hexmap(q, r, (r + 2) << (q + 2) * 7) FROM hex_disk(0, 0, 2))),
    ('reals', (SELECT hexmap(q, r, (r * q + 4.5) / (q + 3)) FROM hex_disk(0, 0, 2))),
    ('exits', (SELECT exitmap(q, r, abs(q), iif(r, 0.5, 9e999)) FROM hex_disk(0, 0, 2))),
    ('pose', pose_new(0.6, 0.8, 1, 2)),
    ('geogrid', hex_geogrid(10, 50, 900000)),
    ('polar', hex_geogrid(0, -90, 4e6)),
    ('ramp', (SELECT hex_svg_cells(q, r, q * 2.5, 'a <label>') FROM hex_disk(0, 0, 1))),
    ('kinds', (SELECT hex_svg_cells(q, r, iif(q, 'é' || r, '#10a0ff')) FROM hex_disk(0, 0, 1))),
    ('lines', (SELECT hex_svg_edges(q, r, dir, dir) FROM wall_edges(0, 0, 0, 0, 2))),
    ('route', (SELECT hex_svg_path(q, r, step) FROM hex_line(0, 0, 3, -1))))
SELECT writefile(name, bytes) FROM seeds;
