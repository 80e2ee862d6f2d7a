-- Wrapping, noise, corners, aiming and two shapes.
INSERT INTO samples VALUES
    ('hex_wrap(-1, 7, hex_board(''wrap_cols'',4))'), ('hexset_wrap(<rocks>, hex_board(''wrap_radius'',2))'),
    ('hex_distance(0, 0, 3, 1, hex_board(''wrap_cols'',4,''wrap_rows'',6))'),
    ('hex_neighbours(0, 2, hex_board(''wrap_cols'',4))'), ('hex_neighbors(0, 2, hex_board(''wrap_cols'',4))'),
    ('hex_direction(0, 0, 3, 0, hex_board(''wrap_cols'',4))'),
    ('hex_random(1, 2, 3)'), ('hex_noise(1, 2, 4, 7, 2, hex_board(''wrap_cols'',9))'),
    ('hex_corner(1, 2, 3)'), ('hex_corner_cells(1, 2, 3)'), ('hex_corner_edges(1, 2, 3)'),
    ('hex_heading(0, 0, 3, -1, json_object(''wrap_cols'',4))'), ('hex_cone(0, 0, 2, 1, 90)'), ('hex_sight_line(0, 0, 2, 2, json_object(''wrap_cols'',4))'),
    ('hex_triangle(1, 2, 3)'), ('hex_parallelogram(1, 2, 3, 2)');
