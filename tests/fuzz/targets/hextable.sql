-- The input damages the shadow tables of `fuzzed` (see damage.h), which has a chunk in each coding,
-- and squares of the index in both forms.
-- Unless a checksum was forged, each query must then fail or give its usual answer.
CREATE VIRTUAL TABLE fuzzed USING hextable(cost, height, owner INT);
INSERT INTO fuzzed SELECT q, r, iif(q < 0, iif(r < 0, 2, 1 + r), iif(r < 0, 1 + q / 10.0, 1 + q * r * 9)),
                          iif(q < 0, r / 3.0, r / 1024.0), nullif(q * 99999 * (r < 0), 0)
FROM (SELECT q, r FROM hex_disk(0, 0, 3) UNION ALL SELECT q, r FROM hex_line(4, 0, 9, 0));
INSERT INTO fuzzed(q, r) SELECT 30000000, r FROM hex_line(0, 0, 0, 32);
INSERT INTO fuzzed(fuzzed) VALUES ('index');
CREATE TABLE sound_rows AS
SELECT 0 AS is_index, * FROM fuzzed_chunks UNION ALL SELECT 1, * FROM fuzzed_index;

CREATE VIEW fuzzed_0 AS SELECT group_concat(json_array(q, r, cost, height, owner)) FROM fuzzed;
CREATE VIEW fuzzed_1 AS SELECT count(*) || total(height) FROM fuzzed WHERE q > -40 AND r BETWEEN -70 AND -1;
CREATE VIEW fuzzed_2 AS SELECT hexset(q, r) FROM hexset_each('fuzzed');
CREATE VIEW fuzzed_3 AS SELECT hexmap(q, r, cost) FROM hex_reach(0, 0, 9, NULL, NULL, 'fuzzed');
CREATE VIEW fuzzed_4 AS SELECT round(total(cost * (q = 3)), 9) FROM hex_path(-3, 0, 3, -1, '{"costs": "fuzzed"}') WHERE r = -1;
CREATE VIEW fuzzed_5 AS SELECT hexset(q, r) FROM hex_visible(0, 0, 3, NULL, NULL, 'fuzzed');
CREATE VIEW fuzzed_6 AS SELECT cells FROM hextable_info('fuzzed');
CREATE TABLE fuzzed_answers AS
SELECT 0 AS is_forged, (SELECT * FROM fuzzed_0) AS a0, (SELECT * FROM fuzzed_1) AS a1,
       (SELECT * FROM fuzzed_2) AS a2, (SELECT * FROM fuzzed_3) AS a3, (SELECT * FROM fuzzed_4) AS a4,
       (SELECT * FROM fuzzed_5) AS a5, (SELECT * FROM fuzzed_6) AS a6;

-- The comment in each names what its errors may start with.
INSERT INTO fuzz_queries(target, sql)
VALUES ('hextable', 'UPDATE fuzzed_answers SET is_forged = hextable_damage(?1)');
INSERT INTO fuzz_queries(target, sql)
SELECT 'hextable', format('SELECT must((SELECT * FROM fuzzed_%d) IS a%d OR is_forged) FROM fuzzed_answers /* %s( */',
                          key, key, value)
FROM json_each('["hextable", "hextable", "hexset_each", "hex_reach", "hex_path", "hex_visible", "hextable_info"]');
INSERT INTO fuzz_queries(target, sql)
SELECT 'hextable', column1 || ' /* hextable( */' FROM (VALUES
    ('INSERT INTO fuzzed(fuzzed) VALUES (''check'')'),
    ('REPLACE INTO fuzzed VALUES (-3, 1, 0.5, 1, 1), (40, 0, 1, NULL, NULL)'),
    ('UPDATE OR REPLACE fuzzed SET q = -1 WHERE q = 1 AND r = 1'),
    ('DELETE FROM fuzzed WHERE q < 0 AND r < 0'));
