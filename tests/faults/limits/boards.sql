-- Making a board copies its packed values, and looks through its costs.
INSERT INTO lengthy VALUES ('hex_board(''costs'', :corridor, ''blocked'', :noise)');
