-- Sight and regions on worlds that wrap.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT hex_sees(0, 0, 2, 2, ''{"wrap_cols":3,"opaque":"rocks","walls":"fence","heights":"land"}'')'),
    ('SELECT hex_visible(0, 0, 2, ''{"wrap_radius":2,"opaque":"rocks","walls":"fence"}'')'),
    ('SELECT hex_visible(0, 0, 1, ''{"wrap_radius":1,"walls":"fence","heights":"land"}'')'),
    ('SELECT * FROM hex_regions(''land'', ''{"wrap_radius":1,"walls":"fence"}'')');
