INSERT INTO big_values VALUES
    (':scattered_map', 'SELECT hexmap(q, r, step) FROM scattered WHERE step < 500000');

INSERT INTO lengthy VALUES
    ('FROM hex_focal(:land, 10)'), ('FROM hex_focal(:land, 30000000)'),
    ('FROM hex_focal(:scattered_map, 9000000)'), ('FROM hex_focal(:land, 2, :thread)'),
    ('FROM hex_slope(:land)'), ('FROM hex_slope(:corridor)'),
    ('FROM hex_flow(:land)'), ('FROM hex_flow(:corridor, ''[[0,0]]'')'),
    ('FROM hex_proximity(:specks, :noise)'), ('FROM hex_proximity(:dust, :thread)');
