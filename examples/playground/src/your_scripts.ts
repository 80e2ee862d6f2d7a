// The scripts that were typed in or written for an opened file, latest first. All tabs share them.
import { byId } from "./dom.ts";

const KEY = "hexboard-playground-scripts";
const MOST_SCRIPTS = 50;
/** Well within what a browser stores for a site. */
const MOST_CHARACTERS = 1_000_000;

const group = byId("yours", HTMLOptGroupElement);
let scripts: string[] = [];

function list(): void {
  const title = (script: string) => script.trim().replace(/\s+/g, " ").slice(0, 60);
  const chosen = group.querySelector<HTMLOptionElement>("option:checked")?.value;
  group.replaceChildren(
    ...scripts.map((script) => new Option(title(script), script, false, script === chosen)),
  );
  group.hidden = !scripts.length;
}

function load(): void {
  try {
    scripts = JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    // Without storage, the list lasts as long as the page.
  }
  list();
}
load();
addEventListener("storage", ({ key }) => key === KEY && load());

/** Puts a script first in the menu, in the place of its version before, if there is one. */
export function keepScript(script: string, before?: string): void {
  const others = scripts.filter((other) => other !== script && other !== before);
  let characters = 0;
  const fits = (other: string) =>
    other.length <= MOST_CHARACTERS && (characters += other.length) <= MOST_CHARACTERS;
  scripts = [script, ...others.filter(fits)].filter((text) => text.trim()).slice(0, MOST_SCRIPTS);
  list();
  try {
    localStorage.setItem(KEY, JSON.stringify(scripts));
  } catch {
    // As in `load`.
  }
}
