-- A 4X game's world of 200 by 120 cells, whose east and west sides are joined, in mid game.
CREATE TEMP VIEW wrap(board) AS VALUES ('{"wrap_cols": 200}');

-- Terrain 0 is sea, then plain, forest, hill and mountain. `cost` and `foot` are both a foot soldier's.
CREATE VIRTUAL TABLE world USING hextable(terrain INT, cost, foot);
INSERT INTO world(q, r, terrain, cost, foot)
WITH ranked AS (
    SELECT q, r, hex_noise(q, r, 5, 2, 2, board) AS rain,
           percent_rank() OVER (ORDER BY hex_noise(q, r, 25, 1, 4, board)) AS height
    FROM wrap, hex_rect(0, 0, 200, 120)),
named AS (
    SELECT q, r, CASE WHEN height < 0.25 THEN 0 WHEN height > 0.97 THEN 4 WHEN height > 0.85 THEN 3
                      WHEN rain > 0.1 THEN 2 ELSE 1 END AS terrain
    FROM ranked)
SELECT q, r, terrain, '[null, 1, 2, 2, null]' ->> terrain, '[null, 1, 2, 2, null]' ->> terrain FROM named;

CREATE TABLE kinds(kind TEXT PRIMARY KEY, moves INT, costs TEXT);
INSERT INTO kinds VALUES ('foot', 3, '{"1": 1, "2": 2, "3": 2}'), ('horse', 5, '{"1": 1, "2": 3, "3": 2}'),
                         ('scout', 4, '{"1": 1, "2": 1, "3": 1, "4": 3}'), ('ship', 6, '{"0": 1}');

CREATE TABLE sides AS
SELECT c.q, c.r, n.dir, w.q AS to_q, w.r AS to_r
FROM wrap, world c, hex_neighbours(c.q, c.r) n, hex_wrap(n.q, n.r, board) w
CROSS JOIN world o ON (o.q, o.r) = (w.q, w.r);

-- The same roads twice: as a set, and as a link each way for each step.
CREATE VIRTUAL TABLE roads USING hextable();
INSERT INTO roads(q, r) SELECT q, r FROM world WHERE cost IS NOT NULL AND (q % 5 = 0 OR r % 6 = 0);
CREATE TABLE links(q INT, r INT, to_q INT, to_r INT, cost REAL, PRIMARY KEY (q, r, to_q, to_r)) WITHOUT ROWID;
INSERT INTO links
SELECT s.q, s.r, to_q, to_r, 1 / 3.0
FROM sides s CROSS JOIN roads a USING (q, r) CROSS JOIN roads b ON (b.q, b.r) = (to_q, to_r);

-- Rivers run along edges, and cost 1 more to cross.
CREATE TABLE rivers(q INT, r INT, dir INT, cost REAL, PRIMARY KEY (q, r, dir)) WITHOUT ROWID;
INSERT INTO rivers
SELECT s.q, s.r, dir, 1 FROM wrap, sides s CROSS JOIN world c USING (q, r)
WHERE terrain > 0 AND (hex_noise(s.q, s.r, 30, 3, 2, board) > 0) <> (hex_noise(to_q, to_r, 30, 3, 2, board) > 0);

-- 475 units of five players, in armies that meet. Each is bound for a cell 8 to 20 steps away, to which
-- the ground has a way.
CREATE TABLE units(id INTEGER PRIMARY KEY, q INT, r INT, player INT, kind TEXT, goal_q INT, goal_r INT, UNIQUE (q, r));
INSERT INTO units(q, r, player, kind)
SELECT q, r, CAST(12 + 6 * hex_noise(q, r, 14, 5, 1, board) AS INT) % 5,
       iif(terrain = 0, 'ship', '["foot", "foot", "horse", "scout"]' ->> CAST(4 * hex_random(q, r, 6) AS INT))
FROM wrap, world WHERE terrain < 4
ORDER BY hex_random(q, r, 4) / (0.05 + max(0, hex_noise(q, r, 9, 7, 1, board))) LIMIT 475;

CREATE TABLE masses(q INT, r INT, mass INT, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO masses
SELECT m.q, m.r, region FROM wrap, hex_regions((SELECT hexset(q, r) FROM world WHERE cost IS NOT NULL), board) m
UNION ALL
SELECT m.q, m.r, -region FROM wrap, hex_regions((SELECT hexset(q, r) FROM world WHERE terrain = 0), board) m;
UPDATE units SET (goal_q, goal_r) = (
    SELECT q, r FROM (
        SELECT g.q, g.r, hex_distance(units.q, units.r, g.q, g.r, board) < 8 AS is_near,
               hex_random(g.q, g.r, units.id) AS draw
        FROM wrap, masses here, hexset_wrap(hex_disk(units.q, units.r, 20), board) c
        CROSS JOIN masses g ON (g.q, g.r, g.mass) = (c.q, c.r, here.mass)
        WHERE (here.q, here.r) = (units.q, units.r)
          AND NOT EXISTS (SELECT 1 FROM units u WHERE (u.q, u.r) = (g.q, g.r) AND u.id <> units.id))
    ORDER BY is_near, draw LIMIT 1);

-- The cells beside the enemies of the player whose turn it is.
CREATE TABLE zones(q INT, r INT, PRIMARY KEY (q, r)) WITHOUT ROWID;

CREATE TABLE danger(q INT, r INT, cost REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO danger SELECT q, r, 2 FROM world WHERE cost IS NOT NULL ORDER BY hex_noise(q, r, 6, 8) LIMIT 1000;

CREATE TABLE towns AS SELECT q, r FROM world WHERE terrain = 1 ORDER BY hex_random(q, r, 9) LIMIT 200;
