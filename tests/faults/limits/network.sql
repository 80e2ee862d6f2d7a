INSERT INTO oversized VALUES ('FROM hex_network(''[[0,0],[20000,0]]'')');

INSERT INTO lengthy VALUES
    ('FROM hex_network(:specks)'),
    ('FROM hex_network(hex_random_walls(700, 0.001, 1), hex_board(''costs'', :land))');
