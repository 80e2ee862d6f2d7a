-- Each way of painting a styled layer.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT hex_svg(hex_svg_cells(q, r, q, NULL, ''{"breaks":"jenks","classes":2,"hover":1,"opacity":0.5}''),
                     hex_svg_cells(q, r, r, NULL, ''{"breaks":"quantile","legend":"A"}'')) FROM tower'),
    ('SELECT hex_svg(hex_svg_cells(q, r, q, NULL, ''{"colours":{"1":"#000000"}}''),
                     hex_svg_edges(q, r, 0, ''k'' || r, ''{"ramp":"greys","hover":1}'')) FROM tower');
