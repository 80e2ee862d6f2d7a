// As much of the sqlite3 shell as the project's examples and reference use: statements, parameters,
// readfile, writefile and a few dot commands. It knows nothing of the page, so it runs in Node too.
import type { Database, PreparedStatement, Sqlite3Static, SqlValue } from "@sqlite.org/sqlite-wasm";
import { CSV_READER, csvLine, importCsv } from "./csv.ts";
import { type Piece, pieces, placeOfError, type Span } from "./script.ts";
import { plainMessage } from "./sql.ts";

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

export interface Failure {
  kind: "error";
  message: string;
  line: number;
  /** The file that the line is in, if it was read by `.read`. */
  file?: string;
  /** The place in the outermost script. */
  span: Span;
}

export type Output = Rows | Failure | { kind: "text"; text: string };

export interface Host {
  readFile(path: string): Uint8Array | undefined;
  writeFile(path: string, bytes: Uint8Array): void;
  show(output: Output): void;
  /** Given the error of a statement that would not compile, says whether to try it again. */
  makeRoom?(message: string): boolean;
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
  #outermost: Span = { from: 0, to: 0 };
  #errorOffset = -1;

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

  /** Whether an error has ended the script. */
  get stopped(): boolean {
    return this.#stopped;
  }

  run(script: string, file?: string): void {
    for (const piece of this.#pieces(script)) {
      if (!file) this.#outermost = piece;
      this.#errorOffset = -1;
      try {
        if (piece.words) this.#command(piece.words);
        else this.#statement(piece.text);
      } catch (error) {
        const message = plainMessage(error);
        const place = placeOfError(piece, message, piece.words ? -1 : this.#errorOffset);
        this.fail(message, script, place, file);
      }
      if (this.#stopped) return;
    }
  }

  /** Reports an error at a place in the script: by default, the piece that was run last. */
  fail(message: string, script: string, place = this.#outermost, file?: string): void {
    const line = script.slice(0, place.from).split("\n").length;
    const { from, to } = file ? this.#outermost : place;
    this.#host.show({ kind: "error", message, line, file, span: { from, to } });
    this.#stopped ||= this.bail;
  }

  /** Makes a new table of a CSV file. */
  import(path: string, table: string): void {
    this.#text(path); // SQL cannot tell whether the bytes are UTF-8.
    const runReader = () => {
      for (const { text } of this.#pieces(this.#text(CSV_READER))) {
        const statement = this.#db.prepare(text);
        try {
          if (statement.getParamIndex(":csv")) statement.bind({ ":csv": path });
          while (statement.step());
        } finally {
          statement.finalize();
        }
      }
    };
    importCsv(this.#db, table, runReader, (sql) => this.#statement(sql));
  }

  #pieces(script: string): Iterable<Piece> {
    return pieces(script, (sql) => this.#sqlite3.capi.sqlite3_complete(sql) === 1);
  }

  #command([name, ...words]: string[]): void {
    const args = name === "import" ? words.filter((word) => word !== "--csv") : words;
    const [first = "", second = "", third = ""] = args;
    if (name === "print") this.#host.show({ kind: "text", text: args.join(" ") });
    else if (name === "bail") this.bail = isOn(first);
    else if (name === "headers" || name === "header") this.#headers = isOn(first);
    else if (name === "nullvalue") this.#nullText = first;
    else if (name === "mode") this.#mode = first || this.#mode;
    else if (name === "once") this.#onceFile = first;
    else if (name === "read") this.#read(first);
    else if (name === "import" && args.length === 2) this.import(first, second);
    else if ((name === "parameter" || name === "param") && first === "set" && args.length === 3) {
      this.parameters.set(second, this.#evaluate(third));
    } else if (name !== "load" && name !== "width") {
      // Both loadables are built in, and the host lays out the results.
      throw new Error(
        `.${name} is not available here in that form. These are: .bail, .headers, ` +
          ".import FILE NEW_TABLE, .mode, .nullvalue, .once, .parameter set NAME VALUE, .print and .read",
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
    const statement = this.#prepare(sql);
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

  #prepare(sql: string): PreparedStatement {
    try {
      return this.#db.prepare(sql);
    } catch (error) {
      this.#errorOffset = this.#sqlite3.capi.sqlite3_error_offset(this.#db);
      if (!this.#host.makeRoom?.(plainMessage(error))) throw error;
      return this.#prepare(sql);
    }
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
