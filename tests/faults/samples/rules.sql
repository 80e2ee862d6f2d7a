-- The searches, with boards that between them have every rule.
INSERT INTO samples VALUES
    ('hex_reach(0, 0, 2, hex_board(''stops'',<tower>,''heights'',<land>,''pace'',json_array(json_array(-1,2),json_array(1,0.5)),''toward'',1), NULL, NULL, NULL)'),
    ('hex_path(-1, 0, 2, -1, hex_board(''walls'',<fence>,''wrap_cols'',4,''wrap_rows'',4,''spent'',1), NULL, NULL, NULL)'),
    ('hex_nearest(<rocks>, 3, hex_board(''costs'',[land],''per_turn'',2), NULL, NULL, NULL)'),
    ('hex_path_to(-1, 0, <rocks>, hex_board(''costs'',<land>,''links'',json_array(json_array(0,0,2,0,1))))'),
    ('hex_matrix(<tower>, <rocks>, 2, hex_board(''costs'',[land]))'),
    ('hex_reach_facing(0, 0, 1, 2, hex_board(''exits'',<gates>,''pivot'',0.5))'),
    ('hex_path_facing(0, 0, 1, 2, -1, 3, hex_board(''costs'',<land>,''per_turn'',3))');

-- The rules for real games, free moves, and a matrix that searches backward.
INSERT INTO samples VALUES
    ('hex_path(-1, 0, 2, -1, hex_board(''no_stop'',<tower>,''per_turn'',2,''roads'',<rocks>,''road_cost'',0.5), NULL, NULL, NULL)'),
    ('hex_path(-1, 0, 2, -1, hex_board(''costs'',[land],''extra'',[land]), NULL, NULL, NULL)'),
    ('hex_path_facing(0, 0, 1, 2, -1, NULL, hex_board(''footprint'',json_array(json_array(0,0),json_array(1,0)),''walls'',<fence>,''reverse'',2,''pivot'',0))'),
    ('hex_reach(0, 0, 2, hex_board(''directions'',24,''extra'',[land]), NULL, NULL, NULL)'),
    ('hex_matrix(hex_disk(0,0,1), json_array(json_array(2,0)), 3, hex_board(''blocked'',<tower>))');
