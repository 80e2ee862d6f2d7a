// The list of functions, and its search.
import { make } from "./dom.ts";
import type { HelpRow } from "./messages.ts";

/** build.ts fills this in: each function's place in the manual. */
declare const MANUAL_LINKS: Record<string, string>;

export function helpElement(row: HelpRow): HTMLElement {
  const href = MANUAL_LINKS[row.name];
  const name = make("b", {}, href ? make("a", { href, target: "_blank" }, row.name) : row.name);
  const signature = make("code", {}, name, `(${row.arguments}) → ${row.result}`);
  return make("p", {}, signature, " ", row.description);
}

const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, " ");

/** Those that have every word: first with the words together, and the sooner the better. */
export function searchElements(functions: HelpRow[], query: string): HTMLElement[] {
  const phrase = plain(query).trim();
  const found = functions.flatMap((row) => {
    const text = plain(`${row.name} ${row.description} ${row.arguments}`);
    if (!phrase.split(" ").every((word) => text.includes(word.replace(/s$/, "")))) return [];
    return { row, rank: text.includes(phrase) ? text.indexOf(phrase) : Number.MAX_SAFE_INTEGER };
  });
  if (!found.length) return [make("p", {}, "No function matches.")];
  return found.sort((a, b) => a.rank - b.rank).map(({ row }) => helpElement(row));
}
