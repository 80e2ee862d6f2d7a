// Lets a script be run again: CREATE replaces what an earlier run created. What came in an opened
// file is never replaced, and neither is what this run has created.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { quoted, texts } from "./sql.ts";

export class Remaker {
  readonly replaced: string[] = [];
  readonly #db: Database;
  readonly #madeEarlier: string[];
  /** What the database had as the run began, and has not had replaced. */
  #old: string[];

  constructor(db: Database, madeEarlier: string[]) {
    this.#db = db;
    this.#madeEarlier = madeEarlier;
    this.#old = this.#names();
  }

  /** Given a statement's error, drops what was in its way, if that is allowed. */
  makeRoom(message: string): boolean {
    const [, type, token = ""] =
      /^(table|view|index|trigger) (.+) already exists$/s.exec(message) ?? [];
    const sought = token.replace(/^["'`[](.*).$/s, "$1").toLowerCase();
    const name = this.#old.find((name) => name.toLowerCase() === sought);
    if (!type || !name || !this.#madeEarlier.includes(name)) return false;
    this.#db.exec(`DROP ${type} main.${quoted(name)}`);
    const left = this.#names();
    this.#old = this.#old.filter((name) => left.includes(name));
    this.replaced.push(name);
    return true;
  }

  /** What this run or an earlier one created. */
  get made(): string[] {
    const names = this.#names();
    // What came in a file and is gone may have been renamed, and then any name could be its.
    const isGone = (name: string) => !this.#madeEarlier.includes(name) && !names.includes(name);
    if (this.#old.some(isGone)) return [];
    const isMade = (name: string) => this.#madeEarlier.includes(name) || !this.#old.includes(name);
    return names.filter(isMade);
  }

  /** Whether this run created all that the database holds. */
  get madeAll(): boolean {
    return !this.#old.length;
  }

  #names(): string[] {
    return texts(this.#db, "SELECT name FROM main.sqlite_schema WHERE name NOT GLOB 'sqlite_*'");
  }
}
