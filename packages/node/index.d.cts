/** The extension itself, or the map readers. */
export type Loadable = "hexboard" | "hexboard_import";

/** A `DatabaseSync` of node:sqlite, opened with `allowExtension`, or a better-sqlite3 `Database`. */
export interface Database {
  loadExtension(path: string): unknown;
}

/** Adds hexboard and the map readers to the connection. */
export function load(db: Database): void;

/** The full path of a loadable for this platform; by default, of `hexboard`. */
export function getLoadablePath(name?: Loadable): string;
