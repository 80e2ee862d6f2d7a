INSERT INTO samples VALUES
    ('hex_network(<rocks>, hex_board(''costs'',<land>,''walls'',<fence>))');
