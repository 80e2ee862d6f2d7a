-- A network on an endless board, just large enough to ask which sites are cut off.
INSERT INTO fault_queries(sql) VALUES
    ('SELECT * FROM hex_network(''[[0,0],[2,1],[4,-3],[9,9]]'', ''{"blocked":[[1,0],[9,9]]}'')');
