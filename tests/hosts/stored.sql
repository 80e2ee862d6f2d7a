-- Larger jobs than the sample calls, whose tables like_native.tcl compares value by value.

CREATE TABLE hills AS
SELECT q, r, 1 + round(4 * abs(hex_noise(q, r, 9, 1, 3)), 3) AS cost, hex_noise(q, r, 14, 2, 4) AS height,
       CAST(hex_random(q, r, 3) * 1e12 AS INT) - 500000000000 AS owner
FROM hex_disk(-20, 30, 45);

-- The shadow tables hold the chunks and the route index.
CREATE VIRTUAL TABLE world USING hextable(cost, height, owner INT);
INSERT INTO world(q, r, cost, height, owner) SELECT * FROM hills;
INSERT INTO world(world) VALUES ('index');
UPDATE world SET cost = 0.5 WHERE q = -20 AND r BETWEEN 28 AND 32;
DELETE FROM world WHERE q = 0;
INSERT INTO world(world) VALUES ('check');

CREATE TABLE packed AS
SELECT hexset(q, r) FILTER (WHERE height > 0), hexmap(q, r, height), hexmap(q, r, owner),
       edgeset(q, r, abs(owner) % 6, abs(owner) % 5), exitmap(q, r, abs(owner) % 6, cost)
FROM hills;

CREATE TABLE guided AS SELECT * FROM hex_path(-60, 40, -5, 0, hex_board('costs', 'world'));
CREATE TABLE tied AS SELECT * FROM hex_path(-60, 40, 20, 10, hex_random_walls(90, 0.2, 7));
CREATE TABLE seen AS SELECT * FROM hex_visible(-20, 30, 40, hex_board('heights', 'hills', 'eye', 0.4));
CREATE TABLE drained AS SELECT * FROM hex_flow('hills');

CREATE TABLE globe AS
SELECT grid, hex_at(lon, lat, grid) AS cell
FROM (SELECT hex_geogrid(-3.25, 55.5, 500) AS grid UNION ALL SELECT hex_geogrid(179.5, -41, 20000)),
     (SELECT value * 7.25 - 170 AS lon, value * 3.5 - 80 AS lat FROM generate_series(0, 45));
