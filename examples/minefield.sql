-- Plays the minefield game twice, then measures how the shortest route grows with difficulty.
--
--   sqlite3 < examples/minefield.sql
.load build/hexboard
.read sql/minefield.sql
.mode list
.headers off

.print To play, steer the robot R to the gap in the wall, without treading on a hidden mine.
.print Change the first keys in this script and run it again: W is up, A left, S down and D right.
.print
.print A dash along the bottom row:
INSERT INTO minefield_games (width, height, difficulty, seed) VALUES (11, 6, 'medium', 3);
INSERT INTO minefield_moves (keys) VALUES ('DDDDDDDDDDD WWWWW D');
SELECT * FROM minefield_screen;

.print
.print On hexes, with holes, and with the solver at the keys:
INSERT INTO minefield_games (width, height, difficulty, holes, grid, seed)
VALUES (11, 6, 'hard', 5, 'hex', 3);
INSERT INTO minefield_moves (keys)
SELECT mine_solve(field, 'hex') FROM minefield_secrets JOIN minefield_current USING (game);
SELECT * FROM minefield_screen;

.print
.print Mean steps in the shortest way out of 30 x 30, over 50 seeds:
.headers on
WITH RECURSIVE
    seeds (seed) AS (VALUES (1) UNION ALL SELECT seed + 1 FROM seeds WHERE seed < 50),
    levels (percent) AS (VALUES (0), (10), (20), (30), (40), (50), (60), (70)),
    grids (grid) AS (VALUES ('square'), ('hex')),
    routes AS (
        SELECT percent, grid,
               length(mine_solve(mine_lay(mine_new(30, 30), percent, seed, 0, grid), grid)) AS steps
        FROM levels, grids, seeds)
SELECT percent AS mines,
       printf('%.1f', avg(steps) FILTER (WHERE grid = 'square')) AS square,
       printf('%.1f', avg(steps) FILTER (WHERE grid = 'hex')) AS hex
FROM routes GROUP BY percent ORDER BY percent;
