// The user's files, and which of them is the live database: the one that scripts run on.
import { isUnedited } from "./examples.ts";
import type { UserFile } from "./messages.ts";
import { freeName, newId } from "./names.ts";
import { FileStore } from "./store.ts";

export class Workspace {
  onchange = (): void => {};
  readonly #store = new FileStore();
  readonly #files = new Map<string, UserFile>();
  #live = "";

  async load(): Promise<void> {
    const { files, live } = await this.#store.load();
    this.#live = live;
    this.put(files);
  }

  get files(): UserFile[] {
    return [...this.#files.values()];
  }

  get live(): UserFile {
    return this.#files.get(this.#live) ?? emptyDatabase(this.#live);
  }

  /** The changes that would be lost if the page were left now. */
  get atRisk(): UserFile[] {
    return this.files.filter((file) => file.unsaved && !this.#store.has(file));
  }

  get(name: string): UserFile | undefined {
    return this.#files.get(name);
  }

  /** Adds the files, in the place of any of the same names. */
  put(files: UserFile[]): void {
    for (const file of files) this.#files.set(file.name, file);
    if (!this.#files.get(this.#live)?.tables) {
      this.#live = freeName("untitled.db", (name) => this.#files.has(name));
      this.#files.set(this.#live, emptyDatabase(this.#live));
    }
    this.#store.keep({ files: this.files, live: this.#live });
    this.onchange();
  }

  close(name: string): void {
    this.#files.delete(name);
    this.put([]);
  }

  /** The database that was live stays among the files, unless it is blank or only an example's. */
  use(name: string): void {
    if (name !== this.#live) this.#leave();
    this.#live = name;
    this.put([]);
  }

  /** As `use`, with a new database. */
  create(name: string): void {
    this.#leave();
    this.#live = freeName(name, (free) => this.#files.has(free));
    this.put([emptyDatabase(this.#live)]);
  }

  #leave(): void {
    if (!this.live.blob.size || isUnedited(this.live.recipe)) this.#files.delete(this.#live);
  }
}

export function emptyDatabase(name: string): UserFile {
  return { name, id: newId(), blob: new Blob(), unsaved: false, tables: [] };
}
