// Turns the README and docs/ into pages beside the playground, so that its links need no other site.
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Marked } from "marked";

/** As GitHub spells a heading's anchor, which the docs' links follow. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");
}

/** Writes them in the folder's manual/, and gives the address of each function's entry. */
export function writeManual(folder: string): Record<string, string> {
  const pages = globSync(["*.md", "docs/**/*.md"]);
  const scripts = globSync(["sql/*.sql", "examples/**/*.sql"]);
  const pictures = globSync("docs/**/*.svg");
  const pageOf = (path: string) => `${path.replace(/\.md$/, "")}.html`;
  const entries: Record<string, string> = {};

  for (const path of [...pages, ...scripts]) {
    const marked = new Marked().use({
      renderer: {
        heading({ text, tokens, depth }) {
          for (const name of (path.includes("reference") && text.match(/\b[a-z]\w+/g)) || []) {
            entries[name] ??= `manual/${pageOf(path)}#${anchorOf(text)}`;
          }
          return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
        },
        link(token) {
          const [file = "", anchor] = token.href.split("#");
          const target = join(dirname(path), file);
          if (!file || file.includes(":") || pictures.includes(target)) return false;
          const text = this.parser.parseInline(token.tokens);
          // The rest of the source is not here, so a link to it is left as text.
          if (!pages.includes(target) && !scripts.includes(target)) return text;
          return `<a href="${pageOf(file)}${anchor ? `#${anchor}` : ""}">${text}</a>`;
        },
      },
    });
    const text = readFileSync(path, "utf8");
    const markdown = pages.includes(path) ? text : `# ${path}\n\n~~~~\n${text}~~~~\n`;
    const output = join(folder, "manual", pageOf(path));
    mkdirSync(dirname(output), { recursive: true });
    const root = relative(dirname(output), folder);
    writeFileSync(output, page(path, root, marked.parse(markdown, { async: false })));
  }
  for (const path of pictures) cpSync(path, join(folder, "manual", path));
  return entries;
}

function page(title: string, root: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hexboard: ${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${root}/style.css">
<header><nav><a href="${root}/manual/README.html">Manual</a> <a href="${root}/index.html">Playground</a></nav></header>
<article>${body}</article>
</html>
`;
}
