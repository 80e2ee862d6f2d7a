// Runs scripts away from the page, so that the page stays alive and can end this worker. The page
// holds the files. A run works on copies, and hands back those that it changed.
import initSqlite, { type Database, type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { Disk, type FileSystem, isDatabase, OUTPUT_FOLDER } from "./disk.ts";
import { addIndexFunctions } from "./geopackage.ts";
import type * as Message from "./messages.ts";
import { newId } from "./names.ts";
import { firstScript } from "./opening.ts";
import { Remaker } from "./remake.ts";
import { type Host, Shell } from "./shell.ts";
import { describe, plainMessage } from "./sql.ts";

/** build.ts fills this in: the project's examples and schemas, in base64. */
declare const PROJECT_FILES: Record<string, string>;

const MOST_ROWS = 500;

const projectFiles = Object.entries(PROJECT_FILES).map(([path, base64]) => ({
  path,
  bytes: Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
}));

class SqliteService implements Message.Service {
  readonly #sqlite3: Sqlite3Static;
  readonly #fs: FileSystem;
  /** The user's files by id, so that a large one is not read again for each run. */
  #contents = new Map<string, Uint8Array>();

  constructor(sqlite3: Sqlite3Static, fs: FileSystem) {
    this.#sqlite3 = sqlite3;
    this.#fs = fs;
  }

  help(): Message.HelpRow[] {
    const sql = "SELECT * FROM hex_functions UNION ALL SELECT * FROM hexboard_import_functions";
    return this.#withDatabase(null, (db) => db.selectObjects(sql) as unknown as Message.HelpRow[]);
  }

  async open(opening: Message.Opening): Promise<Message.Opened> {
    const disk = await this.#layOut([...opening.files, ...opening.fresh]);
    return firstScript(opening, {
      read: (name) => disk.read(name) ?? new Uint8Array(),
      probe: (name, body) =>
        this.#withDatabase(name, (db) => body(db, new Shell(this.#sqlite3, db, hostOn(disk, [])))),
    });
  }

  async run(job: Message.Job): Promise<Message.Outcome> {
    const disk = await this.#layOut(job.files);
    const started = performance.now();
    try {
      const { history, ...ran } = this.#withDatabase(job.live, (db) =>
        this.#execute(job, db, disk),
      );
      const written: Message.Written[] = [];
      const changed: Message.UserFile[] = [];
      for (const name of ran.failed ? [] : [...disk.changed()]) {
        const bytes = disk.read(name) ?? new Uint8Array();
        const isOutput = name.startsWith(OUTPUT_FOLDER);
        // A script that a script writes is only a step on its way.
        const isShown = isOutput ? !name.endsWith(".sql") : name.endsWith(".svg");
        if (isShown && bytes.length) written.push({ name: name.replace(/.*\//, ""), bytes });
        if (isOutput) continue;
        changed.push({
          name,
          id: newId(),
          blob: new Blob([bytes as BlobPart]),
          unsaved: true,
          ...(isDatabase(bytes) && this.#withDatabase(name, describe)),
          ...(name === job.live ? history : { made: madeIn(job, name) }),
        });
      }
      return { ...ran, written, changed, milliseconds: performance.now() - started };
    } finally {
      // A write goes into the very bytes that are held here.
      const paths = [...disk.changed()];
      for (const { name, id } of job.files) if (paths.includes(name)) this.#contents.delete(id);
    }
  }

  #execute(job: Message.Job, db: Database, disk: Disk) {
    const { script, cell } = job;
    const shown: Message.Shown[] = [];
    const remaker = new Remaker(db, madeIn(job, job.live));
    const makeRoom = (message: string) => remaker.makeRoom(message);
    const shell = new Shell(this.#sqlite3, db, { ...hostOn(disk, shown), makeRoom });
    shell.bail = true;
    if (cell) shell.parameters.set(":q", cell.q).set(":r", cell.r);
    shell.run(script);
    // Closing the connection would undo its writes, though the results had shown them as done.
    if (!shell.stopped && this.#sqlite3.capi.sqlite3_txn_state(db, 0)) {
      shell.bail = true;
      shell.fail("a transaction is still open: end the script with COMMIT or ROLLBACK", script);
    }
    const { stopped: failed, usedCell } = shell;
    const history = !failed && { made: remaker.made, recipe: remaker.madeAll ? script : undefined };
    return { shown, failed, usedCell, replaced: remaker.replaced, history };
  }

  async #layOut(files: Message.UserFile[]): Promise<Disk> {
    const laidOut = new Map(projectFiles.map(({ path, bytes }) => [path, bytes.slice()]));
    const contents = new Map<string, Uint8Array>();
    for (const { name, id, blob } of files) {
      const bytes = this.#contents.get(id) ?? new Uint8Array(await blob.arrayBuffer());
      contents.set(id, bytes);
      laidOut.set(name, bytes as Uint8Array<ArrayBuffer>);
    }
    this.#contents = contents;
    return new Disk(this.#fs, laidOut);
  }

  /** With no name, the database is an empty one. */
  #withDatabase<Result>(name: string | null, body: (db: Database) => Result): Result {
    const db = new this.#sqlite3.oo1.DB(name === null ? ":memory:" : `./${name}`);
    try {
      addIndexFunctions(db);
      return body(db);
    } finally {
      db.close();
    }
  }
}

function madeIn({ files }: Message.Job, name: string): string[] {
  return files.find((file) => file.name === name)?.made ?? [];
}

function hostOn(disk: Disk, shown: Message.Shown[]): Host {
  return {
    mostRows: MOST_ROWS,
    readFile: (path) => disk.read(path),
    writeFile: (path, bytes) => disk.write(path, bytes),
    show(output) {
      if (output.kind !== "rows") return void shown.push(output);
      const { kind, columns, rows, count } = output;
      shown.push({ kind, columns, rows, count });
    },
  };
}

// Emscripten fills in the object that it is given.
const emscripten = {} as { FS: FileSystem };
const service = initSqlite(emscripten as object).then(
  (sqlite3) => new SqliteService(sqlite3, emscripten.FS),
);

addEventListener("message", async ({ data }: MessageEvent<Message.Request>) => {
  let reply: Message.Reply;
  try {
    const ready = await service;
    reply = { value: await Reflect.apply(ready[data.method], ready, data.args) };
  } catch (error) {
    reply = { error: plainMessage(error) };
  }
  postMessage(reply);
});
