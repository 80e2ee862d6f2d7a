// Puts database files where SQLite itself looks for files, so that a script can ATTACH them.

/** The part of Emscripten's file system that is used here. It lives in memory. */
export interface FileSystem {
  filesystems: { MEMFS: unknown };
  analyzePath(path: string): { exists: boolean };
  mkdirTree(path: string): void;
  mount(type: unknown, options: object, path: string): void;
  unmount(path: string): void;
  chdir(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

const FOLDER = "/files";
const HEADER = "SQLite format 3\0";

export const isDatabase = (bytes: Uint8Array): boolean =>
  new TextDecoder().decode(bytes.subarray(0, HEADER.length)) === HEADER;

/** Makes the current folder a new one, with only the databases among the files. It keeps their bytes. */
export function layOutDatabases(disk: FileSystem, files: Map<string, Uint8Array>): void {
  disk.chdir("/");
  if (disk.analyzePath(FOLDER).exists) disk.unmount(FOLDER);
  disk.mkdirTree(FOLDER);
  disk.mount(disk.filesystems.MEMFS, {}, FOLDER);
  disk.chdir(FOLDER);
  for (const [path, bytes] of files) {
    if (!isDatabase(bytes)) continue;
    // These two bytes of the header may select WAL mode, which needs shared memory.
    bytes.fill(1, 18, 20);
    disk.mkdirTree(`${FOLDER}/${path}`.replace(/\/[^/]*$/, ""));
    disk.writeFile(path, bytes, { canOwn: true });
  }
}
