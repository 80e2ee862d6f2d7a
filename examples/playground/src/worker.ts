// Runs scripts away from the page, so that the page stays alive and can end this worker.
import initSqlite, { type Database, type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { type FileSystem, layOutDatabases } from "./disk.ts";
import type { HelpRow, Job, Outcome, Reply, Request, Service, Shown } from "./messages.ts";
import { type Host, plainMessage, Shell } from "./shell.ts";

const MOST_ROWS = 500;

class SqliteService implements Service {
  readonly #sqlite3: Sqlite3Static;
  readonly #disk: FileSystem;
  #db: Database;

  constructor(sqlite3: Sqlite3Static, disk: FileSystem) {
    this.#disk = disk;
    this.#sqlite3 = sqlite3;
    this.#db = new sqlite3.oo1.DB();
  }

  help(): HelpRow[] {
    const sql = "SELECT * FROM hex_functions UNION ALL SELECT * FROM hexboard_import_functions";
    return this.#db.selectObjects(sql) as unknown as HelpRow[];
  }

  /** Every run starts afresh, so that a script can be run again and a link gives the same result. */
  run({ script, cell, files, database }: Job): Outcome {
    const started = performance.now();
    this.#db.close();
    layOutDatabases(this.#disk, files);
    this.#db = new this.#sqlite3.oo1.DB(database ? `./${database}` : ":memory:");

    let shown: Shown[] = [];
    const host: Host = {
      mostRows: MOST_ROWS,
      readFile(path) {
        // A file that the script reads back is only a step on its way.
        shown = shown.filter((item) => item.kind !== "file" || item.path !== path);
        return files.get(path);
      },
      writeFile(path, bytes) {
        files.set(path, bytes);
        if (bytes.length) shown.push({ kind: "file", path, bytes });
      },
      show(output) {
        if (output.kind !== "rows") return void shown.push(output);
        const { kind, columns, rows, count } = output;
        shown.push({ kind, columns, rows, count });
      },
    };
    const shell = new Shell(this.#sqlite3, this.#db, host);
    shell.bail = true;
    if (cell) shell.parameters.set(":q", cell.q).set(":r", cell.r);
    shell.run(script);
    return { shown, usedCell: shell.usedCell, milliseconds: performance.now() - started };
  }

  exportDatabase(): Uint8Array {
    return this.#sqlite3.capi.sqlite3_js_db_export(this.#db);
  }
}

// Emscripten fills in the object that it is given.
const emscripten = {} as { FS: FileSystem };
const service = initSqlite(emscripten as object).then(
  (sqlite3) => new SqliteService(sqlite3, emscripten.FS),
);

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  let reply: Reply;
  try {
    reply = { value: (await service)[data.method](data.job as Job) };
  } catch (error) {
    reply = { error: plainMessage(error) };
  }
  postMessage(reply);
});
