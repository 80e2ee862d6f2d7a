// `.import`: a file's rows into a table, as text.
import type { Database } from "@sqlite.org/sqlite-wasm";
import Papa from "papaparse";

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** As in the sqlite3 shell, the first row names the columns unless the table is already there.
 * Without a delimiter, it is guessed. */
export function importCsv(db: Database, text: string, table: string, delimiter?: string): void {
  const { data, errors } = Papa.parse<string[]>(text.replace(/[\r\n]+$/, ""), { delimiter });
  const fault = errors.find((error) => error.type === "Quotes");
  if (fault) throw new Error(`row ${(fault.row ?? 0) + 1} of the CSV file: ${fault.message}`);

  let width = Number(db.selectValue("SELECT count(*) FROM pragma_table_info(?)", [table]));
  const header = width ? undefined : data[0];
  if (!width && !header) throw new Error("the CSV file is empty");

  db.savepoint(() => {
    if (header) {
      db.exec(`CREATE TABLE ${quoted(table)}(${header.map((name) => `${quoted(name)} TEXT`)})`);
      width = header.length;
    }
    const insert = db.prepare(`INSERT INTO ${quoted(table)} VALUES (${Array(width).fill("?")})`);
    try {
      for (const [index, row] of data.entries()) {
        if (row === header) continue;
        if (row.slice(width).some(Boolean)) {
          throw new Error(
            `row ${index + 1} of the CSV file has ${row.length} fields, not ${width}`,
          );
        }
        insert.clearBindings().bind(row.slice(0, width)).stepReset();
      }
    } finally {
      insert.finalize();
    }
  });
}
