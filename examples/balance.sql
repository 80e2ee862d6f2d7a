-- A balance report for a game map: whose land is whose, what is tied, and the cost between starts.
--
--     sqlite3 < examples/balance.sql
--     sqlite3 -cmd '.parameter set :csv map.csv' -cmd '.parameter set :layout odd-r' < examples/balance.sql
--
-- The CSV has the columns col, row, cost and start. `cost` is the cost of entering the cell, empty
-- where nobody can, and `start` names the player who starts there. :layout defaults to even-q.
-- csv/read.sql says what else may vary. The land is drawn in build/balance.svg.
.bail on
.load build/hexboard

CREATE TEMP VIEW csv_sample(path) AS VALUES ('examples/data/river_valley.csv');
CREATE TEMP VIEW csv_columns(name, required, also) AS
VALUES ('col', true, NULL), ('row', true, NULL), ('cost', true, NULL), ('start', true, NULL);
.read examples/csv/read.sql
.read examples/csv/cells.sql
INSERT INTO csv_problems
SELECT max(line), format('cell %d,%d is also on line %d, with other values', col, row, min(line)) FROM csv
WHERE typeof(col) = 'integer' AND typeof(row) = 'integer'
GROUP BY col, row HAVING count(DISTINCT json_array(cost, start)) > 1
UNION ALL
SELECT NULL, 'no cell has a start' WHERE NOT EXISTS (SELECT 1 FROM csv WHERE start IS NOT NULL);
.read examples/csv/check.sql
.headers on

CREATE TEMP TABLE map(q INT, r INT, cost REAL, start NUMERIC, PRIMARY KEY (q, r)) WITHOUT ROWID;
INSERT INTO map
SELECT DISTINCT h.q, h.r, cost, start FROM csv, hex_from_offset(col, row, coalesce(:layout, 'even-q')) h;

CREATE TEMP TABLE starts AS SELECT start, q, r FROM map WHERE start IS NOT NULL;

-- One search from all the starts at once.
CREATE TEMP TABLE land AS
SELECT s.start, n.q, n.r, n.cost, n.tied
FROM hex_nearest('starts', 9e999, '{"costs": "map"}') n
JOIN starts s ON (s.q, s.r) = (n.source_q, n.source_r);

.print -- The map
SELECT count(*) AS cells, count(*) - count(cost) AS impassable,
    count(*) FILTER (WHERE cost IS NOT NULL AND hex_cell(q, r) NOT IN (SELECT hex_cell(q, r) FROM land)) AS cut_off,
    (SELECT sum(tied) FROM land) AS tied
FROM map;

-- hex_nearest gives a tied cell to the start that sorts first, which would flatter that player.
-- So ties are left out of `own`, and counted for every start that is as near as the nearest.
.print
.print -- Whose land is whose
WITH contested AS (
    SELECT s.start, count(*) AS cells
    FROM starts s, hex_reach(s.q, s.r, 9e999, '{"costs": "map"}') c
    JOIN land l ON (l.q, l.r) = (c.q, c.r)
    WHERE l.tied AND c.cost <= l.cost * (1 + pow(2, -36))
    GROUP BY s.start)
SELECT l.start, count(*) AS own,
    printf('%.1f%%', 100.0 * count(*) / (SELECT count(*) FROM land)) AS share,
    coalesce(c.cells, 0) AS tied, printf('%.1f', avg(l.cost)) AS mean_cost
FROM land l LEFT JOIN contested c USING (start)
WHERE NOT l.tied
GROUP BY l.start ORDER BY l.start;

-- A route pays for the cell it ends on and not the one it starts on, so the two ways can differ.
.print
.print -- The cost between starts, empty where there is no route
SELECT a.start AS a, b.start AS b,
    (SELECT round(max(p.cost), 6) FROM hex_path(a.q, a.r, b.q, b.r, '{"costs": "map"}') p) AS a_to_b,
    (SELECT round(max(p.cost), 6) FROM hex_path(b.q, b.r, a.q, a.r, '{"costs": "map"}') p) AS b_to_a
FROM starts a JOIN starts b ON a.start < b.start
ORDER BY 1, 2;

CREATE TEMP VIEW drawn AS
SELECT q, r, tied IS 0 AS owned,
       CASE WHEN NOT tied THEN 'Start ' || l.start WHEN tied THEN 'Tied'
            WHEN m.cost IS NULL THEN 'Impassable' ELSE 'Cut off' END AS kind,
       iif(m.cost <> 1 AND m.start IS NULL, format('%g', m.cost), NULL) AS label
FROM map m LEFT JOIN land l USING (q, r);

.headers off
SELECT char(10) || 'Wrote build/balance.svg' WHERE writefile('build/balance.svg', hex_svg(
    (SELECT hex_svg_cells(q, r, kind, label, '{"legend": "Nearest start"}') FROM drawn WHERE owned),
    (SELECT hex_svg_cells(q, r, kind, label, '{"colours": {"Tied": "#cfc6dd", "Cut off": "#e4e4e4", "Impassable": "#55595e"}}')
     FROM drawn WHERE NOT owned),
    (SELECT hex_svg_marks(q, r, NULL, NULL, '{"symbol": "star", "legend": "Start"}') FROM starts),
    (SELECT json_object('title', 'Whose land is whose' || iif(is_sample, ', in the sample', ''),
                        'caption', 'Numbers are costs other than 1',
                        'orientation', iif(coalesce(:layout, 'even-q') LIKE '%-q' OR :layout LIKE '%height', 'flat', 'pointy'))
     FROM csv_source)));
