-- Whole maps.
INSERT INTO samples VALUES
    ('hex_focal(<land>, 1, <tower>)'), ('hex_slope(<land>, 2, ''flat'')'),
    ('hex_flow(<land>, <rocks>, <land>)'), ('hex_proximity(<rocks>, <tower>, 2)');
