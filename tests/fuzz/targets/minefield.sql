-- ?1 is the input up to its first "|", and ?2 is the rest.
INSERT INTO fuzz_queries(target, sql) VALUES
    ('minefield', 'SELECT mine_print(?1, ?2), mine_check(?1, ''w'', ?2), mine_outcome(?1, ?2)'),
    ('minefield', 'SELECT mine_print(?1, ?2, ''hex''), mine_check(?1, ?2, NULL, ''hex'')'),
    ('minefield', 'SELECT * FROM mine_walk(?1, ?2, ''hex'')'),
    ('minefield', 'SELECT must(mine_outcome(?1, mine_solve(?1)) = ''Robot escaped!'')
                   WHERE mine_solve(?1) NOT NULL'),
    ('minefield', 'SELECT must(mine_solve(mine_lay(?1, 30, 1, 10, ''hex''), ''hex'') NOT NULL)'),
    ('minefield', 'SELECT must(mine_solve(mine_field(x, y, tile)) IS mine_solve(?1))
                   FROM mine_cells(?1)');
