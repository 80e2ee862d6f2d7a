// As much of the sqlite3 shell as the project's examples and reference use: statements, parameters,
// readfile, writefile and a few dot commands. It knows nothing of the page, so it runs in Node too.
import type { Database, PreparedStatement, Sqlite3Static, SqlValue } from "@sqlite.org/sqlite-wasm";
import { csvLine, exactRows, importRows, tidiedRows } from "./csv.ts";
import { type Piece, pieces } from "./script.ts";

/** A number keeps SQLite's own spelling, in which 1.0 is not 1. */
export type Value = null | string | Uint8Array | { number: string };

export interface Rows {
  kind: "rows";
  columns: string[];
  rows: Value[][];
  /** All that the statement gave, which may be more than were kept. */
  count: number;
  /** The same rows as the shell prints them in list mode, or in csv mode if that is set. */
  asText: () => string;
}

export type Output =
  | Rows
  | { kind: "text"; text: string }
  | { kind: "error"; message: string; line: number; file?: string };

export interface Host {
  readFile(path: string): Uint8Array | undefined;
  writeFile(path: string, bytes: Uint8Array): void;
  show(output: Output): void;
  /** How many rows of a result to keep. */
  mostRows: number;
}

/** A REAL is marked, since JavaScript would bind 5.0 as the integer 5. */
type Parameter = SqlValue | { real: number };

const DEEPEST_READ = 25;
const isOn = (word?: string): boolean => ["on", "yes", "true", "1"].includes(word ?? "");

export class Shell {
  readonly parameters = new Map<string, Parameter>();
  /** Whether any statement has had :q or :r in it. */
  usedCell = false;
  /** Whether an error ends the script. */
  bail = false;

  readonly #sqlite3: Sqlite3Static;
  readonly #db: Database;
  readonly #host: Host;
  #headers = false;
  #nullText = "";
  #mode = "list";
  #onceFile?: string;
  #depth = 0;
  #stopped = false;

  constructor(sqlite3: Sqlite3Static, db: Database, host: Host) {
    this.#sqlite3 = sqlite3;
    this.#db = db;
    this.#host = host;
    // As in the shell, a view or trigger in someone else's database cannot call these.
    const readfile = (_: number, path: SqlValue) => host.readFile(String(path)) ?? null;
    const writefile = (_: number, path: SqlValue, contents: SqlValue) => {
      const bytes =
        contents instanceof Uint8Array
          ? contents
          : new TextEncoder().encode(String(contents ?? ""));
      host.writeFile(String(path), bytes);
      return bytes.length;
    };
    db.createFunction("readfile", readfile, { arity: 1, directOnly: true });
    db.createFunction("writefile", writefile, { arity: 2, directOnly: true });
  }

  run(script: string, file?: string): void {
    for (const piece of pieces(script, (sql) => this.#sqlite3.capi.sqlite3_complete(sql) === 1)) {
      try {
        if (piece.kind === "sql") this.#statement(piece.text);
        else this.#command(piece);
      } catch (error) {
        this.#host.show({ kind: "error", message: plainMessage(error), line: piece.line, file });
        this.#stopped ||= this.bail;
      }
      if (this.#stopped) return;
    }
  }

  #command({ name, args }: Piece & { kind: "command" }): void {
    const [first = "", second = "", third = ""] = args;
    if (name === "print") this.#host.show({ kind: "text", text: args.join(" ") });
    else if (name === "bail") this.bail = isOn(first);
    else if (name === "headers" || name === "header") this.#headers = isOn(first);
    else if (name === "nullvalue") this.#nullText = first;
    else if (name === "mode") this.#mode = first || this.#mode;
    else if (name === "once") this.#onceFile = first;
    else if (name === "read") this.#read(first);
    else if (name === "import" && first === "--csv" && args.length === 3) {
      importRows(this.#db, exactRows(this.#text(second)), third);
    } else if (name === "import" && args.length === 2) {
      importRows(this.#db, tidiedRows(this.#text(first)), second);
    } else if ((name === "parameter" || name === "param") && first === "set" && args.length === 3) {
      this.parameters.set(second, this.#evaluate(third));
    } else if (!["load", "width"].includes(name)) {
      // Both loadables are built in, and the host lays out the results.
      throw new Error(
        `.${name} is not available here in that form. These are: .bail, .headers, ` +
          ".import [--csv] FILE TABLE, .nullvalue, .once, .parameter set NAME VALUE, .print and .read",
      );
    }
  }

  #read(path: string): void {
    if (this.#depth >= DEEPEST_READ) throw new Error(`.read is nested ${DEEPEST_READ} deep`);
    const script = this.#text(path);
    this.#depth++;
    this.run(script, path);
    this.#depth--;
  }

  #text(path: string): string {
    const bytes = this.#host.readFile(path);
    if (!bytes) throw new Error(`there is no file named ${path}`);
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch (cause) {
      throw new Error(`${path} is not UTF-8 text: save it as that`, { cause });
    }
  }

  /** A parameter's value is an expression if it can be one, and otherwise text. */
  #evaluate(text: string): Parameter {
    try {
      const sql = `WITH given(v) AS MATERIALIZED (SELECT ${text}) SELECT v, typeof(v) FROM given`;
      const [value = null, type] = this.#db.selectArray(sql) ?? [];
      return type === "real" ? { real: Number(value) } : value;
    } catch {
      return text;
    }
  }

  #statement(sql: string): void {
    const onceFile = this.#onceFile;
    this.#onceFile = undefined;
    if (onceFile && !["list", "csv"].includes(this.#mode)) {
      throw new Error(`.once writes only .mode list or csv here, got ${this.#mode}`);
    }
    const statement = this.#db.prepare(sql);
    const result = this.#emptyResult(statement);
    try {
      this.#bind(statement);
      while (statement.step()) {
        if (result.count++ >= this.#host.mostRows && !onceFile) continue;
        result.rows.push(result.columns.map((_, column) => this.#value(statement, column)));
      }
    } finally {
      statement.finalize();
    }
    if (onceFile) this.#host.writeFile(onceFile, new TextEncoder().encode(result.asText()));
    else if (result.columns.length) this.#host.show(result);
  }

  #emptyResult(statement: PreparedStatement): Rows {
    const columns = statement.columnCount ? statement.getColumnNames() : [];
    const rows: Value[][] = [];
    const line = this.#mode === "csv" ? csvLine : (fields: string[]) => `${fields.join("|")}\n`;
    const asText = () =>
      [...(this.#headers && rows.length ? [columns] : []), ...rows]
        .map((row) => line(row.map((value) => listed(value) ?? this.#nullText)))
        .join("");
    return { kind: "rows", columns, rows, count: 0, asText };
  }

  /** A parameter with no value is NULL. */
  #bind(statement: PreparedStatement): void {
    for (const [name, value] of this.parameters) {
      const index = statement.getParamIndex(name);
      if (!index) continue;
      if (value instanceof Object && "real" in value) {
        this.#sqlite3.capi.sqlite3_bind_double(statement, index, value.real);
      } else statement.bind(index, value);
    }
    this.usedCell ||= [":q", ":r"].some((name) => statement.getParamIndex(name));
  }

  #value(statement: PreparedStatement, column: number): Value {
    const { capi } = this.#sqlite3;
    switch (capi.sqlite3_column_type(statement, column)) {
      case capi.SQLITE_NULL:
        return null;
      case capi.SQLITE_BLOB:
        return statement.getBlob(column) ?? new Uint8Array();
      case capi.SQLITE_TEXT:
        return statement.getString(column);
      default:
        return { number: statement.getString(column) ?? "" };
    }
  }
}

function listed(value: Value): string | null {
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  return value === null || typeof value === "string" ? value : value.number;
}

/** Without the result code that SQLite's JavaScript API puts in front. */
export function plainMessage(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^SQLITE_\w+: sqlite3 result code \d+: /, "");
}
