// Drives the playground as a person would. Screenshots are left in build/screenshots.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const build = process.env.HEXBOARD_BUILD ?? "build";
export const scratch = mkdtempSync(join(tmpdir(), "playground-"));
const server = spawn("node", ["examples/playground/serve.ts", `${build}/playground`, "0"]);
export const address = /http\S+/.exec(await once(server.stdout, "data"))[0];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.kill();
  rmSync(scratch, { recursive: true });
});

export const DESKTOP = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const KEY_MS = 60;

/**
 * A test on a fresh page, which must raise no error, and ask no other site for anything.
 * It must raise no dialog either, unless it takes that out of `surprises`.
 */
export function onPage(name, body, device = DESKTOP) {
  test(name, { timeout: 300_000 }, async () => {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(60_000);
    const surprises = [];
    context.on("weberror", (error) => surprises.push(error.error().message));
    context.on("dialog", (dialog) => (surprises.push(dialog.type()), dialog.dismiss()));
    context.on("request", (request) => {
      if (![address, "data:", "blob:"].some((start) => request.url().startsWith(start))) {
        surprises.push(request.url());
      }
    });
    try {
      const page = await context.newPage();
      await page.goto(address);
      await idle(page);
      await body(page, surprises);
      assert.deepEqual(surprises, []);
    } finally {
      await context.close();
    }
  });
}

export const idle = (page) =>
  page.waitForSelector('#results[aria-busy="false"]', { state: "attached" });
export const texts = (page, selector) => page.locator(`#answer ${selector}`).allTextContents();
export const errors = async (page) => (await texts(page, ".error")).join("\n");
export const scriptOf = async (page) =>
  (await page.locator(".cm-line").allTextContents()).join("\n");
export const chosenCell = async (page) =>
  `${await page.inputValue("#q")},${await page.inputValue("#r")}`;
export const screenshot = (page, name) =>
  page.screenshot({ path: `${build}/screenshots/${name}.png` });
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const shell = (...args) =>
  execFileSync("sqlite3", ["-batch", "-list", "-cmd", `.load ${build}/hexboard`, ...args], {
    encoding: "utf8",
  }).trim();

export async function press(page, name) {
  await button(page, name).click();
  await idle(page);
}

async function selectAll(page) {
  await page.getByRole("textbox", { name: "SQL" }).focus();
  await page.keyboard.press("Control+A");
}

export const keys = (page, text) => page.keyboard.type(text, { delay: KEY_MS });

/** Types a new script, key by key. */
export async function type(page, sql) {
  await selectAll(page);
  await page.keyboard.press("Delete");
  await keys(page, sql);
}

export async function paste(page, sql) {
  await selectAll(page);
  await page.keyboard.insertText(sql);
}

/** Gives the values of the results' tables. */
export async function run(page, sql, enter = paste) {
  await enter(page, sql);
  await page.keyboard.press("Control+Enter");
  await idle(page);
  return texts(page, "td");
}

export async function choose(page, example) {
  await page.selectOption("#examples", example);
  await idle(page);
}

export async function open(page, ...files) {
  await page.setInputFiles("#chooser", files);
  await idle(page);
}

export const file = (name, contents) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(contents),
});
export const sample = (name) => file(name, readFileSync(`examples/data/${name}`));

/** Presses a button, and gives the path of what it saves, under the name that it suggests. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = join(mkdtempSync(join(scratch, "saved-")), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** A file of the database that the script makes. */
export function database(name, sql) {
  const path = join(mkdtempSync(join(scratch, "made-")), name);
  shell(path, sql);
  return file(name, readFileSync(path));
}

/** Where on the screen the pixels of pure red are centred, in the first picture. */
export function redSpot(page) {
  return page
    .locator("#results img")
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

export const redCell = (options, radius = 5) => `
  SELECT hex_svg(hex_svg_cells(q, r, iif(q = 103 AND r = -42, '#ff0000', 'land')), '${options}')
  FROM hex_disk(100, -40, ${radius});
  SELECT :q, :r;`;
