// Opening files in the playground.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  database,
  errors,
  file,
  idle,
  keys,
  onPage,
  open,
  press,
  run,
  sample,
  saved,
  screenshot,
  scriptOf,
  shell,
  texts,
  type,
} from "./page.mjs";

const tileset = (name, cost) =>
  file(
    `${name}.tsx`,
    `<tileset name="${name}" tilewidth="28" tileheight="32" tilecount="1"><tile id="0" type="${name}">
     <properties><property name="cost" type="int" value="${cost}"/></properties></tile></tileset>`,
  );
const map = file(
  "two.tmx",
  `<map orientation="hexagonal" width="2" height="1" tilewidth="28" tileheight="32" hexsidelength="16"
        staggeraxis="y" staggerindex="odd">
   <tileset firstgid="1" source="art/bog.tsx"/><tileset firstgid="2" source="art/scree.tsx"/>
   <layer id="1" name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>`,
);
const drawing = async (page) => decodeURIComponent(await page.getAttribute(".board", "src"));

onPage("a CSV file and a map get new tables in a saved database", async (page) => {
  const files = [file("towns.csv", "name,size\nAsh,3\nElm,4\n"), sample("valley.tmx")];
  await open(page, ...files);
  assert.equal(await errors(page), "");
  await press(page, "Run");
  await open(page, file("kept.db", readFileSync(await saved(page, "Save database"))));
  for (const each of files) {
    await open(page, each);
    assert.equal(await errors(page), "");
  }
  const counts = ["towns", "towns_2", "valley", "valley_2"].map(
    (name) => `(SELECT count(*) FROM ${name})`,
  );
  assert.deepEqual(await run(page, `SELECT ${counts};`), ["2", "2", "176", "176"]);
  assert.equal(await page.textContent("#live"), "kept.db");
  await run(page, ".import towns.csv towns");
  assert.match(await errors(page), /already exists/);
});

onPage("all the files that are opened together are used", async (page) => {
  const databases = ["one", "other"].map((name) =>
    database(`${name}.db`, `CREATE TABLE in_${name}(a)`),
  );
  await open(
    page,
    tileset("bog", 4),
    map,
    file("select.csv", "a,b\n5,6\n"),
    tileset("scree", 7),
    ...databases,
  );
  assert.equal(await errors(page), "");
  assert.ok((await texts(page, "td")).includes("in_other"));
  await screenshot(page, "several_files");
  const all =
    "SELECT terrain, cost FROM two; SELECT * FROM my_select; SELECT count(*) FROM in_one;";
  assert.deepEqual(await run(page, all), ["bog", "4", "scree", "7", "5", "6", "0"]);
});

onPage("a map names the tileset that it lacks, and takes it later", async (page) => {
  await open(page, map, tileset("bog", 4));
  assert.match(await errors(page), /without its tiles' names and costs.*scree\.tsx/);
  await open(page, tileset("scree", 7));
  assert.equal(await errors(page), "");
  assert.match(await drawing(page), />bog<.*>scree</s);
});

onPage("a wrong or empty file gets a message, and the script stays", async (page) => {
  await type(page, "SELECT 1;");
  const cut = database("cut.db", "CREATE TABLE t AS SELECT zeroblob(50000)").buffer.subarray(
    0,
    5000,
  );
  for (const [name, contents, message] of [
    ["a.xlsx", "PK\x03\x04", /a\.xlsx .* Save it as CSV/],
    ["a.png", "\x89PNG", /a\.png is not a kind of file/],
    ["a.db", "words", /a\.db was not opened: it is not a SQLite database/],
    ["cut.db", cut, /malformed/],
    ["a.tmx", "", /^a\.tmx was not opened: it is empty$/],
    ["a.tmx", "words", /a\.tmx was not opened: tiled_map/],
    ["a.tif", "words", /a\.tif was not opened: tiff_info/],
    ["a.map", "words", /a\.map was not opened/],
    ["a.json", "{", /a\.json was not opened: .*JSON/],
    ["a.csv", "a,A\n1,2\n", /line 1: only one column/],
    ["a.csv", "a,b\n1,2\n1,2,3\n", /line 3: there are 3 fields/],
    ["a.csv", Buffer.from("a\né\n", "latin1"), /not UTF-8/],
  ]) {
    await open(page, file(name, contents));
    assert.match(await errors(page), message);
    assert.doesNotMatch(await page.textContent("#status"), /Ran/);
    assert.equal(await scriptOf(page), "SELECT 1;");
  }
  await screenshot(page, "wrong_file");
});

onPage("a CSV file is read by the examples' rules, and its codes stay text", async (page) => {
  const text =
    '\ufeffSurvey of 2020\r\n\r\nsize; zip;"a.""b";id\r\n1,5;007;"é; ""x""";1E2\r\n;;;\r\n NA;12;;X\r\n';
  await open(page, file("a.csv", text));
  assert.deepEqual(await texts(page, "th"), ["size", "zip", 'a."b', "id"]);
  assert.deepEqual(await texts(page, "td"), [
    "1.5",
    "007",
    'é; "x"',
    "1E2",
    "NULL",
    "12",
    "NULL",
    "X",
  ]);
  assert.deepEqual(await texts(page, ".number"), ["1.5"]);
  await press(page, "New");
  await open(page, sample("valley.csv"));
  await run(page, (await scriptOf(page)).replace("-- .read", ".read"));
  assert.equal(await errors(page), "");
  await press(page, "Run");
  assert.equal(await errors(page), "");
});

onPage("a map shows its own terrain, and is saved as it was edited", async (page) => {
  await open(page, file("my valley's.tmx", sample("valley.tmx").buffer));
  assert.match(await drawing(page), />forest<.*>water</s);
  await screenshot(page, "opened_map");
  await page.locator(".cm-content").press("Control+f");
  await keys(page, "-- UPDATE\n");
  await page.keyboard.press("Escape");
  await keys(page, "UPDATE");
  await press(page, "Run");
  await open(page, file("edited.tmx", readFileSync(await saved(page, "Save my valley's.tmx"))));
  const counts = "SELECT min(gid), max(gid) FROM edited_layers GROUP BY q >= 3;";
  assert.deepEqual(await run(page, counts), ["1", "1", "1", "7"]);

  await open(page, file("w.map", "Xu, Xu, Xu, Xu\nXu, 1 Kh, Gg^Fp, Xu\nXu, Xu, Xu, Xu\n"));
  assert.match(await drawing(page), />castle<.*>forest</s);
  await open(
    page,
    file("h.json", '{"layout": "odd-q", "hexes": {"A": {"n": "Ash", "q": 0, "r": 0}}}'),
  );
  assert.match(await drawing(page), />Ash</);
  assert.doesNotMatch(await drawing(page), /West|East/);
});

onPage("a file that is dropped on the editor opens", async (page) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["a,b\n1,2\n"], "dropped.csv"));
    return transfer;
  });
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await idle(page);
  assert.deepEqual(await texts(page, "td"), ["1", "2"]);
  assert.doesNotMatch(await scriptOf(page), /a,b/);
});

onPage("GeoJSON opens under either name, in cells that suit its units", async (page) => {
  const pictures = [];
  for (const [name, side] of [
    ["a.geojson", 100 / 16],
    ["a.json", 1e8 / 16],
  ]) {
    const ring = `[[0,0], [${side},0], [0,${side}], [0,0]]`;
    await open(page, file(name, `\ufeff{"type": "Polygon", "coordinates": [${ring}]}`));
    assert.equal(await errors(page), "");
    pictures.push(await page.locator(".board").evaluate((image) => image.naturalWidth));
  }
  assert.ok(Math.abs(pictures[0] / pictures[1] - 1) < 0.05, `${pictures}`);
});

onPage("a raster opens, and its cells are saved as a GeoPackage", async (page) => {
  const header = "ncols 5\nnrows 4\nxllcorner 10\nyllcorner 50\ncellsize 0.001\n";
  for (const raster of [file("a.asc", header + "1 2 3 4 5\n".repeat(4)), sample("island.tif")]) {
    await open(page, raster);
    assert.equal(await errors(page), "");
    assert.ok(await page.locator(".board").count());
  }
  await screenshot(page, "opened_raster");
  await press(page, "Run");
  assert.equal(await errors(page), "");
  const path = await saved(page, "Save GeoPackage");
  assert.match(path, /island\.gpkg$/);
  assert.equal(shell(path, "SELECT DISTINCT srs_id FROM gpkg_geometry_columns"), "32629");
});

onPage("a map is saved with the edits of other runs, in an empty layer too", async (page) => {
  const empty =
    '<layer id="2" name="Top" width="2" height="1"><data encoding="csv">0,0</data></layer>';
  const layered = file(map.name, map.buffer.toString().replace("</map>", `${empty}</map>`));
  await open(page, layered, tileset("bog", 4), tileset("scree", 7));
  await run(page, "UPDATE two_layers SET layer = 'Top' WHERE gid = 2;");
  await page.selectOption("#examples", { index: 2 });
  await press(page, "Run");
  const text = readFileSync(await saved(page, "Save two.tmx"), "utf8");
  assert.match(text, /"Ground".*>\s*1,0\s*<.*"Top".*>\s*0,2\s*</s);
});
