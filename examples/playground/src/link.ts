// A link that holds the query. It is all in the fragment, which a browser sends to no server.
import type { Cell } from "./messages.ts";

export interface Linked {
  script: string;
  cell?: Cell;
}

export function fragmentOf({ script, cell }: Linked): string {
  return `#${new URLSearchParams({ sql: script, ...(cell && { q: `${cell.q}`, r: `${cell.r}` }) })}`;
}

export function readFragment(fragment: string): Linked | undefined {
  const fields = new URLSearchParams(fragment.slice(1));
  const script = fields.get("sql");
  return script === null ? undefined : { script, cell: cellOf(fields.get("q"), fields.get("r")) };
}

/** The cell that two texts name, if both are whole numbers. */
export function cellOf(q: string | null, r: string | null): Cell | undefined {
  const whole = [q, r].every((text) => /^-?\d{1,9}$/.test(text ?? ""));
  return whole ? { q: Number(q), r: Number(r) } : undefined;
}
