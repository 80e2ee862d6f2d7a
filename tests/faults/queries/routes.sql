-- Guided routes. The last two read a route index: one at once, and one after a first try without.
CREATE VIRTUAL TABLE routed_land USING hextable(cost);
INSERT INTO routed_land SELECT q, r, iif(r = 0, 0.01, 1 + hex_random(q, r, 1))
FROM hex_parallelogram(0, 0, 32, 32) WHERE q <> 16 OR r = 31;
INSERT INTO routed_land(routed_land) VALUES ('index');

INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM hex_path(0, 0, 3, 0, ''{"costs": [[1,0,1], [1,-1,1e6], [2,0,0.5], [3,0,1]],
        "blocked": [[0,1]], "stops": [[1,-1]], "walls": [[1,0,5]], "exits": [[1,0,0,2]]}'')'),
    ('SELECT * FROM hex_path(1, 1, 4, 2, ''{"costs": "routed_land", "per_turn": 9}'')'),
    ('SELECT * FROM hex_path(14, 8, 18, 8, ''{"costs": "routed_land"}'')');
