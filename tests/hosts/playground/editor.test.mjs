// The playground's editor: its keys, its help, its errors, and the script that it keeps.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pieces } from "../../../examples/playground/src/script.ts";
import {
  DESKTOP,
  choose,
  errors,
  idle,
  keys,
  onPage,
  paste,
  press,
  run,
  screenshot,
  scriptOf,
  texts,
  type,
} from "./page.mjs";

onPage("a typed script outlasts a reload, and an example", async (page) => {
  await type(page, "SELECT 'mine', 1;");
  await page.reload();
  await idle(page);
  assert.equal(await scriptOf(page), "SELECT 'mine', 1;");
  await choose(page, "examples/playground/queries/sight.sql");
  await page.reload();
  await idle(page);
  assert.equal(await page.locator(".board").count(), 1, "an example runs again");
  await type(page, "-- other");
  await page.reload();
  await idle(page);
  assert.deepEqual(await page.locator("#yours option").allTextContents(), [
    "-- other",
    "SELECT 'mine', 1;",
  ]);
  await choose(page, { label: "SELECT 'mine', 1;" });
  await press(page, "Run");
  assert.deepEqual(await texts(page, "td"), ["mine", "1"]);
});

onPage("what is typed while the page loads stays", async (page) => {
  const { promise: typed, resolve } = Promise.withResolvers();
  await page.context().route("**/sqlite3.wasm", (route) => typed.then(() => route.continue()));
  await page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
  await page.reload();
  await type(page, "SELECT 4, 2;");
  assert.equal(await page.textContent("#status"), "Loading…");
  await page.keyboard.press("Control+Enter");
  resolve();
  await idle(page);
  assert.equal(await scriptOf(page), "SELECT 4, 2;");
  assert.deepEqual(await texts(page, "td"), ["4", "2"]);
});

onPage(
  "a link holds the script and the cell, and later edits outlast a reload",
  async (page) => {
    await page.fill("#q", "-3");
    await page.fill("#r", "7");
    await paste(page, "SELECT '& # + % é', :q, :r;");
    await press(page, "Copy link");
    const other = await page.context().newPage();
    await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await idle(other);
    assert.deepEqual(await texts(other, "td"), ["& # + % é", "-3", "7"]);
    await type(other, "SELECT 5;");
    await other.reload();
    assert.equal(await scriptOf(other), "SELECT 5;");
  },
  { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] },
);

onPage("Enter makes a new line, and Tab completes", async (page) => {
  const offered = () => page.waitForSelector(".cm-tooltip-autocomplete:not([class*=disabled])");
  await type(page, "SELECT q, r");
  await offered();
  await keys(page, "\nFROM wesnoth_c");
  await offered();
  await page.keyboard.press("Tab");
  await keys(page, "(1");
  assert.equal(await scriptOf(page), "SELECT q, r\nFROM wesnoth_cells(1)");
  assert.match(await page.textContent("#help"), /^wesnoth_cells\(.*→ rows/);
  await keys(page, ");");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".cm-content:focus").count(), 0, "Tab leaves the editor");
});

onPage("an error is marked at its place, and ends the script", async (page) => {
  const marked = async () => (await page.locator(".error-place").allTextContents()).join("");
  assert.deepEqual(await run(page, "SELECT 1, 2;\nSELECT 'é',\nnope;\nSELECT 3, 4;", type), [
    "1",
    "2",
  ]);
  assert.deepEqual([await errors(page), await marked()], ["Line 3: no such column: nope", "nope"]);
  await screenshot(page, "error");
  await keys(page, " ");
  assert.equal(await marked(), "");
  for (const [script, message, place] of [
    ["SELECT 1,\n2 FORM t;", /^Line 2: .*syntax/, "t"],
    ["SELECT * -- absent\nFROM absent;", /^Line 2: no such table/, "absent"],
    ["SELECT 1,\n\nhex_ring(0, 0, -1);", /^Line 3: hex_ring: radius/, "hex_ring"],
    ["SELECT 1;\n.shell ls", /^Line 2: \.shell is not available/, ".shell ls"],
    [".read absent.sql", /no file named absent\.sql/, ".read absent.sql"],
    ["SELECT 'open", /unrecognized token/, "'"],
    ["SELECT writefile('a', '.read a');\n.read a", /^a, line 1: .*nested/, ".read a"],
    ["SELECT count(*) FROM hex_reach(0, 0, 9e999);", /limit/, "hex_reach"],
  ]) {
    await run(page, script);
    assert.match(await errors(page), message);
    assert.equal(await marked(), place);
  }
});

onPage("the functions are found by their usual names", async (page) => {
  await page.getByText("All functions").click();
  for (const [words, name] of [
    ["shortest path", "hex_path"],
    ["Field of view", "hex_visible"],
    ["line of sight", "hex_sees"],
    ["hex_versio", "hex_version"],
  ]) {
    await page.getByLabel("Search the functions").clear();
    await keys(page, words);
    assert.equal((await page.locator("#functions b").allTextContents())[0], name);
  }
});

onPage(
  "Find can be read in the dark",
  async (page) => {
    await page.locator(".cm-content").press("Control+f");
    await keys(page, "land");
    await screenshot(page, "dark");
    const controls = await page
      .locator(".cm-textfield, .cm-button")
      .evaluateAll((all) =>
        all
          .map((each) => getComputedStyle(each))
          .map((style) => [style.color, style.backgroundColor, style.backgroundImage]),
      );
    assert.ok(controls.length > 2);
    for (const [ink, paper, image] of controls) {
      const green = (colour) => Number(colour.match(/\d+/g)[1]);
      assert.ok(green(ink) > 200 && green(paper) < 60 && image === "none", `${ink} on ${paper}`);
    }
  },
  { ...DESKTOP, colorScheme: "dark" },
);

test("a statement is read once, however many semicolons it quotes", () => {
  const first = "SELECT ';'';' AS \"a;\", 1 AS [b;'], 2 AS `c;` /* ; ' */ -- ; '\n;";
  let calls = 0;
  const found = [...pieces(`${first} SELECT 2;\n`, () => ++calls > 0)].map((piece) => piece.text);
  assert.deepEqual([found, calls], [[first, "SELECT 2;"], 2]);
});
