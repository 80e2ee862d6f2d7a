-- What a lookout sees among rocks. Click a cell, or tick "Follow the pointer".
CREATE TABLE rocks AS SELECT q, r FROM hex_random_walls(10, 0.1, 5);

CREATE TABLE lookout AS SELECT coalesce(:q, 0) AS q, coalesce(:r, 0) AS r;

CREATE TABLE seen AS
SELECT v.q, v.r FROM lookout l, hex_visible(l.q, l.r, 20, hex_board('opaque', 'rocks')) v;

SELECT hex_svg(
  (SELECT hex_svg_cells(q, r, iif((q, r) IN seen, '#f6e7a8', '#b9c0c7')) FROM hex_disk(0, 0, 10)),
  (SELECT hex_svg_cells(q, r, '#4a4f55') FROM rocks),
  (SELECT hex_svg_cells(q, r, '#d1261c') FROM lookout WHERE hex_distance(q, r, 0, 0) <= 10));

-- The same as text.
SELECT hex_draw(q, r, CASE WHEN (q, r) IN lookout THEN '@' WHEN (q, r) IN rocks THEN '#'
                           WHEN (q, r) IN seen THEN '.' ELSE ' ' END)
FROM hex_disk(0, 0, 10);
