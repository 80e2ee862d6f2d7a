-- Functions in FROM that are called again and again, and boards in both forms.
CREATE VIEW plain_near AS SELECT q, r, cost FROM plain CROSS JOIN hex_disk(1, 0, 2) USING (q, r);
CREATE TABLE stairs AS SELECT 0 AS q, 0 AS r, 2 AS to_q, -1 AS to_r, '0.5' AS cost;

INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM hex_reach(1, 0, 2, NULL, NULL, ''plain_near'')'),
    ('SELECT * FROM units u LEFT JOIN hex_nearest(''tower'', 1) n ON n.source_q = u.q'),
    ('SELECT * FROM units u LEFT JOIN wesnoth_cells(''Gg, 1 Kh'') w ON w.terrain = ''Kh'''),
    ('SELECT * FROM tower c WHERE EXISTS
          (SELECT 1 FROM units u, hex_reach(u.q, u.r, 1, ''rocks'') y WHERE (y.q, y.r) = (c.q, c.r))'),
    ('SELECT * FROM units LEFT JOIN hex_reach(0, 0, 1, hex_random_walls(60, 0.5, 1)) USING (q, r)'),
    ('SELECT * FROM hex_reach(0, 0, 2, ''{"links": "stairs", "heights": "land", "pace": [[-1, 1], ["1", 2]]}'')');

-- Large bound and constant arguments, which are used where they lie.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM units LEFT JOIN hex_reach(0, 0, 1, NULL, NULL, :land) USING (q, r)');
