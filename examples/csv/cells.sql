-- Puts what read.sql has read of a file of offset cells in the table csv, and checks it.
CREATE TEMP TABLE csv(line INTEGER PRIMARY KEY, col NUMERIC, row NUMERIC, cost NUMERIC, height NUMERIC, start NUMERIC);
INSERT INTO csv
SELECT line, fields ->> 'col', fields ->> 'row', fields ->> 'cost', fields ->> 'height', fields ->> 'start'
FROM csv_rows WHERE fields <> '{}';

INSERT INTO csv_problems
SELECT line, 'col must be a whole number, got ' || quote(coalesce(col, '')) FROM csv WHERE typeof(col) <> 'integer'
UNION ALL
SELECT line, 'row must be a whole number, got ' || quote(coalesce(row, '')) FROM csv WHERE typeof(row) <> 'integer'
UNION ALL
SELECT line, 'cost must be empty or a number like 2.5, 0 or more, got ' || quote(cost) FROM csv
WHERE NOT (cost >= 0 AND cost < 9e999);
