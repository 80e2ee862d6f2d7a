-- Lists the first of csv_problems and stops the script, if there are any. Control characters
-- from the file are shown as question marks. See read.sql.
WITH RECURSIVE cleaned(line, position, problem, control) AS (
    SELECT * FROM (SELECT line, rowid, substr(problem, 1, 400), 31 FROM csv_problems ORDER BY line, rowid LIMIT 10)
    UNION ALL
    SELECT line, position, replace(problem, char(control), '?'), control - 1 FROM cleaned WHERE control > 0)
SELECT coalesce('line ' || line || ': ', '') || problem FROM cleaned WHERE control = 0 ORDER BY line, position;

CREATE TEMP TABLE IF NOT EXISTS csv_verdict(
    problems CONSTRAINT "the file has problems; the first are listed above" CHECK (problems = 0));
INSERT INTO csv_verdict SELECT count(*) FROM csv_problems;
