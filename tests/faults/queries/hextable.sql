-- Reading a hextable. Its writes have a program of their own: make test-hextable.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT *, rowid FROM stored_land WHERE q >= ''-1'' AND r < 2'),
    ('SELECT * FROM units u JOIN stored_land USING (q, r)'),
    ('SELECT * FROM hexmap_each(''stored_land'')'),
    ('SELECT * FROM hex_reach(0, 0, 2, NULL, NULL, ''stored_land'')'),
    ('SELECT * FROM hex_visible(0, 0, 2, ''main.stored_land'')'),
    ('SELECT hex_sees(q, r, 40 * q, 0, NULL, NULL, ''stored_land'') FROM units'),
    ('SELECT hex_sees(-9, 0, 3000000, 0, ''stored_land'')'),
    ('SELECT * FROM hex_path(-2, 0, 2, 0, ''{"costs": "stored_land"}'')');
