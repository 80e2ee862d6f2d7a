-- The way in that the CSV examples share. It reads the first of these that there is:
--
--     the file that :csv names      sqlite3 -cmd '.parameter set :csv map.csv' < examples/NAME.sql
--     a table or view called raw    sqlite3 -cmd '.import --csv map.csv raw' < examples/NAME.sql
--     the example's own sample, and says so
--
-- Fields may be parted by commas, semicolons, tabs or bars. With semicolons, 2,5 is 2.5. Lines above
-- the header, blank rows, other columns, letter case and spaces round names and values are ignored.
--
-- Before reading this, an example says what it wants. `also` is a JSON list of other names, or NULL.
--
--     CREATE TEMP VIEW csv_sample(path) AS VALUES ('examples/data/points.csv');
--     CREATE TEMP VIEW csv_columns(name, required, also) AS
--     VALUES ('latitude', true, '["lat"]'), ('weight', false, NULL);
--
-- It gets these temporary tables, and the shell in `.mode list` with no headers.
--
--     csv(line, latitude, weight)   a value is a number if all of it is one, NULL if empty, else text
--     csv_source(is_sample)         one row
--     csv_found(name, heading)      the wanted columns that the file has
--     csv_problems(line, problem)   empty: add to it, and then read examples/csv/check.sql
.bail on
.mode list
.headers off

CREATE TEMP TABLE csv_source AS
SELECT :csv IS NULL AND NOT EXISTS (SELECT 1 FROM pragma_table_info('raw')) AS is_sample;
CREATE TEMP TABLE csv_problems(line INTEGER, problem TEXT);
CREATE TEMP VIEW csv_names AS
SELECT name, name AS spelling FROM csv_columns
UNION ALL
SELECT name, value FROM csv_columns, json_each(also);

SELECT format('No file was read, so this is the sample, %s. To use yours, set :csv to its path.', path)
FROM csv_sample, csv_source WHERE is_sample;

-- The text ----------------------------------------------------------------------------------------

CREATE TEMP TABLE csv_file(bytes BLOB);
INSERT INTO csv_file
SELECT readfile(coalesce(:csv, path)) FROM csv_sample, csv_source WHERE is_sample OR :csv IS NOT NULL;

-- A table is written out as text again. One of a single column holds whole lines: the shell looked
-- for commas, and the file has another separator.
.once build/csv_step.sql
SELECT format('INSERT INTO csv_file SELECT %Q || char(10) || coalesce(group_concat(%s, char(10)), '''') FROM raw;',
    iif(count(*) = 1, name, group_concat(format('"%w"', name), ',')),
    iif(count(*) = 1, format('coalesce("%w", '''')', name),
        group_concat(format('''"'' || replace(coalesce("%w", ''''), ''"'', ''""'') || ''"''', name), ' || '','' || ')))
FROM pragma_table_info('raw') HAVING count(*) > 0 AND :csv IS NULL;
.read build/csv_step.sql

CREATE TEMP TABLE csv_text AS
SELECT rtrim(replace(replace(ltrim(CAST(bytes AS TEXT), char(65279)), char(13, 10), char(10)), char(13), char(10)),
             char(10, 26, 32)) || char(10) AS text
FROM csv_file;

INSERT INTO csv_problems
SELECT NULL, CASE
    WHEN bytes IS NULL THEN format('the file %Q cannot be read', :csv)
    WHEN instr(CAST(bytes AS BLOB), x'00') OR hex(substr(bytes, 1, 2)) IN ('FFFE', 'FEFF')
        THEN 'the file is not plain UTF-8 text; save it as CSV UTF-8'
    WHEN text = char(10) THEN 'the file is empty' END AS problem
FROM csv_file, csv_text WHERE problem IS NOT NULL;
.read examples/csv/check.sql

-- The header --------------------------------------------------------------------------------------

-- Of the first 20 lines and each separator, the one that names the most wanted columns.
CREATE TEMP TABLE csv_header AS
WITH RECURSIVE lines(line, start, text, rest) AS (
    SELECT 0, 0, '', substr(text, 1, 100000) || char(10) FROM csv_text
    UNION ALL
    SELECT line + 1, start + length(text) + 1, substr(rest, 1, instr(rest, char(10)) - 1),
           substr(rest, instr(rest, char(10)) + 1)
    FROM lines WHERE line < 20 AND rest <> ''),
guesses AS (
    SELECT line, start, text, column1 AS separator, length(text) - length(replace(text, column1, '')) AS separators,
           column1 || replace(replace(replace(lower(text), '"', ''), ' ', ''), char(160), '') || column1 AS names
    FROM lines, (VALUES (','), (';'), (char(9)), ('|')) WHERE line > 0 AND text <> '')
SELECT line, start, text, separator, separators FROM guesses
ORDER BY (SELECT count(*) FROM csv_names WHERE instr(names, separator || spelling || separator)) DESC,
         line, separators DESC, separator <> ','
LIMIT 1;

-- The shell parses the rest, given commas for separators and char(31) for any other commas. A blank
-- line gets its fields too, which spares a warning and keeps the lines' numbers.
CREATE TEMP TABLE csv_written AS
SELECT writefile('build/csv_step.csv', replace(replace(body, char(10, 10), blank), char(10, 10), blank))
FROM (SELECT iif(separator = ',', body, replace(replace(body, ',', char(31)), separator, ',')) AS body,
             char(10) || substr(format('%.*c', separators, ','), 1, separators) || char(10) AS blank
      FROM (SELECT substr(t.text, start) AS body, separator, separators FROM csv_text t, csv_header));
.import --csv build/csv_step.csv csv_imported

CREATE TEMP TABLE csv_headings AS
SELECT name AS heading, lower(trim(name, char(9, 32, 34, 160))) AS spelling FROM pragma_table_info('csv_imported');
CREATE TEMP TABLE csv_found AS SELECT name, heading FROM csv_names JOIN csv_headings USING (spelling);

-- The shell adds a number to each name that the header has twice.
INSERT INTO csv_problems
SELECT line, format('the column %Q must be named just %s, and only once', heading, name)
FROM csv_header, csv_headings h JOIN csv_names n ON rtrim(h.spelling, '_0123456789') = n.spelling
WHERE name NOT IN (SELECT name FROM csv_found)
UNION ALL
SELECT line, format('only one column may give %s, got %s', name, group_concat(quote(heading), ' and '))
FROM csv_header, csv_found GROUP BY name HAVING count(*) > 1;
INSERT INTO csv_problems
SELECT line, format('the header must name the columns %s; got %Q', group_concat(name, ', '), substr(replace(text, '"', ''), 1, 200))
FROM csv_header, csv_columns WHERE required AND NOT EXISTS (SELECT 1 FROM csv_problems)
HAVING sum(name NOT IN (SELECT name FROM csv_found)) > 0;

-- In a table raw, the shell has kept only as many fields as the first line has commas for.
CREATE TEMP VIEW csv_last_heading AS SELECT heading FROM csv_headings ORDER BY rowid DESC LIMIT 1;
INSERT INTO csv_problems
SELECT 1, 'the header must be the first line of a file imported as raw; set :csv instead'
FROM csv_header WHERE line > 1 AND :csv IS NULL;
SELECT format('The shell looked for commas, so any %s such as 2,5 has been cut short. If there is one, set :csv instead.', name)
FROM csv_header, csv_last_heading JOIN csv_found USING (heading) WHERE separator <> ',' AND :csv IS NULL;

-- The rows ----------------------------------------------------------------------------------------

-- NUMERIC turns text into a number only if all of it is one, where CAST would make 'abc' a 0.
.once build/csv_step.sql
WITH padded AS (
    SELECT name, format('nullif(trim(%s, char(9, 32, 160)), '''')',
                        coalesce((SELECT format('i."%w"', heading) FROM csv_found f WHERE f.name = c.name), 'NULL')) AS value
    FROM csv_columns c)
SELECT format('CREATE TEMP TABLE csv(line INTEGER PRIMARY KEY, %s);', group_concat(format('"%w" NUMERIC', name), ', ')) ||
       format('INSERT INTO csv SELECT i.rowid + %d, %s FROM csv_imported i WHERE coalesce(NULL, %s) IS NOT NULL;', line,
           group_concat(CASE separator
               WHEN ',' THEN value
               ELSE format('replace(replace(%s, '','', %Q), char(31), iif(%d AND %s NOT GLOB ''*[^-+0-9'' || char(31) || '']*'', ''.'', '',''))',
                           value, separator, separator = ';', value) END, ', '),
           group_concat(value, ', '))
FROM padded, csv_header
UNION ALL
SELECT format('INSERT INTO csv_problems SELECT rowid + %d, %Q FROM csv_imported WHERE "%w" IS NULL;',
              line, 'some fields are missing, as if cut at a comma; set :csv instead', heading)
FROM csv_header, csv_last_heading WHERE separator <> ',' AND :csv IS NULL;
.read build/csv_step.sql

DROP TABLE csv_imported;
DROP TABLE csv_file;
DROP TABLE csv_text;

INSERT INTO csv_problems
SELECT line + 1, 'there are no rows under the header' FROM csv_header
WHERE NOT EXISTS (SELECT 1 FROM csv) AND NOT EXISTS (SELECT 1 FROM csv_problems);
.read examples/csv/check.sql
