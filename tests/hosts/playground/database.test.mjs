// The playground's live database: what is saved is what was seen.
import assert from "node:assert/strict";
import { basename } from "node:path";
import {
  address,
  button,
  choose,
  database,
  errors,
  file,
  idle,
  onPage,
  open,
  paste,
  press,
  run,
  saved,
  screenshot,
  scriptOf,
  shell,
  type,
} from "./page.mjs";

const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n;";
const board = database(
  "board.db",
  `PRAGMA journal_mode = WAL; CREATE VIRTUAL TABLE world USING hextable(cost);
   INSERT INTO world(q, r, cost) SELECT q, r, 2 FROM hex_disk(0, 0, 2);`,
);
const RAISE = "UPDATE world SET cost = cost + 1;";
const TOTAL = "SELECT total(cost) FROM world;";

const state = async (page) => [await page.textContent("#live"), await page.isVisible("#unsaved")];
const savedTotal = async (page, name = "Save database") => shell(await saved(page, name), TOTAL);

onPage("a change is kept through a check, a failure and a stop", async (page) => {
  await open(page, board);
  assert.deepEqual(await run(page, TOTAL), ["38.0"]);
  assert.deepEqual(await state(page), ["board.db", false]);
  await run(page, RAISE, type);
  assert.deepEqual(await run(page, TOTAL, type), ["57.0"]);
  assert.deepEqual(await state(page), ["board.db", true]);
  await screenshot(page, "database");

  await run(page, `${RAISE} SELECT nope;`);
  assert.equal(await page.textContent("#status"), "Failed: nothing changed");
  await run(page, `BEGIN; ${RAISE}`);
  assert.match(await errors(page), /transaction is still open/);
  assert.deepEqual(await run(page, TOTAL), ["57.0"]);
  await paste(page, RAISE + ENDLESS);
  await button(page, "Run").click();
  await press(page, "Stop");
  assert.equal(await page.textContent("#status"), "Stopped: nothing changed");

  assert.equal(await savedTotal(page), "57.0");
  assert.deepEqual(await state(page), ["board.db", false]);
});

onPage("a run and a save wait for the run before", async (page) => {
  await open(page, board);
  await paste(page, `SELECT count(*) FROM generate_series(1, 2e7); ${RAISE}`);
  await button(page, "Run").click();
  await paste(page, RAISE);
  await button(page, "Run").click();
  assert.equal(await savedTotal(page), "76.0");
});

onPage("CREATE replaces what a run made, and nothing else", async (page) => {
  await open(page, board);
  await run(page, `${RAISE} CREATE TABLE "a b" AS SELECT 1; CREATE VIEW v AS SELECT 1;`);
  const again = `CREATE TABLE "A b" AS ${TOTAL} CREATE VIEW v AS SELECT * FROM "a b"; SELECT * FROM v;`;
  assert.deepEqual(await run(page, again), ["57.0"]);
  assert.match(await page.textContent("#status"), /replacing a b, v$/);
  for (const script of [
    "CREATE TABLE world(a);",
    "CREATE TABLE twice(a); CREATE TABLE twice(a);",
    "CREATE TEMP VIEW v AS SELECT 1; CREATE TEMP VIEW v AS SELECT 2;",
  ]) {
    await run(page, script);
    assert.match(await errors(page), /already exists/);
  }
  assert.deepEqual(await run(page, "SELECT * FROM v;"), ["57.0"]);
  await run(page, "ALTER TABLE world RENAME TO land;");
  await run(page, "CREATE TABLE land(a);");
  assert.match(await errors(page), /already exists/);
});

onPage(
  "unsaved changes outlast an example, a reload and a file of the same name",
  async (page, dialogs) => {
    await open(page, board);
    await run(page, RAISE);
    await choose(page, "examples/playground/queries/sight.sql");
    assert.equal(await page.textContent("#tables"), "lookout, rocks, seen");
    await press(page, "Use board.db");
    await run(page, RAISE, type);
    await page.waitForFunction(() =>
      dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
    await page.reload();
    await idle(page);
    assert.deepEqual(await state(page), ["board.db", true]);
    assert.deepEqual(await run(page, TOTAL), ["76.0"], "the reload did not run the UPDATE again");

    await open(page, board);
    assert.deepEqual(await state(page), ["board_2.db", false]);
    await press(page, "Close board.db");
    assert.deepEqual(dialogs.splice(0), ["confirm"]);
    assert.equal(await savedTotal(page, "Save board.db"), "76.0");
  },
);

onPage("a second tab, which cannot keep its files, warns before it loses them", async (page) => {
  const other = await page.context().newPage();
  await other.goto(address);
  await open(other, board);
  const mayLeave = () =>
    other.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await mayLeave(), true);
  await run(other, RAISE);
  assert.equal(await mayLeave(), false);
});

onPage("a change to an attached file is kept, and saved in that file", async (page) => {
  await open(page, board);
  await press(page, "New");
  await run(page, `ATTACH 'board.db' AS b; ${RAISE}`);
  assert.deepEqual(await run(page, `ATTACH 'board.db' AS b; ${TOTAL}`), ["57.0"]);
  assert.match(await page.textContent("#files"), /board\.dbunsaved/);
  assert.equal(await button(page, "Save database").isDisabled(), true, "the live one is empty");
  assert.equal(await savedTotal(page, "Save board.db"), "57.0");
});

onPage("a GeoPackage is edited and saved, with its spatial index", async (page) => {
  await open(
    page,
    database(
      "my #1.gpkg",
      `CREATE TABLE gpkg_contents(table_name, data_type, srs_id);
       CREATE TABLE gpkg_geometry_columns AS SELECT 'a b' AS table_name, 'geom' AS column_name;
       CREATE TABLE "a b" AS SELECT 1 AS n, gpkg_geometry('POLYGON((0 0, 9 0, 0 9, 0 0))', 0) AS geom;
       CREATE VIRTUAL TABLE rtree_a USING rtree(id, minx, maxx, miny, maxy);
       CREATE TRIGGER moved AFTER UPDATE ON "a b" WHEN NOT ST_IsEmpty(new.geom) BEGIN
         REPLACE INTO rtree_a VALUES (1, ST_MinX(new.geom), ST_MaxX(new.geom), ST_MinY(new.geom), ST_MaxY(new.geom));
       END;`,
    ),
  );
  assert.equal(await page.locator(".board").count(), 1);
  await run(page, `UPDATE "a b" SET n = 2, geom = gpkg_geometry('LINESTRING(1 2, 3 4)', 0);`);
  const path = await saved(page, "Save GeoPackage");
  assert.equal(basename(path), "my #1.gpkg");
  assert.equal(shell(path, `SELECT n, i.* FROM "a b", rtree_a i`), "2|1|1.0|3.0|2.0|4.0");
  const bare = "x'47500001000000000101000000000000000000F03F0000000000000040'";
  assert.deepEqual(await run(page, `SELECT ST_MaxX(${bare}), ST_MinY(${bare});`), ["1", "2"]);
});

onPage("what an edited example made is kept, and can be queried", async (page) => {
  await run(page, `${await scriptOf(page)}CREATE TABLE mine AS SELECT 42;`);
  await press(page, "New");
  const setUp = "-- one\n-- two\nCREATE TABLE t AS SELECT 7;\n";
  await run(page, `${setUp}.read examples/minefield.sql`);
  assert.equal(await errors(page), "");
  assert.deepEqual(await run(page, `${setUp}SELECT min(1) FROM minefield_games;`), ["1"]);
  await press(page, "Use reach.db");
  assert.deepEqual(await run(page, "SELECT * FROM mine;"), ["42"]);
});

onPage("a link or a SQL file changes no open file until it is run", async (page) => {
  await open(page, board);
  await open(page, file("raise.sql", RAISE));
  await page.goto(`${address}#sql=${encodeURIComponent(`ATTACH 'board.db' AS b; ${RAISE}`)}`);
  await page.getByText("link.db").waitFor();
  await idle(page);
  assert.equal(await savedTotal(page, "Save board.db"), "38.0");
  await press(page, "Run");
  assert.equal(await savedTotal(page, "Save board.db"), "57.0");
});
