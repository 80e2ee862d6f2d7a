-- Turns the samples into queries.

-- Each sample beside its row of hex_functions: the one of its name with as many arguments.
CREATE TABLE matched_samples AS
SELECT f.name, f.arguments, f.result,
       replace(replace(replace(replace(
           substr(call, length(name) + 2, length(call) - length(name) - 2),
           '[', '(SELECT '), ']', ' FROM as_packed)'),
           '{', 'readfile(''tests/fuzz/seeds/'), '}', ''')') AS given
FROM hex_functions f JOIN samples ON call GLOB name || '(*'
WHERE arguments LIKE '%...%' OR
      length(call) - length(replace(call, ', ', ' ')) =
      length(arguments) - length(replace(arguments, ', ', ' '));

-- Each way to call each sample. Its query is `head || given || tail`.
CREATE TABLE sample_calls AS
WITH places(place, head, tail) AS (VALUES
    ('expression', 'SELECT ', ')'),
    ('aggregate', 'SELECT ', ') FROM tower t'),
    ('from', 'SELECT * FROM ', ')')),
forms(form, opening, closing) AS (VALUES
    ('packed', '(SELECT ', ' FROM as_packed)'),
    ('json', '(SELECT ', ' FROM as_json)'),
    ('indexed', '''', ''''),
    ('unindexed', '''', '_unindexed'''))
SELECT name, arguments, result, place, form, head || name || '(' AS head,
       replace(replace(given, '<', opening), '>', closing) AS given, tail
FROM matched_samples, places, forms
WHERE CASE WHEN result LIKE 'aggregate%' THEN place = 'aggregate'
           WHEN result LIKE 'rows%' THEN place = 'from'
           WHEN result IN ('cell', 'set', 'edges') THEN place <> 'aggregate'
           ELSE place = 'expression' END
  AND (form = 'packed' OR given LIKE '%<%' AND (form = 'json' OR place = 'from' OR name IN table_readers));

-- Each argument of each call. `before || argument || after` is the call's query.
CREATE TABLE sample_arguments AS
WITH RECURSIVE split(id, position, before, argument, rest) AS (
    SELECT rowid, 0, head, NULL, given || ', ' FROM sample_calls WHERE given <> ''
    UNION ALL
    SELECT id, position + 1, before || coalesce(argument || ', ', ''),
           substr(rest, 1, instr(rest, ', ') - 1), substr(rest, instr(rest, ', ') + 2)
    FROM split WHERE rest <> '')
SELECT id, name, place, form, position, before, argument,
       substr(', ' || rest, 1, length(rest)) || tail AS after
FROM split JOIN sample_calls c ON c.rowid = id WHERE position > 0;
