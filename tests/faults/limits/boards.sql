-- It only copies its arguments.
INSERT INTO brief VALUES (' hex_board ');
