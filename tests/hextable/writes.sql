-- What `make test-hextable` starts from, and the writes that it breaks. Each is one transaction,
-- with a statement on each line. Small pages make SQLite spill and split them.
PRAGMA page_size = 512;
CREATE TABLE other(x UNIQUE);
CREATE VIRTUAL TABLE world USING hextable(cost, owner INT);
INSERT INTO world SELECT q, r, 2 + abs(q * r) % 3 / 3.0, q FROM hex_disk(0, 0, 5);
CREATE VIRTUAL TABLE indexed_world USING hextable(cost);
INSERT INTO indexed_world SELECT q, r, 2 + abs(q * r) % 3 FROM hex_disk(3, 0, 3);
INSERT INTO indexed_world(indexed_world) VALUES ('index');

CREATE TEMP TABLE writes(name TEXT, script TEXT);
INSERT INTO writes VALUES
('insert', 'INSERT INTO world VALUES (90, 0, ''0.5'', 1), (6, 0, 1, NULL)'),
('replace', 'REPLACE INTO world SELECT q, r, 1, 2 FROM hex_ring(0, 0, 2)'),
('update', 'UPDATE world SET cost = cost / 2 WHERE q >= 0'),
('move', 'UPDATE world SET r = r + 64 WHERE q = 0'),
('delete', 'DELETE FROM world WHERE r < 0'),
('many writes to one chunk',
 'REPLACE INTO world SELECT 0, step % 3, step, NULL FROM hex_line(0, 0, 4200, 0)'),
('many chunks', 'BEGIN
  INSERT INTO world(q, r) SELECT 900 - 40 * step, 99 FROM hex_line(0, 0, 33, 0)
  SELECT count(*) FROM world
  COMMIT'),
('single rows', 'BEGIN
  INSERT INTO world VALUES (6, 0, 1, 1)
  UPDATE world SET cost = cost + 1 WHERE q = 0 AND r = 0
  DELETE FROM world WHERE q = 1 AND r = 0
  SELECT max(cost) FROM hex_path(-5, 0, 6, 0, ''{"costs": "world"}'')
  COMMIT'),
('before another table''s statement', 'BEGIN
  INSERT INTO world VALUES (40, 0, 1, 1)
  INSERT INTO other VALUES (1), (2)
  UPDATE world SET owner = 7 WHERE q > 3
  COMMIT'),
('savepoints', 'BEGIN
  INSERT INTO world VALUES (40, 0, 1, 1)
  SAVEPOINT a
  DELETE FROM world WHERE q = 0
  SAVEPOINT b
  INSERT INTO world VALUES (41, 0, 1, 1)
  ROLLBACK TO a
  INSERT INTO world VALUES (42, 0, 1, 1)
  RELEASE a
  COMMIT'),
('create', 'BEGIN
  CREATE VIRTUAL TABLE fresh USING hextable(cost)
  INSERT INTO fresh VALUES (0, 0, 1)
  COMMIT'),
('rename', 'BEGIN
  INSERT INTO world VALUES (40, 0, 1, 1)
  ALTER TABLE world RENAME TO fresh
  COMMIT'),
('drop', 'BEGIN
  INSERT INTO world VALUES (40, 0, 1, 1)
  DROP TABLE world
  COMMIT'),
('index', 'BEGIN
  INSERT INTO indexed_world VALUES (7, 0, 1)
  INSERT INTO indexed_world(indexed_world) VALUES (''index'')
  COMMIT'),
('drop-index', 'INSERT INTO indexed_world(indexed_world) VALUES (''drop-index'')'),
('check', 'BEGIN
  DELETE FROM indexed_world WHERE q = 3 AND r = 0
  INSERT INTO indexed_world(indexed_world) VALUES (''check'')
  COMMIT'),
('rebuild', 'INSERT INTO indexed_world(indexed_world) VALUES (''rebuild'')'),
('repair', 'BEGIN
  UPDATE indexed_world SET cost = 1 WHERE r = 0 AND q < 3
  COMMIT');
