// Splits a script for the sqlite3 shell into its statements and dot commands.

export type Piece =
  | { kind: "sql"; line: number; text: string }
  | { kind: "command"; line: number; name: string; args: string[] };

/** Space, comments and empty statements. */
const FILLER = /(?:[\s;]|--.*|\/\*[^]*?(?:\*\/|$))*/y;
/** A semicolon, or something that may hold one: a string, a quoted name or a comment. */
const SEMICOLON_OR_QUOTED =
  /;|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|--[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;

/** `isComplete` is sqlite3_complete: it knows a semicolon in a trigger from an end. */
export function* pieces(script: string, isComplete: (sql: string) => boolean): Generator<Piece> {
  let line = 1;
  let counted = 0;
  for (let end = 0; ;) {
    FILLER.lastIndex = end;
    const start = end + (FILLER.exec(script)?.[0].length ?? 0);
    if (start >= script.length) return;
    line += script.slice(counted, start).split("\n").length - 1;
    counted = start;

    if (script[start] === ".") {
      end = script.indexOf("\n", start) + 1 || script.length;
      const [name = "", ...args] = words(script.slice(start + 1, end));
      yield { kind: "command", line, name, args };
    } else {
      end = start;
      do end = afterSemicolon(script, end);
      while (end < script.length && !isComplete(script.slice(start, end)));
      yield { kind: "sql", line, text: script.slice(start, end) };
    }
  }
}

/** The position just past the next semicolon outside quotes and comments, or the text's end. */
function afterSemicolon(text: string, from: number): number {
  SEMICOLON_OR_QUOTED.lastIndex = from;
  for (let match; (match = SEMICOLON_OR_QUOTED.exec(text));) {
    if (match[0] === ";") return match.index + 1;
  }
  return text.length;
}

function words(text: string): string[] {
  return [...text.matchAll(WORD)].map((match) => match[1] ?? match[2] ?? match[0]);
}
