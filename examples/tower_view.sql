-- Shows what a watchtower sees of generated hills, in build/tower_view.svg.
--
--   sqlite3 < examples/tower_view.sql
--   sqlite3 -cmd '.parameter set :eye 80' < examples/tower_view.sql
--
-- :q and :r place the tower, within 26 steps of the origin. :eye is its height in metres, and
-- :seed picks the terrain.
.bail on
.load build/hexboard
.mode list
CREATE TEMP TABLE tower AS
SELECT coalesce(:q, 0) AS q, coalesce(:r, 0) AS r, coalesce(:eye, 40) AS eye;

-- Hills about nine steps across, with three octaves of detail. One more is raised in the middle.
CREATE TEMP TABLE ground(q INT, r INT, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO ground
SELECT q, r, round(150 + 120 * hex_noise(q, r, 9, coalesce(:seed, 7), 3) + 12 * max(0, 6 - hex_distance(q, r, 0, 0)))
FROM hex_disk(0, 0, 26);

-- The cells in which someone 2 metres tall can be seen from the top of the tower. A cell's side is 100 m.
CREATE TEMP TABLE seen(q INT, r INT, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO seen
SELECT v.q, v.r
FROM tower t, hex_visible(t.q, t.r, 52, hex_board('heights', 'ground', 'eye', t.eye, 'target', 2, 'earth', 100)) v;

SELECT printf('From %g m up, the tower sees %d of %d cells',
              eye, (SELECT count(*) FROM seen), (SELECT count(*) FROM ground))
FROM tower;

SELECT 'Wrote build/tower_view.svg' WHERE writefile('build/tower_view.svg', hex_svg(
    (SELECT hex_svg_cells(q, r, height, NULL, '{"ramp": ["#55585e", "#ffffff"], "legend": "Height, m"}') FROM ground),
    (SELECT hex_svg_cells(q, r, 'in sight', NULL, '{"colours": {"in sight": "#ffc400"}, "opacity": 0.5}') FROM seen),
    (SELECT hex_svg_marks(q, r, '#d1261c', printf('Tower, %g m', eye), '{"symbol": "triangle"}') FROM tower),
    json_object('title', 'What the tower sees', 'metres', 100,
                'caption', 'Where someone 2 m tall is in sight, allowing for the curve of the Earth. The hills are generated.')));
