-- Where a scout can go. Click a cell to put it there: that sets :q and :r.
CREATE TABLE land(q INT, r INT, cost REAL, colour TEXT, PRIMARY KEY (q, r));
INSERT INTO land
SELECT q, r,
       CASE WHEN height < -0.3 THEN NULL WHEN height < 0.2 THEN 1 ELSE 3 END,
       CASE WHEN height < -0.3 THEN '#86bcd9' WHEN height < 0.2 THEN '#e3ebcf' ELSE '#9db98a' END
FROM (SELECT q, r, hex_noise(q, r, 5, 4) AS height FROM hex_disk(0, 0, 9));

-- Grass costs 1 and forest 3. Water has no cost, so there is no way in.
CREATE TABLE reach AS
SELECT q, r, cost
FROM hex_reach(coalesce(:q, 0), coalesce(:r, 0), 6, hex_board('costs', 'land'));

SELECT hex_svg(
  (SELECT hex_svg_cells(q, r, colour) FROM land),
  (SELECT hex_svg_cells(q, r, cost, printf('%g', cost)) FROM reach),
  '{"title": "The cost to each cell within 6"}');

SELECT cost, count(*) AS cells FROM reach GROUP BY cost;
