// The files that a script sees. They are where SQLite looks for files, so it can attach them.

/** The part of Emscripten's file system that is used here. It lives in memory. */
export interface FileSystem {
  filesystems: { MEMFS: unknown };
  analyzePath(path: string): { exists: boolean };
  mkdirTree(path: string): void;
  mount(type: unknown, options: object, path: string): void;
  unmount(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number; mtime: Date };
  isDir(mode: number): boolean;
  utime(path: string, accessed: number, modified: number): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
}

const FOLDER = "/files";
const HEADER = "SQLite format 3\0";

/** Where the examples write. What is there lasts for one run. */
export const OUTPUT_FOLDER = "build/";

export const isDatabase = (bytes: Uint8Array): boolean =>
  new TextDecoder().decode(bytes.subarray(0, HEADER.length)) === HEADER;

export class Disk {
  readonly #fs: FileSystem;

  /** Makes the current folder a new one, with these files. A write to one may alter its bytes. */
  constructor(fs: FileSystem, files: Iterable<[string, Uint8Array]>) {
    this.#fs = fs;
    fs.chdir("/");
    if (fs.analyzePath(FOLDER).exists) fs.unmount(FOLDER);
    fs.mkdirTree(FOLDER);
    fs.mount(fs.filesystems.MEMFS, {}, FOLDER);
    fs.chdir(FOLDER);
    fs.mkdirTree(`${FOLDER}/${OUTPUT_FOLDER}`);
    for (const [path, bytes] of files) {
      // These two bytes of the header may select WAL mode, which needs shared memory.
      if (isDatabase(bytes)) bytes.fill(1, 18, 20);
      this.#makeFolderOf(path);
      fs.writeFile(path, bytes, { canOwn: true });
      fs.utime(path, 0, 0);
    }
  }

  read(path: string): Uint8Array | undefined {
    const isFile = path && this.#fs.analyzePath(path).exists && !this.#isFolder(path);
    return isFile ? this.#fs.readFile(path) : undefined;
  }

  write(path: string, bytes: Uint8Array): void {
    if (/^\/|(^|\/)\.\.\//.test(path)) throw new Error(`${path} is outside the current folder`);
    this.#makeFolderOf(path);
    this.#fs.writeFile(path, bytes);
  }

  /** The paths that have been written to, by SQLite or by `write`, since the folder was made. */
  *changed(folder = ""): Generator<string> {
    for (const name of this.#fs.readdir(folder || ".")) {
      const path = folder + name;
      if (name === "." || name === "..") continue;
      if (this.#isFolder(path)) yield* this.changed(`${path}/`);
      else if (this.#fs.stat(path).mtime.getTime()) yield path;
    }
  }

  #isFolder(path: string): boolean {
    return this.#fs.isDir(this.#fs.stat(path).mode);
  }

  #makeFolderOf(path: string): void {
    this.#fs.mkdirTree(`${FOLDER}/${path}`.replace(/\/[^/]*$/, ""));
  }
}
