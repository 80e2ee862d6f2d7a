// CSV: a file's rows into a table as text, for `.import`, and a row out again, for `.once`.
import type { Database } from "@sqlite.org/sqlite-wasm";
import Papa from "papaparse";

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const csvLine = (fields: string[]): string => `${Papa.unparse([fields])}\r\n`;

/** Each row with its number in the file. */
type NumberedRows = [number, string[]][];

/** As the sqlite3 shell reads it: by commas, with every row and space kept. */
export function exactRows(text: string): NumberedRows {
  return parse(text, { delimiter: "," });
}

/** As a spreadsheet may have saved it: by any usual separator, without blank rows or padding. */
export function tidiedRows(text: string): NumberedRows {
  // Excel's first line "sep=;" names the separator. It becomes a blank row, so rows keep their numbers.
  const [declaration = "", declared] = /^"?sep=([,;|\t])"?[,;|\t]*(?=[\r\n])/i.exec(text) ?? [];
  const body = text.slice(declaration.length);
  // Where many rows are short, only the header shows the separator.
  const [header = ""] = /\S.*/.exec(body) ?? [];
  const delimiter = declared ?? separatorOf(body) ?? separatorOf(header) ?? ",";
  const rows = parse(unpadQuotes(body, delimiter), {
    delimiter,
    transform: (field) => field.trim(),
  });
  return rows.filter(([, row]) => row.some(Boolean));
}

/** Drops the spaces round each field that is wholly in quotes, which Papa Parse does not allow. */
function unpadQuotes(text: string, delimiter: string): string {
  const padding = delimiter === "\t" ? " *" : "[ \t]*";
  const field = `(^|[${delimiter}])${padding}((?:"[^"]*")+)${padding}([^${delimiter}\r\n]?)`;
  return text.replace(
    new RegExp(field, "gm"),
    (all, start: string, inQuotes: string, more: string) => (more ? all : start + inQuotes),
  );
}

function separatorOf(text: string): string | undefined {
  const { meta, errors } = Papa.parse(text, { preview: 10, skipEmptyLines: "greedy" });
  return errors.some((error) => error.type === "Delimiter") ? undefined : meta.delimiter;
}

function parse(text: string, options: Papa.ParseConfig<string[]>): NumberedRows {
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const { data, errors } = Papa.parse<string[]>(lines, options);
  const fault = errors.find((error) => error.type === "Quotes");
  if (fault) throw new Error(`row ${(fault.row ?? 0) + 1} of the CSV file: ${fault.message}`);
  return data.map((row, index) => [index + 1, row]);
}

/** The first row names the columns, unless the table is already there. */
export function importRows(db: Database, rows: NumberedRows, table: string): void {
  const columnCount = () =>
    Number(db.selectValue("SELECT count(*) FROM pragma_table_info(?)", [table]));
  db.savepoint(() => {
    if (!columnCount()) createTable(db, table, rows.shift()?.[1]);
    const width = columnCount();
    const insert = db.prepare(`INSERT INTO ${quoted(table)} VALUES (${Array(width).fill("?")})`);
    try {
      for (const [number, row] of rows) {
        if (row.slice(width).some(Boolean)) {
          throw new Error(
            `row ${number} of the CSV file has ${row.length} fields, and the header, which must come first, has ${width}`,
          );
        }
        insert.clearBindings().bind(row.slice(0, width)).stepReset();
      }
    } finally {
      insert.finalize();
    }
  });
}

function createTable(db: Database, table: string, header?: string[]): void {
  if (!header) throw new Error("the CSV file is empty");
  const names = header.slice(0, header.findLastIndex(Boolean) + 1);
  if (!names.length || new Set(names.map((name) => name.toLowerCase())).size < names.length) {
    throw new Error(`the CSV file's first row must name each column once, got "${header}"`);
  }
  db.exec(`CREATE TABLE ${quoted(table)}(${names.map((name) => `${quoted(name)} TEXT`)})`);
}
