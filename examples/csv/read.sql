-- The CSV reader that the examples and the playground share. It is plain SQL, and needs only readfile.
-- It reads the file that :csv names, or else the example's sample:
--
--     sqlite3 -cmd '.parameter set :csv map.csv' < examples/NAME.sql
--
-- Fields may be parted by commas, semicolons, tabs or bars. With semicolons, 2,5 is 2.5. NA, NaN, N/A
-- and NULL mean an empty field. Lines above the header, blank rows, other columns, letter case and
-- spaces round names and values are ignored.
--
-- First say what you want. `also` is a JSON list of other names, the best first, or NULL. If
-- csv_columns has no rows, every column is read under its own heading.
--
--     CREATE TEMP VIEW csv_sample(path) AS VALUES ('examples/data/sightings.csv');
--     CREATE TEMP VIEW csv_columns(name, required, also) AS
--     VALUES ('latitude', true, '["lat"]'), ('weight', false, NULL);
--
-- A file that cannot be read ends in a list of its problems, and an error. Otherwise there are:
--
--     csv_rows(line, fields)               fields ->> 'latitude' is text, or NULL. Store it in a NUMERIC
--                                          column, which makes it a number only if all of it is one
--     csv_found(name, heading, position)   the wanted columns that the file has
--     csv_source(is_sample)                one row
--     csv_problems(line, problem)          empty: add your own, and then read check.sql

CREATE TEMP TABLE csv_source AS SELECT :csv IS NULL AS is_sample;
CREATE TEMP TABLE csv_problems(line INTEGER, problem TEXT);
CREATE TEMP VIEW csv_names(name, spelling, rank) AS
SELECT name, name, -1 FROM csv_columns
UNION ALL
SELECT name, value, key FROM csv_columns, json_each(also);

SELECT format('No file was read, so this is the sample, %s. To use yours, set :csv to its path.', path)
FROM csv_sample WHERE :csv IS NULL;

-- The text ----------------------------------------------------------------------------------------

CREATE TEMP TABLE csv_file AS SELECT readfile(coalesce(:csv, (SELECT path FROM csv_sample))) AS bytes;
INSERT INTO csv_problems
SELECT NULL, CASE
    WHEN bytes IS NULL THEN format('the file %Q cannot be read', :csv)
    WHEN instr(bytes, x'00') OR instr(bytes, x'1e') OR instr(bytes, x'1f') OR hex(substr(bytes, 1, 2)) IN ('FFFE', 'FEFF')
        THEN 'the file is not plain UTF-8 text; save it as CSV UTF-8'
    WHEN trim(bytes, char(9, 10, 13, 26, 32, 65279)) = '' THEN 'the file is empty' END AS problem
FROM csv_file WHERE problem IS NOT NULL;

-- Each line starts with a line feed.
CREATE TEMP TABLE csv_text AS
SELECT char(10) || replace(replace(rtrim(ltrim(bytes, char(65279)), char(10, 13, 26)), char(13, 10), char(10)), char(13), char(10)) AS text
FROM csv_file WHERE NOT EXISTS (SELECT 1 FROM csv_problems);

-- The separator is the one that parts the most wanted names in the first 20 lines, or else the most lines.
CREATE TEMP TABLE csv_separator AS
WITH RECURSIVE lines(line, text, rest) AS (
    SELECT 0, '', substr(text, 2, 100000) || char(10) FROM csv_text
    UNION ALL
    SELECT line + 1, replace(replace(replace(lower(substr(rest, 1, instr(rest, char(10)) - 1)), '"', ''), ' ', ''), char(160), ''),
           substr(rest, instr(rest, char(10)) + 1)
    FROM lines WHERE line < 20 AND rest <> '')
SELECT column1 AS separator FROM lines, (VALUES (','), (';'), (char(9)), ('|')) GROUP BY separator
ORDER BY max((SELECT count(*) FROM csv_names WHERE instr(column1 || text || column1, column1 || spelling || column1))) DESC,
         sum(instr(text, separator) > 0) DESC, separator <> ','
LIMIT 1;

-- The fields --------------------------------------------------------------------------------------

-- Long text is cut up in one pass by spelling it as a JSON string, and turning the marks in that into
-- the punctuation of a list. Backslashes are spelt another way first, so that none is taken for a mark.
CREATE TEMP TABLE csv_pieces(n INTEGER PRIMARY KEY, text TEXT);
INSERT INTO csv_pieces
SELECT key, value FROM csv_text, json_each('[' || replace(replace(json_quote(text), '\\', '\u005c'), '\"', '","') || ']');

-- The pieces lie between quotation marks. A mark opens a quotation only at the start of a field, and
-- within one, two marks stand for one. `mark` is what the mark before a piece leaves in the field.
CREATE TEMP TABLE csv_quoting(n INTEGER PRIMARY KEY, state TEXT, mark TEXT);
WITH RECURSIVE walk(n, state) AS (
    SELECT 0, 'plain'
    UNION ALL
    SELECT n + 1, CASE
        WHEN state IN ('opened', 'doubled') THEN 'closed'
        WHEN state = 'closed' AND text = '' THEN 'doubled'
        WHEN substr(rtrim(text, ' '), -1) IN (separator, char(10)) THEN 'opened'
        ELSE 'plain' END
    FROM walk JOIN csv_pieces USING (n), csv_separator)
INSERT INTO csv_quoting
SELECT n, iif(state = 'doubled', 'opened', state), iif(n > 0 AND state IN ('plain', 'doubled'), '"', '') FROM walk;

-- A quotation that swallows lines, and then does not end with its field, has lost its closing mark.
INSERT INTO csv_problems
SELECT (SELECT sum(length(text) - length(replace(text, char(10), ''))) FROM csv_pieces WHERE n < unclosed),
       'a quotation mark opens a field, and none closes it'
FROM (SELECT min(n) AS unclosed
      FROM csv_separator, csv_quoting JOIN csv_pieces p USING (n)
      WHERE state = 'opened' AND NOT EXISTS (
          SELECT 1 FROM csv_pieces next WHERE next.n = p.n + 1
          AND (NOT instr(p.text, char(10)) OR substr(ltrim(next.text, ' '), 1, 1) IN ('', separator, char(10)))))
WHERE unclosed IS NOT NULL;

-- Outside quotations, char(31) stands in for the end of a field, and char(30) for that of a line.
CREATE TEMP TABLE csv_records(line INTEGER PRIMARY KEY, list TEXT);
WITH marked(text) AS MATERIALIZED (
    SELECT group_concat(mark || iif(state = 'opened', text, replace(replace(text, separator, char(31)), char(10), char(30))), '')
    FROM csv_separator, csv_pieces JOIN csv_quoting USING (n) WHERE NOT EXISTS (SELECT 1 FROM csv_problems))
INSERT INTO csv_records
SELECT key, value
FROM marked, json_each('[[' || replace(replace(replace(json_quote(text), '\\', '\u005c'), '\u001f', '","'), '\u001e', '"],["') || ']]')
WHERE key > 0;

CREATE TEMP VIEW csv_fields(line, position, field) AS
SELECT line, key, trim(value, char(9, 32, 160)) FROM csv_records, json_each(list);

-- The header --------------------------------------------------------------------------------------

-- Of the first 20 lines, the one with the most wanted names, or else the first that is wider than a title.
CREATE TEMP TABLE csv_header AS
WITH lines AS (
    SELECT line, max(position) + 1 AS width, sum(lower(field) IN (SELECT spelling FROM csv_names)) AS names,
           group_concat(field, separator) AS text
    FROM csv_fields, csv_separator WHERE line <= 20 AND field <> '' GROUP BY line)
SELECT * FROM lines ORDER BY names DESC, 2 * width <= (SELECT max(width) FROM lines), line LIMIT 1;

CREATE TEMP TABLE csv_found AS
WITH headings AS (SELECT position, field AS heading FROM csv_header JOIN csv_fields USING (line) WHERE position < width)
SELECT name, heading, position FROM (
    SELECT *, rank() OVER (PARTITION BY name ORDER BY rank) AS place FROM headings JOIN csv_names ON spelling = lower(heading))
WHERE place = 1
UNION ALL
SELECT coalesce(nullif(heading, ''), 'column' || (position + 1)), heading, position FROM headings
WHERE NOT EXISTS (SELECT 1 FROM csv_columns)
ORDER BY position;

INSERT INTO csv_problems
SELECT line, format('only one column may give %s, got %s', name, group_concat(quote(heading), ' and '))
FROM csv_header, csv_found GROUP BY lower(name) HAVING count(*) > 1
UNION ALL
SELECT line, format('the header must name the columns %s; got %Q', group_concat(name, ', '), substr(text, 1, 200))
FROM csv_header, csv_columns WHERE required HAVING sum(name NOT IN (SELECT name FROM csv_found)) > 0;

-- The rows ----------------------------------------------------------------------------------------

INSERT INTO csv_problems
SELECT r.line, format('there are %d fields, and the header has %d; a value that holds %Q must be in quotation marks',
                      json_array_length(list), width, separator)
FROM csv_header h, csv_separator, csv_records r
WHERE r.line > h.line AND json_array_length(list) > (SELECT json_array_length(list) FROM csv_records WHERE line = h.line)
  AND EXISTS (SELECT 1 FROM json_each(list) WHERE key >= width AND trim(value) <> '')
  AND NOT EXISTS (SELECT 1 FROM csv_problems)
LIMIT 10;

-- When every column is read, one that holds other words keeps its NA, which may be Namibia.
CREATE TEMP TABLE csv_blanks(position INT, blank TEXT COLLATE NOCASE, PRIMARY KEY (position, blank));
WITH blanks(blank) AS (VALUES (''), ('NA'), ('NAN'), ('N/A'), ('#N/A'), ('NULL'))
INSERT INTO csv_blanks
SELECT position, blank FROM csv_found, blanks
WHERE blank = '' OR EXISTS (SELECT 1 FROM csv_columns) OR NOT EXISTS (
    SELECT 1 FROM csv_header h, csv_records r
    WHERE r.line > h.line AND list ->> position GLOB '*[^-+−0-9.,eE ]*' AND upper(trim(list ->> position)) NOT IN blanks);

CREATE TEMP TABLE csv_rows(line INTEGER PRIMARY KEY, fields TEXT);
INSERT INTO csv_rows
SELECT r.line, (
    SELECT json_group_object(name, iif(field GLOB '*[^-+−0-9,.eE]*' OR field NOT GLOB '*[0-9]*', field,
        replace(iif(separator = ';' AND field NOT GLOB '*[,.]*[,.]*', replace(field, ',', '.'), field), '−', '-')))
    FROM (SELECT name, position, trim(list ->> position, char(9, 32, 160)) AS field FROM csv_found LIMIT -1 OFFSET 0) f
    WHERE field NOT NULL AND NOT EXISTS (SELECT 1 FROM csv_blanks WHERE position = f.position AND blank = field))
FROM csv_separator, csv_header h, csv_records r WHERE r.line > h.line AND list GLOB '*[^][", ]*';

INSERT INTO csv_problems
SELECT (SELECT line + 1 FROM csv_header), 'there are no rows under the header'
WHERE NOT EXISTS (SELECT 1 FROM csv_rows) AND NOT EXISTS (SELECT 1 FROM csv_problems);

DROP VIEW csv_fields;
DROP TABLE csv_file;
DROP TABLE csv_text;
DROP TABLE csv_pieces;
DROP TABLE csv_quoting;
DROP TABLE csv_records;

-- The first ten problems, with control characters from the file as question marks.
CREATE TEMP VIEW csv_report AS
WITH RECURSIVE cleaned(line, position, problem, control) AS (
    SELECT * FROM (SELECT line, rowid, substr(problem, 1, 400), 31 FROM csv_problems ORDER BY line, rowid LIMIT 10)
    UNION ALL
    SELECT line, position, replace(problem, char(control), '?'), control - 1 FROM cleaned WHERE control > 0)
SELECT coalesce('line ' || line || ': ', '') || problem AS problem FROM cleaned WHERE control = 0 ORDER BY line, position;
CREATE TEMP TABLE csv_verdict(
    problems CONSTRAINT "the file has problems; the first are listed above" CHECK (problems = 0));

SELECT problem FROM csv_report;
INSERT INTO csv_verdict SELECT count(*) FROM csv_problems;
