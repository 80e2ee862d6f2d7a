// The SQL editor, with completion and help for hexboard's functions.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { sql, SQLite } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { make } from "./dom.ts";
import type { HelpRow } from "./messages.ts";

/** The colours are the style sheet's, so that they follow the light or dark scheme. */
const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: [tags.number, tags.null, tags.bool, tags.special(tags.name)], color: "var(--number)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

export function helpElement(row: HelpRow): HTMLElement {
  const signature = make("code", {}, make("b", {}, row.name), `(${row.arguments}) → ${row.result}`);
  return make("p", {}, signature, " ", row.description);
}

export class Editor {
  functions: HelpRow[] = [];
  readonly #view: EditorView;

  /** `helpArea` describes the function that the cursor is in. Tab is left to move the focus. */
  constructor(parent: HTMLElement, helpArea: HTMLElement) {
    const hint = [...helpArea.childNodes];
    const showHelp = EditorView.updateListener.of(({ selectionSet, docChanged, state }) => {
      if (!selectionSet && !docChanged) return;
      const rows = this.#helpAtCursor(state).map(helpElement);
      helpArea.replaceChildren(...(rows.length ? rows : hint));
    });
    this.#view = new EditorView({
      parent,
      extensions: [
        // The page runs the query on this key; the editor must not also add a line.
        keymap.of([{ key: "Mod-Enter", run: () => true }]),
        basicSetup,
        sql({ dialect: SQLite, upperCaseKeywords: true }),
        SQLite.language.data.of({ autocomplete: this.#complete.bind(this) }),
        syntaxHighlighting(highlighting),
        EditorView.contentAttributes.of({ "aria-label": "SQL" }),
        showHelp,
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** An edit like any other, so undo brings back what was there. */
  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
  }

  #complete(context: CompletionContext): CompletionResult | null {
    const word = context.matchBefore(/\w+/);
    const inText = context.tokenBefore(["String", "LineComment", "BlockComment"]);
    if (inText || !(word ?? context.explicit)) return null;
    const options = this.functions.map((row) => ({
      label: row.name,
      detail: `(${row.arguments})`,
      info: row.description,
      type: "function",
    }));
    return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
  }

  /** Of the name under the cursor, or else of the innermost call round it that is hexboard's. */
  #helpAtCursor(state: EditorState): HelpRow[] {
    const innermost = syntaxTree(state).resolveInner(state.selection.main.head, -1);
    for (let node: typeof innermost | null = innermost; node; node = node.parent) {
      const name = node.name === "Parens" ? node.prevSibling : node;
      if (name?.name !== "Identifier") continue;
      const text = state.sliceDoc(name.from, name.to).toLowerCase();
      const rows = this.functions.filter((row) => row.name === text);
      if (rows.length) return rows;
    }
    return [];
  }
}
