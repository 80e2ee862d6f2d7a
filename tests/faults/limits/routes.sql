-- Guided routes: over a wide board, and along one so thin that memory runs out first.
INSERT INTO lengthy VALUES
    ('FROM hex_path(-700, 0, 700, 0, hex_board(''costs'', :land))'),
    ('FROM hex_path(-700, 0, 700, 0, hex_board(''costs'', :land, ''exits'', :gates))');

INSERT INTO oversized VALUES ('FROM hex_path(0, 0, 8000000, 0, hex_board(''costs'', :corridor))');
