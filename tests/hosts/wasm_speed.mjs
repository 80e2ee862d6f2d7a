// Usage: wasm_speed.mjs BUILD_FOLDER
// The same queries on the native loadable and the WebAssembly build, in one Node: the median CPU
// time of rounds taken in turn.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";

const ROUNDS = 9;
const BOARD = `
  CREATE TABLE cells(q INT, r INT, cost REAL, height REAL, PRIMARY KEY (q, r)) WITHOUT ROWID;
  INSERT INTO cells SELECT q, r, 1 + round(3 * abs(hex_noise(q, r, 30, 1, 3))), hex_noise(q, r, 60, 2, 4)
  FROM hex_disk(0, 0, 250);
  CREATE TABLE packed AS SELECT hexmap(q, r, cost) AS costs, hexmap(q, r, height) AS heights FROM cells;`;
const QUERIES = {
  "a route, from a table":
    "SELECT max(cost) FROM hex_path(-240, 0, 240, 0, hex_board('costs', 'cells'))",
  "a reach over the whole board, from a packed map":
    "SELECT count(*) FROM packed, hex_reach(0, 0, 9999, hex_board('costs', costs))",
  "a field of view over heights":
    "SELECT count(*) FROM packed, hex_visible(0, 0, 250, hex_board('heights', heights, 'eye', 1))",
  drainage: "SELECT max(flow) FROM packed, hex_flow(heights)",
  "noise for every cell": "SELECT max(hex_noise(q, r, 30, 1, 4)) FROM hex_disk(0, 0, 250)",
  "an SVG of every cell": "SELECT length(hex_svg(hex_svg_cells(q, r, cost))) FROM cells",
};

const build = resolve(process.argv[2]);
const native = new DatabaseSync(":memory:", { allowExtension: true });
native.loadExtension(`${build}/hexboard`);
globalThis.sqlite3ApiConfig = { warn() {} };
const wasm = new (await (await import(`${build}/wasm/sqlite3.mjs`)).default()).oo1.DB();
for (const db of [native, wasm]) db.exec(BOARD);

function timed(work) {
  const before = process.cpuUsage();
  const answer = work();
  const { user, system } = process.cpuUsage(before);
  return { answer, milliseconds: (user + system) / 1000 };
}

const median = (runs) => runs.map((run) => run.milliseconds).sort((a, b) => a - b)[ROUNDS >> 1];

console.log("| Query | Native | WebAssembly | Ratio |\n|---|---|---|---|");
for (const [name, sql] of Object.entries(QUERIES)) {
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(timed(() => Object.values(native.prepare(sql).get())[0]));
    theirs.push(timed(() => wasm.selectValue(sql)));
  }
  assert.equal(theirs[0].answer, ours[0].answer);
  const [a, b] = [median(ours), median(theirs)];
  console.log(`| ${name} | ${a.toFixed(1)} ms | ${b.toFixed(1)} ms | ${(b / a).toFixed(1)}× |`);
}
