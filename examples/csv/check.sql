-- Lists the first of csv_problems and stops the script, if there are any. See read.sql.
SELECT problem FROM csv_report;
INSERT INTO csv_verdict SELECT count(*) FROM csv_problems;
