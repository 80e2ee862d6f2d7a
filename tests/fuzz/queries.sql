-- Each file in targets/ is a fuzz target, and adds what it runs on its input, ?1. That is text,
-- and CAST(?1 AS BLOB) gives its bytes.
-- must() stops the fuzzer if its argument is 0.
-- `type` is the letter of the packed values that a query is for. Of the queries with `is_sample`,
-- each input picks one, which keeps the fuzzer quick.
CREATE TABLE fuzz_queries(target TEXT, type TEXT, is_sample INT DEFAULT 0, sql TEXT);
