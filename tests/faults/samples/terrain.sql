-- Whole maps.
INSERT INTO samples VALUES
    ('hex_focal(<land>, 1, <tower>, hex_board(''wrap_cols'',4))'),
    ('hex_slope(<land>, 2, ''flat'', hex_board(''wrap_cols'',4))'),
    ('hex_flow(<land>, <rocks>, <land>, hex_board(''wrap_radius'',2))'),
    ('hex_streams(<land>, 2, <rocks>, <land>, hex_board(''wrap_radius'',2))'),
    ('hex_basins(<land>, <tower>, <rocks>, hex_board(''wrap_radius'',2))'),
    ('hex_proximity(<rocks>, <tower>, 2, hex_board(''wrap_cols'',4))'),
    ('hex_smooth(<land>, 1.5, ''gaussian'', <tower>, hex_board(''wrap_cols'',4))'),
    ('hex_spaced(<land>, 2, hex_board(''wrap_cols'',4))'), ('hex_border(<rocks>, hex_board(''wrap_cols'',4))'),
    ('hex_contour(<land>, 1.5, 2, ''flat'')'), ('hex_band(<land>, 1.25, 2, 2, ''flat'')');

INSERT INTO table_readers VALUES ('hex_contour'), ('hex_band');
