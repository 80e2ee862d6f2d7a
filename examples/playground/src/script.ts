// Splits a script for the sqlite3 shell into its statements and dot commands, and finds errors in them.

/** A stretch of a script. */
export interface Span {
  from: number;
  to: number;
}

export interface Piece extends Span {
  text: string;
  /** Only a dot command has these: its name, and then its arguments. */
  words?: string[];
}

/** Space, comments and empty statements. */
const FILLER = /(?:[\s;]|--[^\n]*|\/\*[^]*?(?:\*\/|$))*/y;
/** A semicolon, or something that may hold one: a string, a quoted name or a comment. */
const SEMICOLON_OR_QUOTED =
  /;|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|--[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;
/** A comment, a string, a quoted or plain name, or any other character. */
const TOKEN = /--[^\n]*|\/\*[^]*?\*\/|(?:'[^']*')+|(?:"[^"]*")+|[\p{L}\p{N}_$]+|\S/gu;

/** `isComplete` is sqlite3_complete: it knows a semicolon in a trigger from an end. */
export function* pieces(script: string, isComplete: (sql: string) => boolean): Generator<Piece> {
  for (let end = 0; ;) {
    FILLER.lastIndex = end;
    const start = end + (FILLER.exec(script)?.[0].length ?? 0);
    if (start >= script.length) return;

    if (script[start] === ".") {
      end = script.indexOf("\n", start) + 1 || script.length;
      const text = script.slice(start, end).trimEnd();
      yield { from: start, to: start + text.length, text, words: words(text.slice(1)) };
    } else {
      end = start;
      do end = afterSemicolon(script, end);
      while (end < script.length && !isComplete(script.slice(start, end)));
      yield { from: start, to: end, text: script.slice(start, end) };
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

/**
 * The place of an error in a piece. SQLite gives `byteOffset` for most errors of syntax and names.
 * Failing that it is the table or the one call that the message names, or else the whole piece.
 */
export function placeOfError(piece: Piece, message: string, byteOffset: number): Span {
  const tokens = [...piece.text.matchAll(TOKEN)];
  const named = (pattern: RegExp) => {
    const name = pattern.exec(message)?.[1]?.toLowerCase();
    return tokens.filter(([text]) => text.replaceAll('"', "").toLowerCase() === name);
  };
  const before = new TextEncoder().encode(piece.text).subarray(0, byteOffset);
  const offset = byteOffset < 0 ? NaN : new TextDecoder().decode(before).length;
  const calls = named(/^(\w+): /);
  const token =
    tokens.find(({ index }) => index === offset) ??
    named(/(?:no such \w+:|no column named) (?:\w+\.)?(.+)$/)[0] ??
    (calls.length === 1 ? calls[0] : undefined);
  const [at, { length }] = token ? [token.index, token[0]] : [0, piece.text];
  return { from: piece.from + at, to: piece.from + at + length };
}
