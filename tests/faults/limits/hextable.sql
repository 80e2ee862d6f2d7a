CREATE VIRTUAL TABLE stored USING hextable(cost, value);
INSERT INTO stored SELECT q, r, cost, height FROM land;

INSERT INTO lengthy VALUES
    ('FROM hex_reach(0, 0, 9e999, ''{"costs": "stored"}'')'), ('FROM hexmap_each(''stored'')');

INSERT INTO brief VALUES (' hextable_info ');
