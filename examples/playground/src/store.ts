// What the browser keeps for the next visit: the script, and the files. A browser may refuse either.
import type { Cell, UserFile } from "./messages.ts";

export interface Draft {
  script: string;
  cell?: Cell;
}

const NAME = "hexboard-playground";
/** Long enough for the page that is being reloaded to let go. */
const LOCK_WAIT_MS = 1500;

/** A tab gets its own draft back, and a new tab the latest of any. */
export function loadDraft(): Draft | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME) ?? "");
  } catch {
    return undefined;
  }
}

/** Says whether it was kept. */
export function keepDraft(draft: Draft): boolean {
  try {
    for (const area of [sessionStorage, localStorage]) area.setItem(NAME, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export interface Kept {
  files: UserFile[];
  live: string;
}

const done = <Result>(request: IDBRequest<Result>) =>
  new Promise<Result>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** One tab at a time has the store, so that none writes over another's files. */
export class FileStore {
  #db?: IDBDatabase;
  #kept: Kept = { files: [], live: "" };
  #wanted = this.#kept;
  #writing = false;

  async load(): Promise<Kept> {
    try {
      await new Promise((granted, refused) => {
        const holdForEver = () => new Promise(() => granted(true));
        const signal = AbortSignal.timeout(LOCK_WAIT_MS);
        navigator.locks.request(NAME, { signal }, holdForEver).catch(refused);
      });
      const opening = indexedDB.open(NAME);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("files", { keyPath: "name" });
        opening.result.createObjectStore("page");
      };
      const db = await done(opening);
      const reading = db.transaction(["files", "page"]);
      const [files, live = ""] = await Promise.all([
        done(reading.objectStore("files").getAll()),
        done(reading.objectStore("page").get("live")),
      ]);
      this.#db = db;
      this.#kept = { files, live };
    } catch {
      // Then `has` is false for every file, and the page warns before it is left.
    }
    return this.#kept;
  }

  has(file: UserFile): boolean {
    return this.#kept.files.includes(file);
  }

  /** Of the states that are asked for during a write, only the latest is written. */
  keep(state: Kept): void {
    this.#wanted = state;
    if (!this.#db || this.#writing) return;
    const writing = this.#db.transaction(["files", "page"], "readwrite");
    this.#writing = true;
    const files = writing.objectStore("files");
    for (const old of this.#kept.files) if (!state.files.includes(old)) files.delete(old.name);
    for (const file of state.files) if (!this.has(file)) files.put(file);
    writing.objectStore("page").put(state.live, "live");
    writing.oncomplete = writing.onabort = ({ type }) => {
      if (type === "complete") this.#kept = state;
      this.#writing = false;
      if (this.#wanted !== state) this.keep(this.#wanted);
    };
  }
}
