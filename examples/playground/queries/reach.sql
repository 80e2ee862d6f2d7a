-- Where a scout can go. Click a cell to put it there: that sets :q and :r.
CREATE TABLE land(q INT, r INT, cost REAL, colour TEXT, PRIMARY KEY (q, r));

-- Grass costs 1 and forest 3. Water has no cost, so there is no way in.
WITH ground(low, high, cost, colour) AS (
  VALUES (-9, -0.3, NULL, '#86bcd9'),
         (-0.3, 0.2, 1, '#e3ebcf'),
         (0.2, 9, 3, '#8fb07c'))
INSERT INTO land
SELECT q, r, cost, colour
FROM (SELECT q, r, hex_noise(q, r, 5, 4) AS height FROM hex_disk(0, 0, 9))
JOIN ground ON height >= low AND height < high;

CREATE TABLE reach AS
SELECT q, r, cost
FROM hex_reach(coalesce(:q, 0), coalesce(:r, 0), 6, '{"costs": "land"}')
WHERE hex_distance(q, r, 0, 0) <= 9;

SELECT hex_svg(
  (SELECT hex_svg_cells(q, r, colour) FROM land),
  (SELECT hex_svg_cells(q, r, cost, printf('%g', cost),
            '{"ramp": ["#b3261e", "#ffd9a0"], "legend": false}')
   FROM reach));

SELECT cost, count(*) AS cells FROM reach GROUP BY cost;
