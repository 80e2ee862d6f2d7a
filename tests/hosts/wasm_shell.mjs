// Usage: wasm_shell.mjs SQLITE3_MJS [DATABASE] < script
// The playground's shell on the WebAssembly build, printing as `sqlite3 -list` does.
import { existsSync, globSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { Disk } from "../../examples/playground/src/disk.ts";
import { Shell } from "../../examples/playground/src/shell.ts";

const [module, database] = process.argv.slice(2);
globalThis.sqlite3ApiConfig = { warn() {} };
const emscripten = {};
const sqlite3 = await (await import(module)).default(emscripten);
const data = globSync("examples/data/*.*").map((path) => [
  path,
  new Uint8Array(readFileSync(path)),
]);
new Disk(emscripten.FS, data);
const db = new sqlite3.oo1.DB(database);

function printed(output) {
  if (output.kind === "rows") return output.asText();
  return output.kind === "text" ? `${output.text}\n` : `error: ${output.message}\n`;
}

new Shell(sqlite3, db, {
  mostRows: Infinity,
  readFile: (path) => (existsSync(path) ? new Uint8Array(readFileSync(path)) : undefined),
  writeFile: writeFileSync,
  show: (output) => writeSync(1, printed(output)),
}).run(readFileSync(0, "utf8"));

if (database) writeFileSync(database, sqlite3.capi.sqlite3_js_db_export(db));
