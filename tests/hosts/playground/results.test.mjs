// What the playground shows, and how a picture chooses a cell.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import {
  address,
  choose,
  chosenCell,
  errors,
  file,
  idle,
  keys,
  onPage,
  open,
  PHONE,
  press,
  redCell,
  redSpot,
  run,
  saved,
  screenshot,
  texts,
} from "./page.mjs";

onPage("every example is in the menu, and runs twice", async (page) => {
  const paths = await page
    .locator("option:enabled")
    .evaluateAll((options) => options.map((option) => option.value));
  for (const path of globSync("examples/*.sql")) assert.ok(paths.includes(path), path);
  for (const path of paths) {
    await choose(page, path);
    assert.equal(await errors(page), "", path);
    assert.ok(await page.locator("#results :is(table, img, pre)").count(), path);
    await screenshot(page, basename(path, ".sql"));
    await page.locator(".cm-content").press("Control+End");
    await keys(page, "\n");
    await press(page, "Run");
    assert.equal(await errors(page), "", `${path}, edited`);
  }
  assert.equal(await page.locator("#files li").count(), 0, "no example leaves a database behind");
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

onPage("spaces are kept, and the minefield says how to play", async (page) => {
  await run(page, "VALUES ('a  b'), ('   b');");
  assert.deepEqual(await page.locator("td").allInnerTexts(), ["a  b", "   b"]);
  await choose(page, "examples/minefield.sql");
  assert.match(await page.innerText("#results"), /To play/);
  const move =
    "INSERT INTO minefield_moves (keys) VALUES ('a'); SELECT commands, 0 FROM minefield_status;";
  await run(page, "INSERT INTO minefield_games DEFAULT VALUES;");
  await run(page, move);
  assert.equal((await run(page, move)).at(-2), "AA");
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
  assert.deepEqual(await texts(page, "td"), ["1"]);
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

onPage("a click runs the script as it has been edited", async (page) => {
  await run(page, redCell("{}"));
  await keys(page, " SELECT :q + 1, 7;");
  await page.mouse.click(...(await redSpot(page)));
  await idle(page);
  assert.deepEqual(await texts(page, "td"), ["103", "-42", "104", "7"]);
});

onPage("it can follow the pointer, or the arrow keys", async (page) => {
  await run(page, redCell("{}"));
  await page.getByLabel("Follow the pointer").check();
  await page.mouse.move(...(await redSpot(page)), { steps: 20 });
  await idle(page);
  assert.deepEqual(await texts(page, "td"), ["103", "-42"]);

  await page.getByLabel("Follow the pointer").uncheck();
  await page.locator(".board").focus();
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowDown"]) {
    await page.keyboard.press(key);
    await idle(page);
  }
  assert.deepEqual(await texts(page, "td"), ["102", "-40"]);
});

onPage("a picture that grows stays still under the pointer", async (page) => {
  await run(
    page,
    `SELECT hex_svg((SELECT hex_svg_cells(q, r, '#cccccc') FROM hex_disk(0, 0, 5)),
                    (SELECT hex_svg_cells(q, r, '#ff0000') FROM hex_disk(:q, :r, 2)));`,
  );
  await page.getByLabel("Follow the pointer").check();
  const box = await page.locator(".board").boundingBox();
  const cells = new Set();
  for (let i = 0; i < 8; i++) {
    await page.mouse.move(box.x + box.width - 30 + (i % 2), box.y + box.height - 30);
    await idle(page);
    cells.add(await chosenCell(page));
  }
  assert.equal(cells.size, 1);
  assert.ok(
    (await page.locator(".board").boundingBox()).width > box.width,
    "the cells keep their size",
  );
  await page.mouse.move(10, 10);
  assert.equal(await page.getAttribute(".board", "style"), null, "then all of it shows");
});

onPage("a wide picture can be enlarged", async (page) => {
  await run(page, "SELECT hex_svg(hex_svg_cells(q, r, q)) FROM hex_rect(0, 0, 90, 5);");
  const drawn = await page.locator(".board").evaluate((image) => image.naturalWidth);
  const width = async () => (await page.locator("#enlarged img").boundingBox()).width;
  await press(page, "Enlarge");
  assert.ok((await width()) >= drawn);
  await press(page, "Zoom in");
  assert.ok((await width()) >= 1.4 * drawn);
  await screenshot(page, "enlarged");
  await page.keyboard.press("Escape");
  assert.equal(await page.isVisible("#viewer"), false);
});

onPage(".once writes in the mode that is set, or refuses", async (page) => {
  await run(
    page,
    `.mode csv\n.headers on\n.once build/a.csv\nSELECT 1.0 AS a, 'x,"y"' AS b, NULL AS c;`,
  );
  assert.equal(
    readFileSync(await saved(page, "Save a.csv"), "utf8"),
    'a,b,c\r\n1.0,"x,""y""",\r\n',
  );
  await run(page, ".mode json\n.once build/a.json\nSELECT 1;");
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

onPage("the page says what hexboard is, and has its manual", async (page) => {
  assert.match(await page.innerText("header"), /SQLite extension/);
  const links = await page.locator("a").evaluateAll((all) => all.map((a) => a.href));
  assert.ok(links.some((link) => link.endsWith("#hex_path")));
  const [manual] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByText("Manual").click(),
  ]);
  await manual.waitForLoadState();
  assert.equal(await manual.textContent("h1"), "hexboard");
  await screenshot(manual, "manual");
  links.push(...(await manual.locator("a").evaluateAll((all) => all.map((a) => a.href))));
  for (const link of new Set(links.map((link) => link.replace(/#.*/, "")))) {
    if (link.startsWith(address)) assert.ok((await fetch(link)).ok, link);
  }
});

onPage(
  "it fits a phone, and takes a tap",
  async (page) => {
    await screenshot(page, "phone");
    for (const selector of [".board", "#about", "#run"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      assert.ok(y >= 0 && y + height <= 640, `${selector} is on the first screen`);
    }
    await page.selectOption("#examples", "examples/demo.sql");
    await idle(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await run(page, redCell("{}"));
    await page.touchscreen.tap(...(await redSpot(page)));
    await page.waitForFunction(() => document.getElementById("q").value);
    assert.equal(await chosenCell(page), "103,-42");
  },
  PHONE,
);
