// The playground in Chromium, used as a person would. Screenshots are left in build/screenshots.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { tidiedRows } from "../../examples/playground/src/csv.ts";
import { pieces } from "../../examples/playground/src/script.ts";

const build = process.env.HEXBOARD_BUILD ?? "build";
const scratch = mkdtempSync(join(tmpdir(), "playground-"));
const server = spawn("node", ["examples/playground/serve.ts", `${build}/playground`, "0"]);
const address = /http\S+/.exec(await once(server.stdout, "data"))[0];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.kill();
  rmSync(scratch, { recursive: true });
});

const DESKTOP = { viewport: { width: 1360, height: 820 } };
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n;";

/** A test on a fresh page, which must raise no error or dialog, and ask no other site for anything. */
function onPage(name, body, device = DESKTOP) {
  test(name, async () => {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(120_000);
    const surprises = [];
    context.on("weberror", (error) => surprises.push(error.error().message));
    context.on("dialog", (dialog) => (surprises.push(dialog.message()), dialog.dismiss()));
    context.on("request", (request) => {
      if (![address, "data:", "blob:"].some((start) => request.url().startsWith(start))) {
        surprises.push(request.url());
      }
    });
    try {
      const page = await context.newPage();
      await page.goto(address);
      await idle(page);
      await body(page);
      assert.deepEqual(surprises, []);
    } finally {
      await context.close();
    }
  });
}

const idle = (page) => page.waitForSelector('#results[aria-busy="false"]', { state: "attached" });
const texts = (page, selector) => page.locator(`#results ${selector}`).allTextContents();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const chosenCell = async (page) => `${await page.inputValue("#q")},${await page.inputValue("#r")}`;
const screenshot = (page, name) => page.screenshot({ path: `${build}/screenshots/${name}.png` });
const shell = (...args) =>
  execFileSync("sqlite3", ["-batch", "-list", "-cmd", `.load ${build}/hexboard`, ...args], {
    encoding: "utf8",
  });

async function write(page, sql) {
  await page.getByRole("textbox", { name: "SQL" }).focus();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(sql);
}

async function run(page, sql) {
  await write(page, sql);
  await page.keyboard.press("Control+Enter");
  await idle(page);
}

async function open(page, ...files) {
  await page.evaluate(() => document.getElementById("results").removeAttribute("aria-busy"));
  await page.setInputFiles("#chooser", files);
  await idle(page);
}

const file = (name, contents) => ({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return download.path();
}

/** Where on the screen the pixels of pure red are centred, in the first picture. */
function redSpot(page) {
  return page
    .locator("img")
    .first()
    .evaluate((image) => {
      image.scrollIntoView({ block: "center" });
      const { left, top, width, height } = image.getBoundingClientRect();
      const canvas = new OffscreenCanvas(Math.round(width), Math.round(height));
      const pen = canvas.getContext("2d");
      pen.drawImage(image, 0, 0, canvas.width, canvas.height);
      const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
      let [x, y, count] = [0, 0, 0];
      for (let i = 0; i < data.length / 4; i++) {
        if (data[4 * i] < 250 || data[4 * i + 1] > 5) continue;
        [x, y, count] = [x + (i % canvas.width), y + Math.floor(i / canvas.width), count + 1];
      }
      return [left + x / count + 0.5, top + y / count + 0.5];
    });
}

const redCell = (options, radius = 5) => `
  SELECT hex_svg(hex_svg_cells(q, r, iif(q = 103 AND r = -42, '#ff0000', 'land')), '${options}')
  FROM hex_disk(100, -40, ${radius});
  SELECT :q, :r;`;

onPage("every example is in the menu, and runs", async (page) => {
  const paths = await page
    .locator("option:enabled")
    .evaluateAll((options) => options.map((option) => option.value));
  for (const path of globSync("examples/*.sql")) assert.ok(paths.includes(path), path);
  for (const path of paths) {
    await page.selectOption("#examples", path);
    await idle(page);
    assert.deepEqual(await texts(page, ".error"), [], path);
    assert.ok(await page.locator("#results :is(table, img, pre)").count(), path);
    await screenshot(page, basename(path, ".sql"));
  }
});

onPage("values are shown as what they are", async (page) => {
  await run(page, "SELECT 1 AS a, 1.0 AS b, NULL AS c, x'00ff' AS d, 9007199254740993 AS e, ';'");
  assert.deepEqual(await texts(page, "td"), [
    "1",
    "1.0",
    "NULL",
    "x'00ff'",
    "9007199254740993",
    ";",
  ]);
  await run(page, "SELECT 1 WHERE 0; SELECT * FROM hex_disk(0, 0, 20); SELECT 1 WHERE 0;");
  assert.deepEqual(await texts(page, "p"), ["The first 500 of 1,261 rows", "0 rows"]);
  await run(page, "SELECT hex_draw(q, r, char(27) || '[31m#') FROM hex_disk(0, 0, 1);");
  assert.deepEqual(await texts(page, "pre"), [" # #\n# # #\n # #"]);
  assert.equal(
    await page.locator("pre span").last().getAttribute("style"),
    "color: rgb(187, 0, 0);",
  );
});

onPage("an error names its line, and ends the script", async (page) => {
  await run(page, "SELECT 1, 2; -- a comment;\n\nSELECT hex_ring(0, 0, -1);\nSELECT 3, 4;");
  assert.deepEqual(await texts(page, "td"), ["1", "2"]);
  assert.deepEqual(await texts(page, ".error"), [
    "Line 3: hex_ring: radius must be 0 or more, got -1",
  ]);
  for (const [script, message] of [
    [".shell ls", /\.shell is not available/],
    [".read absent.sql", /no file named absent\.sql/],
    ["SELECT 'open", /unrecognized token/],
    ["SELECT writefile('a', '.read a');\n.read a", /nested/],
    ["SELECT count(*) FROM hex_reach(0, 0, 9e999);", /limit/],
  ]) {
    await run(page, script);
    assert.match((await texts(page, ".error")).join(), message);
  }
});

onPage("users' text stays text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(2)"><script>alert(3)</script></svg>';
  await run(
    page,
    `.print "${markup}"\nSELECT '${markup}' AS "${markup}", '${svg}'; SELECT * FROM "${markup}";`,
  );
  assert.equal((await page.textContent("#results")).split(markup).length - 1, 4);
  assert.equal(await page.locator("#results img").count(), 1);
  assert.equal(await page.locator("#results :is(svg, script)").count(), 0);
  await open(page, file(`${markup}'".csv`, "a\n1\n"));
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(await texts(page, ".lone"), ["1"]);
});

onPage("a click gives :q and :r the cell under it", async (page) => {
  for (const script of [
    redCell('{"title": "A title"}'),
    redCell('{"orientation": "flat", "y_up": true, "size": 200}'),
    redCell("{}", 45),
  ]) {
    await page.fill("#q", "");
    await run(page, script);
    assert.deepEqual(await texts(page, "td"), ["NULL", "NULL"]);
    await page.mouse.click(...(await redSpot(page)));
    await idle(page);
    assert.deepEqual(await texts(page, "td"), ["103", "-42"]);
  }
});

onPage("it can follow the pointer, or the arrow keys", async (page) => {
  await run(page, redCell("{}"));
  await page.getByLabel("Follow the pointer").check();
  await page.mouse.move(...(await redSpot(page)), { steps: 20 });
  await idle(page);
  assert.deepEqual(await texts(page, "td"), ["103", "-42"]);

  await page.getByLabel("Follow the pointer").uncheck();
  await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowDown"]) {
    await page.keyboard.press(key);
    await idle(page);
  }
  assert.deepEqual(await texts(page, "td"), ["102", "-40"]);
});

onPage("an endless query can be stopped, and loses nothing", async (page) => {
  await open(page, file("kept.txt", "four"));
  await write(page, ENDLESS);
  await press(page, "Run");
  await press(page, "Stop");
  await idle(page);
  assert.equal(await page.textContent("#status"), "Stopped");
  await press(page, "Run");
  await run(page, "SELECT length(readfile('kept.txt')), 0;");
  assert.deepEqual(await texts(page, "td"), ["4", "0"]);
});

onPage("the editor completes and explains hexboard's functions", async (page) => {
  await write(page, "SELECT * FROM ");
  await page.keyboard.type("wesnoth_c");
  await page.getByRole("option", { name: "wesnoth_cells" }).click();
  await page.keyboard.type("(1");
  assert.equal(await page.textContent(".cm-content"), "SELECT * FROM wesnoth_cells(1)");
  assert.match(await page.textContent("#help"), /^wesnoth_cells\(.*→ rows/);

  await page.getByText("All functions").click();
  await page.getByLabel("Search the functions").fill("hex_versio");
  assert.deepEqual(await page.locator("#functions b").allTextContents(), ["hex_version"]);

  await page.getByRole("textbox", { name: "SQL" }).focus();
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".cm-content:focus").count(), 0, "Tab leaves the editor");
});

onPage("a map opens as a picture, which can be saved", async (page) => {
  await open(page, file("my valley's.tmx", readFileSync("examples/data/valley.tmx")));
  assert.deepEqual(await texts(page, ".error"), []);
  assert.match(
    readFileSync(await saved(page, "Save map_file.svg"), "utf8"),
    /^<svg .*<\/svg>\s*$/s,
  );
  await press(page, "Close my valley's.tmx");
  await press(page, "Run");
  await idle(page);
  assert.match((await texts(page, ".error")).join(), /:map can be read/);
});

onPage("a GeoPackage and GeoJSON open as pictures", async (page) => {
  for (const chosen of [
    file("my #1.gpkg", readFileSync("examples/data/districts.gpkg")),
    file("a.geojson", '{"type": "Polygon", "coordinates": [[[0,0], [9,0], [0,9], [0,0]]]}'),
  ]) {
    await open(page, chosen);
    assert.deepEqual(await texts(page, ".error"), []);
    assert.equal(await page.locator("img.board").count(), 1);
  }
});

onPage("the cells suit the units of a raster or of GeoJSON", async (page) => {
  for (const pixel of [0.001, 5000]) {
    const header = `ncols 5\nnrows 4\nxllcorner 10\nyllcorner 50\ncellsize ${pixel}\n`;
    await open(page, file("a.asc", header + "1 2 3 4 5\n".repeat(4)));
    assert.deepEqual(await texts(page, ".error"), []);
    assert.equal(await page.locator("img.board").count(), 4);
    await run(
      page,
      ".parameter set :grid 'a.asc'\n.read examples/raster.sql\nSELECT count(*) BETWEEN 15 AND 25 FROM terrain;",
    );
    assert.equal((await texts(page, "td")).at(-1), "1");
  }
  const pictures = [];
  for (const side of [100 / 1024, 100 * 1024]) {
    const ring = `[[0,0], [${side},0], [0,${side}], [0,0]]`;
    await open(page, file("a.geojson", `\ufeff{"type": "Polygon", "coordinates": [${ring}]}`));
    pictures.push(await page.getAttribute("img.board", "src"));
  }
  assert.ok(pictures[0] === pictures[1], "the same shape gives the same picture at any scale");
});

onPage("a CSV file opens as spreadsheets save it", async (page) => {
  await open(page, file("a.csv", '\ufeffcol; row;name;\r\n1;2;"é; ""x""";\n;;;\r\n 3;4\r\n\r\n'));
  assert.deepEqual(await texts(page, "th"), ["col", "row", "name"]);
  assert.deepEqual(await texts(page, "td"), ["1", "2", 'é; "x"', "3", "4", "NULL"]);
  for (const [contents, message] of [
    ["", /empty/],
    ["a,A\n1,2\n", /first row must name each column once/],
    ["a,b\n1,2\n1,2,3\n", /row 3 .* 3 fields/],
    ['a,b\n1,"2\n', /row 2 .*unterminated/],
    [Buffer.from("a\né\n", "latin1"), /not UTF-8/],
  ]) {
    await open(page, file("a.csv", contents));
    assert.match((await texts(page, ".error")).join(), message);
  }
});

test("a CSV file's separator and quotes are found as people write them", () => {
  const read = (text) => tidiedRows(text).map(([line, row]) => `${line}:${row.join("/")}`);
  assert.deepEqual(read('a, b\n1, "x, ""y"", z" \n "2",""\n'), ["1:a/b", '2:1/x, "y", z', "3:2/"]);
  assert.deepEqual(read('a,b\n"x, ""y""",5"\n'), ["1:a/b", '2:x, "y"/5"']);
  assert.deepEqual(read('a,b\n1, "Red" team\n2,\t"x,y" '), ["1:a/b", '2:1/"Red" team', "3:2/x,y"]);
  assert.deepEqual(read('a\tb\tc\n1\t\t "x"\n'), ["1:a/b/c", "2:1//x"]);
  assert.deepEqual(read("a;b\n1\n2,5\n3\n"), ["1:a/b", "2:1", "3:2,5", "4:3"]);
  assert.deepEqual(read("sep=;\r\na,x;b\r\n1,5;2\r\n"), ["2:a,x/b", "3:1,5/2"]);
  assert.deepEqual(read("name\na;b\nc\n"), ["1:name", "2:a;b", "3:c"]);
});

onPage("a database goes from the shell to the page and back", async (page) => {
  const path = join(scratch, "board.db");
  shell(
    path,
    `PRAGMA journal_mode = WAL; CREATE VIRTUAL TABLE world USING hextable(cost);
     INSERT INTO world(q, r, cost) SELECT q, r, 2 FROM hex_disk(0, 0, 2);`,
  );
  await open(page, path);
  assert.ok((await texts(page, "td")).includes("world"));
  await run(page, "UPDATE world SET cost = cost + 1;");
  await run(page, "UPDATE world SET cost = cost + 1;");
  assert.equal(shell(await saved(page, "Save database"), "SELECT sum(cost) FROM world"), "57.0\n");

  await open(page, file("cut.db", readFileSync(path).subarray(0, 5000)));
  assert.match((await texts(page, ".error")).join(), /malformed/);
});

onPage(".once writes in the mode that is set, or refuses", async (page) => {
  await run(page, `.mode csv\n.headers on\n.once a.csv\nSELECT 1.0 AS a, 'x,"y"' AS b, NULL AS c;`);
  assert.equal(
    readFileSync(await saved(page, "Save a.csv"), "utf8"),
    'a,b,c\r\n1.0,"x,""y""",\r\n',
  );
  await run(page, ".mode json\n.once a.json\nSELECT 1;");
  assert.match((await texts(page, ".error")).join(), /list or csv here, got json/);
});

onPage("a parameter keeps its type", async (page) => {
  const values = { a: "5.0", b: "5", c: "1e300", d: "odd-r", e: "9007199254740993" };
  const settings = Object.entries(values).map(
    ([name, text]) => `.parameter set :${name} ${text}\n`,
  );
  await run(page, `${settings.join("")}SELECT :a / 2, :b / 2, :c, :d, :e;`);
  assert.deepEqual(await texts(page, "td"), ["2.5", "2", "1.0e+300", "odd-r", "9007199254740993"]);
});

onPage("part of an SVG stays text", async (page) => {
  const parts = ['<svg xmlns="http://www.w3.org/2000/svg"><g', '<svg width="1"></svg>'];
  await run(page, `SELECT '${parts[0]}', '${parts[1]}';`);
  assert.deepEqual(await texts(page, "td"), parts);
});

test("a statement is read once, however many semicolons it quotes", () => {
  const first = "SELECT ';'';' AS \"a;\", 1 AS [b;'], 2 AS `c;` /* ; ' */ -- ; '\n;";
  let calls = 0;
  const found = [...pieces(`${first} SELECT 2;\n`, () => ++calls > 0)].map((piece) => piece.text);
  assert.deepEqual([found, calls], [[first, "SELECT 2;"], 2]);
});

onPage("a link holds the query and the cell", async (page) => {
  await page.fill("#q", "-3");
  await page.fill("#r", "7");
  await write(page, "SELECT '& # + % é', :q, :r;");
  await press(page, "Copy link");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => location.href));
  await idle(other);
  assert.deepEqual(await texts(other, "td"), ["& # + % é", "-3", "7"]);
});

onPage(
  "it fits a phone, and takes a tap",
  async (page) => {
    await screenshot(page, "phone");
    await page.selectOption("#examples", "examples/demo.sql");
    await idle(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    await run(page, redCell("{}"));
    await page.touchscreen.tap(...(await redSpot(page)));
    await page.waitForFunction(() => document.getElementById("q").value);
    assert.equal(await chosenCell(page), "103,-42");
  },
  PHONE,
);
