-- Styles and small cells.
INSERT INTO samples VALUES
    ('hex_svg_cells(t.q, t.r, t.q, ''label'', json_object(''ramp'',json_array(''#000000'',''#ffffff''),''domain'',json_array(0,1)))'),
    ('hex_svg_edges(t.q, t.r, 4, t.r, json_object(''breaks'',json_array(0),''legend'',1990))'),
    ('hex_svg([ramp], [kinds], json_object(''size'',1))');

INSERT INTO samples VALUES
    ('hex_svg_marks(t.q, t.r, t.q, ''label'', json_object(''symbol'',''star'',''pixels'',9))'),
    ('hex_svg_lines(t.q, t.r, 0.5, 2, ''road'', 3, json_object(''arrows'',1))'),
    ('hex_svg_shapes(''POLYGON((0 0,9 0,0 9,0 0))'', 2, ''flat'', t.q, json_object(''fill'',1))');
