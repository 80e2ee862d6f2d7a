-- Making boards.
INSERT INTO samples VALUES
    ('hex_board(json_object(''walls'',''fence'',''eye'',2), ''blocked'', [rocks], ''costs'', [land], ''per_turn'', 3)');
