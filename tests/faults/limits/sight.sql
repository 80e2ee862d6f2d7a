INSERT INTO big_values VALUES
    (':haze', 'SELECT hexmap(q, r, 1e-4) FROM hex_disk(0, 0, 300)'),
    (':hedges', 'SELECT edgeset(q, r, abs(q + r) % 3) FROM hex_disk(0, 0, 300)');

INSERT INTO lengthy VALUES
    ('hex_visible(0, 0, 700, hex_board(''heights'', :land, ''eye'', 50, ''ground'', ''steps''))'),
    ('hex_visible(0, 0, 300, hex_board(''cover'', :haze))'),
    ('hex_visible(0, 0, 300, hex_board(''walls'', :hedges, ''wall_heights'', ''{"1":1}'', ''eye'', 9, ''target'', 0))'),
    ('hex_sees(0, 0, 8000000, 0, NULL, NULL, :corridor)');
