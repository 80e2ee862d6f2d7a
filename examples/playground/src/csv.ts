// CSV: a file into a table, for `.import`, and a row out again, for `.once`.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { literal, quoted, texts } from "./sql.ts";

/** All the rules for reading are in this script, which the examples use too. */
export const CSV_READER = "examples/csv/read.sql";

export function csvLine(fields: string[]): string {
  return `${fields.map((field) => (/[",\r\n]|^ | $/.test(field) ? quoted(field) : field))}\r\n`;
}

/** Creates the table, with `execute`, from every column of the file that `runReader` reads. */
export function importCsv(
  db: Database,
  table: string,
  runReader: () => void,
  execute: (sql: string) => void,
): void {
  const temporary = () =>
    texts(
      db,
      `SELECT format('%s temp."%w"', type, name) FROM temp.sqlite_schema WHERE type IN ('table', 'view')`,
    );
  const before = temporary();
  try {
    db.exec(`CREATE TEMP VIEW csv_sample(path) AS VALUES (NULL);
             CREATE TEMP TABLE csv_columns(name, required, also)`);
    try {
      runReader();
    } catch (cause) {
      if (!temporary().includes('view temp."csv_report"')) throw cause;
      throw new Error(texts(db, "SELECT problem FROM csv_report").join("\n"), { cause });
    }
    const names = texts(db, "SELECT name FROM csv_found ORDER BY position");
    const columns = names.map((name) => `${quoted(name)} ${typeOf(db, name)}`);
    execute(`CREATE TABLE main.${quoted(table)}(${columns.join(", ")})`);
    db.exec(`INSERT INTO main.${quoted(table)} SELECT ${names.map(field)} FROM csv_rows`);
  } finally {
    for (const object of temporary()) if (!before.includes(object)) db.exec(`DROP ${object}`);
  }
}

const field = (name: string): string => `fields ->> ${literal(`$.${pathLabel(name)}`)}`;
const pathLabel = (name: string): string => JSON.stringify(name).replaceAll('\\"', "\\u0022");

/** A column holds numbers only if none of its values would be spoilt, as 007 or a long id would. */
function typeOf(db: Database, name: string): string {
  const hasText = db.selectValue(`
    SELECT 1 FROM (SELECT CAST(${field(name)} AS TEXT) AS text FROM csv_rows)
    WHERE CAST(text AS NUMERIC) <> text OR text GLOB '0[0-9]*'
       OR text NOT GLOB '*[.eE]*' AND typeof(CAST(text AS NUMERIC)) = 'real' LIMIT 1`);
  return hasText ? "TEXT" : "NUMERIC";
}
