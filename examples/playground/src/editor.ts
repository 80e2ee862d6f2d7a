// The SQL editor, with completion and help for hexboard's functions.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  completionKeymap,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { sql, SQLite } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import {
  Annotation,
  type EditorState,
  Prec,
  StateEffect,
  StateField,
  Transaction,
} from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { helpElement } from "./functions.ts";
import type { HelpRow } from "./messages.ts";
import type { Span } from "./script.ts";

/** The colours are the style sheet's, so that they follow the light or dark scheme. */
const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: [tags.number, tags.null, tags.bool, tags.special(tags.name)], color: "var(--number)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

/** Enter always makes a new line. Tab completes, or with nothing to complete moves the focus on. */
const keys = Prec.highest(
  keymap.of([
    // The page runs the script on this key, and the editor must not also add a line.
    { key: "Mod-Enter", run: () => true },
    { key: "Tab", run: acceptCompletion },
    ...completionKeymap.filter(({ key }) => key !== "Enter"),
  ]),
);

const byPage = Annotation.define<boolean>();
const setError = StateEffect.define<Span | null>();

const errorMark = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((effect) => effect.is(setError));
    if (!effect) return docChanged ? Decoration.none : marks;
    const span: Span | null = effect.value;
    const mark = Decoration.mark({ class: "error-place" });
    return span ? Decoration.set(mark.range(span.from, span.to)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  functions: HelpRow[] = [];
  /** Called when the user changes the text. */
  onedit = (): void => {};
  readonly #view: EditorView;

  /** `helpArea` describes the function that the cursor is in. */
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
        keys,
        autocompletion({ defaultKeymap: false, activateOnTypingDelay: 0, interactionDelay: 0 }),
        basicSetup,
        EditorView.lineWrapping,
        sql({ dialect: SQLite, upperCaseKeywords: true }),
        SQLite.language.data.of({ autocomplete: this.#complete.bind(this) }),
        syntaxHighlighting(highlighting),
        EditorView.contentAttributes.of({ "aria-label": "SQL" }),
        showHelp,
        errorMark,
        EditorView.updateListener.of(({ transactions }) => {
          if (transactions.some((t) => t.docChanged && !t.annotation(byPage))) this.onedit();
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** An edit like any other, so undo brings back what was there. */
  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    // The first script is no edit, or undo would leave the editor blank.
    const annotations = [byPage.of(true), Transaction.addToHistory.of(changes.to > 0)];
    this.#view.dispatch({ changes, annotations, selection: { anchor: 0 }, scrollIntoView: true });
  }

  /** Underlines the place until the next edit, and scrolls to it. The cursor stays where it is. */
  markError(span?: Span): void {
    const scroll = span ? [EditorView.scrollIntoView(span.from, { yMargin: 40 })] : [];
    this.#view.dispatch({ effects: [setError.of(span ?? null), ...scroll] });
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
