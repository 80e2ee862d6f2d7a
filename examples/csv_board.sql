-- A board from a CSV file of offset cells, and the first questions to ask of it.
--
--     sqlite3 -cmd '.parameter set :csv FILE' -cmd '.parameter set :layout even-q' < examples/csv_board.sql
--
-- The header names `col` and `row`, and may name `cost` and `height`; csv/read.sql says what else may vary.
-- An empty cost means no way in, and without the column every cell costs 1.
--
--     :layout      as hex_from_offset takes it; default odd-r
--     :col, :row   the cell to ask about; default the open cell nearest the middle
--     :moves       how far to go from it; default 4

.bail on
.mode list
.load build/hexboard
.read sql/schema.sql

-- Read the file -----------------------------------------------------------------------------------

CREATE TEMP VIEW csv_sample(path) AS VALUES ('examples/data/valley.csv');
CREATE TEMP VIEW csv_columns(name, required, also) AS
VALUES ('col', true, NULL), ('row', true, NULL), ('cost', false, NULL), ('height', false, NULL);
.read examples/csv/read.sql
.read examples/csv/cells.sql
INSERT INTO csv_problems
SELECT line, 'height must be empty or a number like 2.5, got ' || quote(height) FROM csv
WHERE NOT (height > -9e999 AND height < 9e999)
UNION ALL
SELECT max(line), format('cell %d,%d is also on line %d, with other values', col, row, min(line)) FROM csv
WHERE typeof(col) = 'integer' AND typeof(row) = 'integer'
GROUP BY col, row HAVING count(DISTINCT json_array(cost, height)) > 1;
.read examples/csv/check.sql

CREATE TEMP TABLE settings AS
SELECT coalesce(:layout, 'odd-r') AS layout, coalesce(:moves, 4) AS moves,
       'cost' IN (SELECT name FROM csv_found) AS has_costs,
       iif(is_sample, 'the sample', 'your file') AS source
FROM csv_source;

-- The one conversion. From here on every cell is axial.
INSERT INTO cells
SELECT DISTINCT h.q, h.r, iif(has_costs, cost, 1), height FROM settings, csv, hex_from_offset(col, row, layout) h;

CREATE TEMP TABLE here(q, r, CONSTRAINT ":col and :row must both be given, and name a cell of the file" CHECK (q NOTNULL));
INSERT INTO here
SELECT q, r FROM settings LEFT JOIN cells
    ON coalesce(:col, :row) IS NULL OR hex_cell(q, r) = hex_from_offset(:col, :row, layout),
    (SELECT round(avg(q)) AS middle_q, round(avg(r)) AS middle_r FROM cells)
ORDER BY cost IS NULL, hex_distance(q, r, middle_q, middle_r), q, r LIMIT 1;

-- The board with the file's own coordinates beside the axial ones, for showing answers.
CREATE TEMP VIEW board AS
SELECT hex_col(q, r, layout) AS col, hex_row(q, r, layout) AS row, cells.* FROM cells, settings;

-- Ask ---------------------------------------------------------------------------------------------

.mode column
.headers on
.nullvalue -

.print The board
SELECT source, layout, count(*) AS cells, count(cost) AS open,
       iif(has_costs, 'as given', 'all 1') AS costs, min(height) AS lowest, max(height) AS highest
FROM cells, settings;

.print
.print The cell in question, and the steps from it to the farthest cell
SELECT b.*, (SELECT max(hex_distance(h.q, h.r, c.q, c.r)) FROM cells c) AS farthest FROM here h JOIN board b USING (q, r);

.print
.print Its neighbours
SELECT dir, col, row, cost, height FROM here h, hex_neighbours(h.q, h.r) n JOIN board b ON (b.q, b.r) = (n.q, n.r) ORDER BY dir;

.print
.print The rings around it, and how much of each is within reach
WITH reach AS MATERIALIZED (
    SELECT c.q, c.r FROM settings, here h, hex_reach(h.q, h.r, moves, '{"costs": "cells"}') c)
SELECT column1 AS radius, count(*) AS cells, count(c.cost) AS open, count(reach.q) AS reached
FROM here h, (VALUES (1), (2), (3), (4)), hex_ring(h.q, h.r, column1) x JOIN cells c ON (c.q, c.r) = (x.q, x.r)
LEFT JOIN reach ON (reach.q, reach.r) = (x.q, x.r)
GROUP BY 1;

.print
.print Everything within reach
SELECT moves, count(*) AS cells, max(hex_distance(h.q, h.r, c.q, c.r)) AS farthest, round(avg(c.cost), 2) AS mean_cost
FROM settings, here h, hex_reach(h.q, h.r, moves, '{"costs": "cells"}') c;

.print
.print What could be built on it (a seat needs a height under every cell)
WITH plans(plan, footprint) AS (
    SELECT 'round tower', arc_fill(q, r, 36) FROM here UNION ALL
    SELECT 'hall, 4 by 2', box_fill(q, r, 4, 2) FROM here UNION ALL
    SELECT 'wall at 15 degrees', wall_cells(q, r, 1, 4) FROM here)
SELECT plan, hexset_count(footprint) AS cells,
       (SELECT count(cost) FROM hexset_each(footprint) JOIN cells USING (q, r)) AS open,
       seat_height(footprint, 'cells', 'low') AS low,
       round(seat_height(footprint, 'cells', 'mean'), 2) AS mean,
       seat_height(footprint, 'cells', 'high') AS high
FROM plans;
