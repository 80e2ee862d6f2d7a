// Wires the page's controls to the editor, the worker and the results.
import { byId, download, make } from "./dom.ts";
import { Editor, helpElement } from "./editor.ts";
import { Engine, Stopped } from "./engine.ts";
import { cellOf, fragmentOf, type Linked, readFragment } from "./link.ts";
import type { Cell } from "./messages.ts";
import { OpenedFiles } from "./opened.ts";
import { cellAfterKey, cellUnder } from "./picture.ts";
import { errorElement, showResults } from "./results.ts";

/** build.ts fills these in: the project's examples and schemas in base64, and the menu's entries. */
declare const PROJECT_FILES: Record<string, string>;
declare const MENU: { path: string; title: string }[];

const projectFiles = new Map(
  Object.entries(PROJECT_FILES).map(([path, base64]) => [
    path,
    Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
  ]),
);

const results = byId("results", HTMLElement);
const status = byId("status", HTMLElement);
const menu = byId("examples", HTMLSelectElement);
const stopButton = byId("stop", HTMLButtonElement);
const saveButton = byId("save", HTMLButtonElement);
const chooser = byId("chooser", HTMLInputElement);
const qInput = byId("q", HTMLInputElement);
const rInput = byId("r", HTMLInputElement);
const follow = byId("follow", HTMLInputElement);
const search = byId("search", HTMLInputElement);

const engine = new Engine();
const editor = new Editor(byId("editor", HTMLElement), byId("help", HTMLElement));
const opened = new OpenedFiles(byId("opened", HTMLElement));

// Running -----------------------------------------------------------------------------------------

let running = false;
/** What was asked for during a run. Only the latest request is kept. */
let waiting: Linked | undefined;
/** The script whose results are shown, if it has :q or :r in it. */
let cellScript: string | undefined;

const currentCell = (): Cell | undefined => cellOf(qInput.value, rInput.value);

async function run(script: string): Promise<void> {
  waiting = { script, cell: currentCell() };
  if (running) return;
  setRunning(true);
  while (waiting) {
    const job = waiting;
    waiting = undefined;
    await runJob(job);
  }
  setRunning(false);
}

function setRunning(now: boolean): void {
  running = now;
  results.ariaBusy = String(now);
  stopButton.disabled = !now;
  if (now) status.textContent = "Running…";
}

async function runJob(job: Linked): Promise<void> {
  try {
    const files = new Map([...projectFiles, ...opened.files]);
    const outcome = await engine.call("run", { ...job, files, database: opened.database });
    await showResults(results, outcome.shown);
    cellScript = outcome.usedCell ? job.script : undefined;
    saveButton.disabled = false;
    const failed = outcome.shown.some((item) => item.kind === "error");
    status.textContent = `${failed ? "Failed after" : "Ran in"} ${outcome.milliseconds.toFixed(0)} ms`;
  } catch (error) {
    saveButton.disabled = true;
    if (error instanceof Stopped) status.textContent = "Stopped";
    else showFailure(error);
  }
}

function showFailure(error: unknown): void {
  status.textContent = "Failed";
  results.replaceChildren(errorElement(error instanceof Error ? error.message : String(error)));
}

function stop(): void {
  waiting = undefined;
  if (running) engine.stop();
}

/** A new query takes the place of one that is still running. */
function runEditor(): void {
  stop();
  void run(editor.text);
}

function start({ script, cell }: Linked): void {
  editor.text = script;
  showCell(cell);
  results.scrollTop = 0;
  runEditor();
}

byId("run", HTMLButtonElement).onclick = runEditor;
stopButton.onclick = stop;
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runEditor();
});

// The chosen cell ---------------------------------------------------------------------------------

function showCell(cell?: Cell): void {
  qInput.value = String(cell?.q ?? "");
  rInput.value = String(cell?.r ?? "");
}

function chooseCell(cell?: Cell): void {
  const current = currentCell();
  if (!cell || (cell.q === current?.q && cell.r === current.r)) return;
  showCell(cell);
  if (cellScript) void run(cellScript);
}

results.onclick = (event) => chooseCell(cellUnder(event));
results.onpointermove = (event) => {
  if (follow.checked && event.pointerType !== "touch") chooseCell(cellUnder(event));
};
results.onkeydown = (event) => {
  const cell = cellAfterKey(event, currentCell());
  if (cell) event.preventDefault();
  chooseCell(cell);
};
qInput.onchange = rInput.onchange = () => {
  if (cellScript) void run(cellScript);
};

// Examples, files and links -----------------------------------------------------------------------

menu.append(...MENU.map(({ path, title }) => new Option(title, path)));
function startExample(): void {
  start({ script: new TextDecoder().decode(projectFiles.get(menu.value)) });
}
menu.onchange = startExample;

async function openFiles(files: File[]): Promise<void> {
  if (!files.length) return;
  try {
    start({ script: await opened.open(files) });
    menu.value = "";
  } catch (error) {
    showFailure(error);
  }
}
byId("open", HTMLButtonElement).onclick = () => chooser.click();
chooser.onchange = () => {
  void openFiles([...(chooser.files ?? [])]);
  chooser.value = "";
};

saveButton.onclick = () => {
  engine.call("exportDatabase").then((bytes) => download("hexboard.db", bytes), showFailure);
};

byId("link", HTMLButtonElement).onclick = async () => {
  history.replaceState(null, "", fragmentOf({ script: editor.text, cell: currentCell() }));
  const caveat = opened.files.size ? " (no files)" : "";
  try {
    await navigator.clipboard.writeText(location.href);
    status.textContent = `Link copied${caveat}`;
  } catch {
    status.textContent = `See the address${caveat}`;
  }
};

function startFromAddress(): void {
  const linked = readFragment(location.hash);
  menu.value = linked ? "" : (MENU[0]?.path ?? "");
  if (linked) start(linked);
  else startExample();
}
addEventListener("hashchange", startFromAddress);

// The list of functions ---------------------------------------------------------------------------

function listFunctions(): void {
  const sought = search.value.trim().toLowerCase();
  const rows = editor.functions.filter((row) =>
    `${row.name} ${row.description}`.toLowerCase().includes(sought),
  );
  const items = rows.length ? rows.map(helpElement) : [make("p", {}, "No function matches.")];
  byId("functions", HTMLElement).replaceChildren(...items);
}
search.oninput = listFunctions;

try {
  editor.functions = await engine.call("help");
  listFunctions();
  startFromAddress();
} catch (error) {
  showFailure(error);
}
