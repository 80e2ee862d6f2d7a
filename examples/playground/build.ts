// Usage, from the project's root: node examples/playground/build.ts WASM_FOLDER OUTPUT_FOLDER
// Builds the playground as static files, with the examples and the manual as they are now.
import { appendFileSync, cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { writeManual } from "./manual.ts";

const [wasm, output] = process.argv.slice(2);
if (!wasm || !output) throw new Error("usage: build.ts WASM_FOLDER OUTPUT_FOLDER");
const here = "examples/playground";

const scripts = [...globSync(`${here}/queries/*.sql`).sort(), ...globSync("examples/*.sql").sort()];
const files = globSync(["sql/*.sql", "examples/*.sql", "examples/!(playground)/**/*.*"]);

/** The file's name, and the first sentence of its first comment. */
function menuTitle(path: string): string {
  const comment = /(?:^-- \S.*\n)+/m.exec(readFileSync(path, "utf8"))?.[0] ?? "";
  const sentence = comment
    .replace(/^-- /gm, "")
    .replaceAll("\n", " ")
    .split(/[.:] |,? (?:drawn )?in build\//)[0];
  return `${basename(path, ".sql").replaceAll("_", " ")}: ${sentence}`;
}

rmSync(output, { recursive: true, force: true });
cpSync(wasm, output, { recursive: true });
for (const name of ["index.html", "style.css"]) cpSync(join(here, name), join(output, name));

const { metafile } = await build({
  entryPoints: [`${here}/src/main.ts`, `${here}/src/worker.ts`],
  outdir: output,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  // That package gives only the types. The code is the build with hexboard in it.
  alias: { "@sqlite.org/sqlite-wasm": "./sqlite3.mjs" },
  external: ["./sqlite3.mjs"],
  define: {
    PROJECT_FILES: JSON.stringify(
      Object.fromEntries(files.map((path) => [path, readFileSync(path, "base64")])),
    ),
    EXAMPLES: JSON.stringify(
      scripts.map((path) => ({ path, title: menuTitle(path), script: readFileSync(path, "utf8") })),
    ),
    MANUAL_LINKS: JSON.stringify(writeManual(output)),
  },
});

// The licence of each package that was bundled.
const packageFolder = (path: string) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [];
for (const folder of new Set(Object.keys(metafile.inputs).flatMap(packageFolder))) {
  for (const name of globSync("LICENSE*", { cwd: folder })) {
    const heading = `\n==> ${folder.replace(/.*node_modules\//, "")} <==\n`;
    appendFileSync(join(output, "THIRD-PARTY.txt"), heading + readFileSync(join(folder, name)));
  }
}
