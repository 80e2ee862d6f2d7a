-- Builds a castle on a hillside: picks the site, cuts the walls, tests them and levels the ground.
--
--     sqlite3 < examples/castle.sql
--
-- It draws the castle in build/castle.svg.
.load build/hexboard
.mode list
.headers on

-- A slope that rises to the east, with a terrace part of the way up and some roughness.
CREATE TABLE land(q INT, r INT, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO land
SELECT q, r, 100 + 2 * min(q, 0) + 0.5 * q + 2 * max(q - 12, 0) + abs(r + 3) / 4.0
             + abs(q * 7 + r * r * 3) % 4 / 4.0
FROM hex_disk(0, 0, 24);

-- The plan, drawn about the origin: a timber hall (2) between two stone towers (1).
CREATE TABLE plan(name TEXT, footprint BLOB, material INT);
INSERT INTO plan VALUES
    ('west tower', arc_fill(-5, 0, 48), 1),
    ('hall', box_fill(0, 0, 6, 2), 2),
    ('east tower', arc_fill(5, 0, 48), 1);

-- Try every cell, turned three ways. A footprint that hangs off the map has no seat.
CREATE TABLE sites AS
SELECT q, r, turns, footprint, seat_height(footprint, 'land', 'mean') AS z
FROM (SELECT q, r, column1 AS turns,
             hexset_place((SELECT hexset_union(footprint) FROM plan), q, r, column1) AS footprint
      FROM land, (VALUES (0), (1), (2)));
DELETE FROM sites WHERE z IS NULL;

-- At the mean height, the earth that is cut away just fills the hollows.
CREATE TABLE site AS
SELECT s.*, round(sum(abs(land.height - s.z)), 6) AS earth
FROM sites s CROSS JOIN hexset_each(s.footprint) c CROSS JOIN land ON (land.q, land.r) = (c.q, c.r)
GROUP BY s.rowid ORDER BY earth, s.q, s.r, s.turns LIMIT 1;

.print The site with the least cut and fill
SELECT (SELECT count(*) FROM sites) AS tried, q, r, turns, hexset_count(footprint) AS cells,
       printf('%.2f', z) AS floor, printf('%.2f', earth) AS earth,
       printf('%.2f', seat_residual(footprint, 'land', z)) AS worst_gap
FROM site;

CREATE TABLE parts AS
SELECT name, hexset_place(plan.footprint, q, r, turns) AS footprint, material FROM plan, site;

-- Cut one outline around all the parts, so that no wall stands between them.
CREATE TABLE walls(q INT, r INT, dir INT, material INT, PRIMARY KEY (q, r, dir)) WITHOUT ROWID;
INSERT INTO walls SELECT * FROM edgeset_each((SELECT combine_cut(footprint, material) FROM parts));

.print
.print Its walls
SELECT material, count(*) AS edges FROM walls GROUP BY material;
SELECT tower.name,
       shared_marked(hall.footprint, tower.footprint, (SELECT edgeset(q, r, dir) FROM walls))
           AS walls_to_hall
FROM parts hall, parts tower WHERE hall.name = 'hall' AND tower.name <> 'hall' ORDER BY 1;

-- Flood the ground around the castle. The view reads the walls afresh each time.
CREATE VIEW inspection AS
SELECT (SELECT max(region) FROM hex_regions(site.footprint, 'walls')) AS rooms,
       hexset_count(hex_enclosed('[]', 'walls')) AS enclosed,
       leak_count(footprint, flood_outside('[]', hexset_grow(footprint, 1), 'walls')) AS leaks
FROM site;

.print
.print They hold
SELECT * FROM inspection;

.print
.print With a door in the hall, they leak
DELETE FROM walls
WHERE (q, r, dir) = (SELECT q, r, dir FROM walls WHERE material = 2 ORDER BY q, r, dir LIMIT 1);
SELECT * FROM inspection;

-- Level the ground. seat_write is handed its height once, before any row changes. In
--     UPDATE land SET height = seat_height(..., 'land') WHERE ...
-- each row gets its own seat, which may come from half-levelled ground. To use UPDATE,
-- put the seat in a subquery: SET height = (SELECT seat_height(footprint, 'land') FROM site).
INSERT INTO land(q, r, height)
SELECT w.* FROM site, seat_write(site.footprint, seat_height(site.footprint, 'land')) w WHERE true
ON CONFLICT (q, r) DO UPDATE SET height = excluded.height;

.print
.print The ground, levelled
SELECT printf('%.2f', seat_height(footprint, 'land', 'low')) AS low,
       printf('%.2f', seat_height(footprint, 'land', 'high')) AS high,
       seat_residual(footprint, 'land', z) AS worst_gap
FROM site;

.headers off
.print
SELECT 'Wrote build/castle.svg' WHERE writefile('build/castle.svg', hex_svg(
    (SELECT hex_svg_cells(l.q, l.r, height, NULL, '{"ramp": "terrain", "legend": "Height, m"}')
     FROM land l, site s WHERE hex_distance(l.q, l.r, s.q, s.r) <= 11),
    (SELECT hex_svg_cells(c.q, c.r, 'levelled floor', NULL, '{"colours": {"levelled floor": "#b9c4d6"}}')
     FROM site, hexset_each(footprint) c),
    (SELECT hex_svg_edges(q, r, dir, iif(material = 1, 'stone', 'timber'),
                          '{"legend": "Walls", "colours": {"stone": "#33363d", "timber": "#b5451b"}}') FROM walls),
    json_object('title', 'A castle on the site with the least cut and fill, levelled')));
