-- Searches on boards with rules.
INSERT INTO oversized VALUES
    ('FROM hex_reach(0, 0, 9e999, ''{"per_turn":3}'')'), ('FROM hex_reach_facing(0, 0, 0, 9e999)'),
    ('FROM hex_nearest(''[[0,0,-1e9]]'', 0)'), ('FROM hex_path_facing(0, 0, 0, 20000000, 7)'),
    ('FROM hex_path_to(0, -5, ''[[0,5],[9,9]]'', hex_board(''stops'', :thread))'),
    ('FROM hex_matrix(hex_disk(0, 0, 42), hex_disk(0, 0, 42))');

INSERT INTO lengthy VALUES
    ('FROM hex_reach(0, 0, 9e999, hex_board(''costs'', :land, ''per_turn'', 5, ''wrap_radius'', 600))'),
    ('FROM hex_nearest(:specks, 100, ''{"per_turn":2.5}'')'),
    ('FROM hex_nearest(:land, 9e999, hex_board(''costs'', :land, ''toward'', 1))'),
    ('FROM hex_path_to(-700, 0, hex_ring(600, 0, 50), hex_board(''costs'', :land))'),
    ('FROM hex_path_to(-900, 0, :specks)'),
    ('FROM hex_matrix(hex_ring(0, 0, 1), :specks, NULL, hex_board(''costs'', :land))'),
    ('FROM hex_matrix(hex_disk(0, 0, 200), :specks, 1)'),
    ('FROM hex_matrix(''[[0,0]]'', hexset_place(hex_ring(0, 0, 2), 30000, 7), NULL, ''{"spent":1}'')'),
    ('FROM hex_reach_facing(0, 0, 0, 400)'), ('FROM hex_path_facing(0, 0, 3, 200000, 70000, 1)');

INSERT INTO lengthy VALUES
    ('FROM hex_reach(0, 0, 9e999, hex_board(''costs'', :land, ''directions'', 24))'),
    ('FROM hex_reach(0, 0, 200, hex_board(''footprint'', hex_disk(0, 0, 30)))'),
    ('FROM hex_path(0, 0, 900, 900, hex_board(''per_turn'', 3, ''no_stop'', :specks))'),
    ('FROM hex_matrix(:specks, ''[[0,0]]'', NULL, hex_board(''costs'', :land))');
