INSERT INTO fuzz_queries(target, sql) VALUES
    ('wesnoth', 'SELECT *, must(hex_from_offset(col, row, ''even-q'') = hex_cell(q, r))
                 FROM wesnoth_cells(?1)');
