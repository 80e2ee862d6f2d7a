CREATE VIRTUAL TABLE stored_land USING hextable(cost, height, value INT);
INSERT INTO stored_land SELECT q, r, cost, height, q FROM land;
INSERT INTO samples VALUES ('hextable_info(''stored_land'')');
