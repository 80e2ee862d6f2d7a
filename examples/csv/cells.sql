-- Checks a CSV file of offset cells, whose columns col, row and cost read.sql has read.
INSERT INTO csv_problems
SELECT line, 'col must be a whole number, got ' || quote(coalesce(col, '')) FROM csv WHERE typeof(col) <> 'integer'
UNION ALL
SELECT line, 'row must be a whole number, got ' || quote(coalesce(row, '')) FROM csv WHERE typeof(row) <> 'integer'
UNION ALL
SELECT line, 'cost must be empty or a number like 2.5, 0 or more, got ' || quote(cost) FROM csv
WHERE NOT (cost >= 0 AND cost < 9e999);
