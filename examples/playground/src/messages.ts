// What passes between the page and the worker.
import type { Output, Rows } from "./shell.ts";

export interface Cell {
  q: number;
  r: number;
}

/** One of the user's files, opened or made by a script. A change makes a new one, with a new id. */
export interface UserFile {
  readonly name: string;
  readonly id: string;
  readonly blob: Blob;
  /** Whether it has changed since it was opened or saved. */
  readonly unsaved: boolean;
  /** Only a database has this: its tables and views. */
  readonly tables?: string[];
  readonly isGeoPackage?: boolean;
  /** What scripts have created in the database, which a later CREATE may replace. */
  readonly made?: string[];
  /** The script that would make the whole database again from an empty one, if there is one. */
  readonly recipe?: string;
}

export interface Job {
  script: string;
  cell?: Cell;
  files: UserFile[];
  /** The name of the file that is `main`. */
  live: string;
}

export type Shown = Exclude<Output, Rows> | Omit<Rows, "asText">;

export interface Written {
  name: string;
  bytes: Uint8Array;
}

export interface Outcome {
  shown: Shown[];
  /** If so, nothing was written or changed. */
  failed: boolean;
  /** Files to show as pictures, or to offer for saving. */
  written: Written[];
  changed: UserFile[];
  /** The tables that a CREATE replaced. */
  replaced: string[];
  usedCell: boolean;
  milliseconds: number;
}

export interface Opening {
  fresh: UserFile[];
  /** Those that were open before. */
  files: UserFile[];
  /** The names that the live database has in use. */
  tables: string[];
}

export interface Opened {
  /** The fresh files that are worth keeping. */
  files: UserFile[];
  /** A first script for them, or "". */
  script: string;
  /** The opened database that it is for. */
  live?: string;
  /** Whether it needs a database of its own. */
  alone: boolean;
  problems: string[];
}

export interface HelpRow {
  name: string;
  arguments: string;
  result: string;
  description: string;
}

export interface Service {
  help(): HelpRow[];
  run(job: Job): Promise<Outcome>;
  open(opening: Opening): Promise<Opened>;
}

export interface Request {
  method: keyof Service;
  args: unknown[];
}

export type Reply = { value: unknown } | { error: string };
