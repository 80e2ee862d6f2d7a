INSERT INTO samples VALUES
    ('hex_geogrid(-96, 38, 25000)');
