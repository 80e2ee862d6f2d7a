// What passes between the page and the worker.
import type { Output, Rows } from "./shell.ts";

export interface Cell {
  q: number;
  r: number;
}

export interface Job {
  script: string;
  cell?: Cell;
  files: Map<string, Uint8Array>;
  /** Which of the files is the database to start from, if not an empty one. */
  database?: string;
}

export type Shown =
  Exclude<Output, Rows> | Omit<Rows, "asText"> | { kind: "file"; path: string; bytes: Uint8Array };

export interface Outcome {
  shown: Shown[];
  usedCell: boolean;
  milliseconds: number;
}

export interface HelpRow {
  name: string;
  arguments: string;
  result: string;
  description: string;
}

export interface Service {
  help(): HelpRow[];
  run(job: Job): Outcome;
  /** The database as the last run left it. */
  exportDatabase(): Uint8Array;
}

export interface Request {
  method: keyof Service;
  job?: Job;
}

export type Reply = { value: unknown } | { error: string };
