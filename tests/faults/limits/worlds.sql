-- Wrapping, noise, corners, aiming and two shapes.
INSERT INTO oversized VALUES
    ('hex_triangle(0, 0, 7071)'), ('hex_parallelogram(0, 0, 5001, 5000)'), ('hex_cone(0, 0, 5000, 0)'),
    ('FROM hex_sight_line(0, 0, 9000000, 9000000)'),
    ('hex_sees(0, 0, -13000000, 26000000, ''{"wrap_cols":3,"opaque":[[0,1]]}'')'),
    ('hex_visible(0, 0, 30000000, ''{"wrap_cols":100}'')');

INSERT INTO lengthy VALUES
    ('hex_triangle(0, 0, 7000)'), ('hex_parallelogram(0, 0, 5000000, 2)'),
    ('hex_cone(0, 0, 2000000, 0, 0)'), ('FROM hex_sight_line(0, 0, 3000000, 7)'),
    ('hexset_wrap(:noise, ''{"wrap_radius":300}'')'), ('hexset_wrap(:thread, ''{"wrap_cols":3}'')'),
    ('FROM hex_regions(:noise, ''{"wrap_radius":1900}'')'),
    ('hex_visible(0, 0, 9999, ''{"wrap_radius":900,"opaque":[[3,0]]}'')'),
    ('hex_visible(0, 0, 9999, hex_board(''wrap_radius'', 400, ''heights'', :land, ''eye'', 50))');

INSERT INTO brief VALUES ('
    hex_wrap hex_random hex_noise hex_corner hex_corner_cells hex_corner_edges hex_heading ');
