-- A settlers' board: settlements on corners, roads on edges, and the longest road.
--
--     sqlite3 < examples/settlers.sql
--     sqlite3 -cmd '.parameter set :seed 5' < examples/settlers.sql
--
-- It deals the board from :seed, plays an opening for three, and draws build/settlers.svg.
.bail on
.load build/hexboard
.mode list

-- The tiles: 19 cards shuffled onto a disk, and numbers laid in a spiral that skips the desert -------

CREATE TABLE settings AS SELECT coalesce(:seed, 1) AS seed;

CREATE TABLE tiles AS
WITH deck(card, land) AS (
    SELECT key + 1, value FROM json_each('["desert", "forest", "forest", "forest", "forest",
        "pasture", "pasture", "pasture", "pasture", "field", "field", "field", "field",
        "hill", "hill", "hill", "mountain", "mountain", "mountain"]')),
dealt AS (
    SELECT q, r, step, row_number() OVER (ORDER BY hex_random(q, r, seed)) AS card
    FROM settings, hex_spiral(0, 0, 2))
SELECT q, r, land,
       iif(land = 'desert', NULL,
           '[5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11]'
               ->> (sum(land <> 'desert') OVER (ORDER BY step DESC) - 1)) AS number
FROM dealt JOIN deck USING (card);

-- Corners and edges. Tiles share them, so each is stored once, under its one proper name -------------

CREATE TABLE corners(id INTEGER PRIMARY KEY, q INT, r INT, corner INT, UNIQUE (q, r, corner));
INSERT INTO corners(q, r, corner)
SELECT DISTINCT k.q, k.r, k.corner
FROM tiles t, hex_neighbours(t.q, t.r) n, hex_corner(t.q, t.r, n.dir) k ORDER BY 1, 2, 3;

CREATE TABLE edges(id INTEGER PRIMARY KEY, q INT, r INT, dir INT, UNIQUE (q, r, dir));
INSERT INTO edges(q, r, dir)
SELECT DISTINCT e.q, e.r, e.dir
FROM tiles t, hex_neighbours(t.q, t.r) n, hex_edge(t.q, t.r, n.dir) e ORDER BY 1, 2, 3;

-- Each way along each edge.
CREATE TABLE ways AS
WITH ends AS (
    SELECT e.id AS edge, c.id AS corner
    FROM corners c, hex_corner_edges(c.q, c.r, c.corner) m
    JOIN edges e ON (e.q, e.r, e.dir) = (m.q, m.r, m.dir))
SELECT edge, a.corner AS here, b.corner AS there
FROM ends a JOIN ends b USING (edge) WHERE a.corner <> b.corner;

-- What each corner earns, and how many of the 36 throws of two dice pay it.
CREATE TABLE yields AS
SELECT c.id AS corner, land, number, 6 - abs(7 - number) AS throws
FROM corners c, hex_corner_cells(c.q, c.r, c.corner) m JOIN tiles t ON (t.q, t.r) = (m.q, m.r)
WHERE number IS NOT NULL;

SELECT printf('%d tiles, %d corners and %d edges', (SELECT count(*) FROM tiles),
              (SELECT count(*) FROM corners), (SELECT count(*) FROM edges));

-- The rules ----------------------------------------------------------------------------------------

CREATE TABLE settlements(corner INTEGER PRIMARY KEY REFERENCES corners, player TEXT NOT NULL);
CREATE TABLE roads(edge INTEGER PRIMARY KEY REFERENCES edges, player TEXT NOT NULL);

-- No settlement may stand next to another.
CREATE VIEW free_corners AS
SELECT id AS corner FROM corners WHERE NOT EXISTS (
    SELECT 1 FROM settlements s JOIN ways ON s.corner IN (here, there) WHERE here = id);

-- A road starts from its player's settlement, or from their road where no rival has settled.
CREATE VIEW free_edges AS
WITH starts(player, here) AS (
    SELECT player, corner FROM settlements
    UNION SELECT player, here FROM roads JOIN ways USING (edge)
          WHERE here NOT IN (SELECT corner FROM settlements))
SELECT player, edge, here, there FROM starts JOIN ways USING (here)
WHERE edge NOT IN (SELECT edge FROM roads);

CREATE TRIGGER settle BEFORE INSERT ON settlements WHEN new.corner NOT IN free_corners
BEGIN SELECT raise(ABORT, 'a settlement needs a free corner with none next to it'); END;
CREATE TRIGGER pave BEFORE INSERT ON roads
WHEN new.edge NOT IN (SELECT edge FROM free_edges WHERE player = new.player)
BEGIN SELECT raise(ABORT, 'a road needs a free edge that joins its player''s own'); END;

-- Every walk along one player's roads that uses no edge twice. It may end at a rival's settlement,
-- but not pass through.
CREATE VIEW trails AS
WITH RECURSIVE trail(player, head, length, used) AS (
    SELECT player, there, 1, json_array(edge) FROM roads JOIN ways USING (edge)
    UNION ALL
    SELECT t.player, w.there, length + 1, json_insert(used, '$[#]', w.edge)
    FROM trail t JOIN ways w ON w.here = t.head JOIN roads d ON (d.edge, d.player) = (w.edge, t.player)
    WHERE w.edge NOT IN (SELECT value FROM json_each(used))
      AND NOT EXISTS (SELECT 1 FROM settlements s WHERE s.corner = t.head AND s.player <> t.player))
SELECT * FROM trail;

-- The opening. Each row put into `moves` is a turn, played in order ----------------------------------

CREATE TABLE moves(player TEXT, builds TEXT);

CREATE TRIGGER play AFTER INSERT ON moves BEGIN
    -- To settle, take the free corner that pays most often.
    INSERT INTO settlements
    SELECT corner, new.player FROM free_corners JOIN yields USING (corner) WHERE new.builds = 'settlement'
    GROUP BY corner ORDER BY sum(throws) DESC, corner LIMIT 1;

    -- Every move builds a road: from a settlement that has none, or else where it lengthens the
    -- longest trail that can grow. Chance picks the way.
    INSERT INTO roads
    SELECT f.edge, f.player
    FROM settings, free_edges f JOIN edges e ON e.id = f.edge
    LEFT JOIN trails t ON (t.player, t.head) = (f.player, f.here)
    WHERE f.player = new.player
    ORDER BY t.length DESC NULLS FIRST, hex_random(e.q, e.r, seed + e.dir) LIMIT 1;
END;

INSERT INTO moves SELECT value, 'settlement' FROM json_each('["Red", "Blue", "Violet", "Violet", "Blue", "Red"]');
INSERT INTO moves
WITH RECURSIVE turns(turn) AS (VALUES (0) UNION ALL SELECT turn + 1 FROM turns WHERE turn < 20)
SELECT '["Red", "Blue", "Violet"]' ->> (turn % 3), 'road' FROM turns;

.headers on
.print
CREATE VIEW standings AS
SELECT player, sum(throws) AS cards_in_36_throws,
       (SELECT count(*) FROM roads d WHERE d.player = s.player) AS roads,
       (SELECT max(length) FROM trails t WHERE t.player = s.player) AS longest_road
FROM settlements s JOIN yields USING (corner) GROUP BY player;
SELECT * FROM standings ORDER BY player;

.print
.print A throw of 9 pays
SELECT player, land, count(*) AS cards FROM settlements JOIN yields USING (corner)
WHERE number = 9 GROUP BY 1, 2 ORDER BY 1, 2;
.headers off

-- The picture. A corner lies at the mean of its three cells -------------------------------------------

CREATE VIEW points AS
SELECT id AS corner, avg(m.q) AS q, avg(m.r) AS r FROM corners c, hex_corner_cells(c.q, c.r, c.corner) m GROUP BY id;

.print
WITH players(style) AS (
    VALUES ('{"legend": "Roads", "colours": {"Red": "#c62828", "Blue": "#1f4fa8", "Violet": "#7b3fa0"}}'))
SELECT 'Wrote build/settlers.svg' FROM players WHERE writefile('build/settlers.svg', hex_svg(
    (SELECT hex_svg_cells(q, r, land, number, '{"legend": "Land", "colours": {
                "forest": "#3f7d4e", "pasture": "#a9d171", "field": "#edc951",
                "hill": "#c98a5e", "mountain": "#8d939c", "desert": "#b8a070"}}') FROM tiles),
    (SELECT hex_svg_edges(q, r, dir, player, style) FROM roads JOIN edges ON id = edge),
    (SELECT hex_svg_marks(q, r, player, NULL, json_set(style, '$.legend', 'Settlements', '$.symbol', 'square', '$.pixels', 26))
     FROM settlements JOIN points USING (corner)),
    json_object('size', 64, 'title',
        (SELECT printf('The longest road: %s, with %d edges', group_concat(player, ' and '), longest_road)
         FROM standings WHERE longest_road = (SELECT max(length) FROM trails)))));
