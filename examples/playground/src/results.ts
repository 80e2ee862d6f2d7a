// Turns what a script gave into elements: tables, pictures, text maps, files and errors.
import Anser from "anser";
import { counted, download, make } from "./dom.ts";
import type { Outcome, Shown, Written } from "./messages.ts";
import { boardsIn, isSvg, keepStill, pictureElement } from "./picture.ts";
import type { Value } from "./shell.ts";

const LONGEST_TEXT = 2_000;
const LONGEST_MAP = 500_000;
const LONGEST_BLOB = 24;

/** Replaces the area's contents once its pictures are ready, so that a redraw does not flicker. */
export async function showResults(
  area: HTMLElement,
  { shown, written, usedCell }: Outcome,
): Promise<void> {
  // The shell prints nothing for a query with no rows, and scripts rely on that for their warnings.
  const isSilent = (item: Shown) => item.kind === "rows" && !item.count && item !== shown.at(-1);
  // A script writes its files last, but they are what the reader came for.
  const fresh = make("div", {}, ...writtenElements(written));
  for (const item of shown) if (!isSilent(item)) fresh.append(element(item));
  if (!fresh.hasChildNodes()) fresh.append(noteElement("Done. There are no rows to show."));
  if (usedCell)
    fresh
      .querySelector("figure:has(.board) figcaption")
      ?.append(make("span", { className: "note" }, "Click a cell"));
  await Promise.allSettled([...fresh.querySelectorAll("img")].map((image) => image.decode()));

  const focused = boardsIn(area).findIndex((board) => board === document.activeElement);
  area.replaceChildren(fresh);
  keepStill(area);
  area.querySelector(".error")?.scrollIntoView({ block: "nearest" });
  boardsIn(area)[focused]?.focus({ preventScroll: true });
}

export function errorElement(message: string): HTMLElement {
  return make("p", { className: "error", role: "alert" }, message);
}

export function noteElement(text: string): HTMLElement {
  return make("p", { className: "note" }, text);
}

function element(item: Shown): HTMLElement {
  switch (item.kind) {
    case "text":
      return make("p", { className: "printed" }, item.text);
    case "error":
      return errorElement(
        `${item.file ? `${item.file}, line` : "Line"} ${item.line}: ${item.message}`,
      );
    case "rows":
      return rowsElement(item);
  }
}

/** A row of buttons for the files that are no pictures, and then the pictures. */
function writtenElements(written: Written[]): HTMLElement[] {
  const buttons = make("p", { className: "downloads" });
  const pictures: HTMLElement[] = [];
  for (const { name, bytes } of written) {
    const text = name.endsWith(".svg") ? new TextDecoder().decode(bytes) : "";
    if (isSvg(text)) pictures.push(pictureElement(text, name));
    else buttons.append(make("button", { onclick: () => download(name, bytes) }, `Save ${name}`));
  }
  return buttons.hasChildNodes() ? [buttons, ...pictures] : pictures;
}

function rowsElement({ columns, rows, count }: Shown & { kind: "rows" }): HTMLElement {
  const lone = count === 1 && columns.length === 1 ? rows[0]?.[0] : undefined;
  if (typeof lone === "string") return make("div", { className: "lone" }, textElement(lone));

  const head = make(
    "tr",
    {},
    ...columns.map((name) => make("th", { scope: "col" }, cut(name, 60))),
  );
  const body = rows.map((row) => make("tr", {}, ...row.map(cellElement)));
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  const note = count > rows.length ? `The first ${rows.length} of ` : "";
  return make(
    "div",
    {},
    make("div", { className: "scroller", tabIndex: 0 }, table),
    noteElement(note + counted(count, "row")),
  );
}

function cellElement(value: Value): HTMLElement {
  if (value === null) return make("td", { className: "note" }, "NULL");
  if (typeof value === "string") return make("td", {}, textElement(value));
  if ("number" in value) return make("td", { className: "number" }, value.number);
  const digits = [...value.subarray(0, LONGEST_BLOB)].map((n) => n.toString(16).padStart(2, "0"));
  const rest = value.length > LONGEST_BLOB ? `… (${counted(value.length, "byte")})` : "";
  return make("td", { className: "note" }, `x'${digits.join("")}'${rest}`);
}

function textElement(text: string): Node | string {
  if (isSvg(text)) return pictureElement(text, "picture.svg");
  if (!text.includes("\n") && !text.includes("\u001b[")) return cut(text, LONGEST_TEXT);

  // A text map, perhaps with the terminal's colours.
  const map = make("pre", { tabIndex: 0 });
  for (const { content, fg, bg } of Anser.ansiToJson(cut(text, LONGEST_MAP), {
    remove_empty: true,
  })) {
    const span = map.appendChild(make("span", {}, content));
    if (fg) span.style.color = `rgb(${fg})`;
    if (bg) span.style.backgroundColor = `rgb(${bg})`;
  }
  return map;
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
