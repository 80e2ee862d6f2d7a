// Wires the page's controls to the editor, the files, the worker and the results.
import { byId } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine, Stopped } from "./engine.ts";
import { exampleOf, examples, isExample, isUnedited, startsAgain } from "./examples.ts";
import { wireFilesBar } from "./files_bar.ts";
import { searchElements } from "./functions.ts";
import { cellOf, fragmentOf, type Linked, readFragment } from "./link.ts";
import type { Cell, UserFile } from "./messages.ts";
import { freeName, newId, stemOf } from "./names.ts";
import { cellAfterKey, cellUnder, holdStill } from "./picture.ts";
import { errorElement, noteElement, showResults } from "./results.ts";
import { keepDraft, loadDraft } from "./store.ts";
import { emptyDatabase, Workspace } from "./workspace.ts";
import { keepScript } from "./your_scripts.ts";

const LARGEST_FILE = 500_000_000;

const results = byId("results", HTMLElement);
const notices = byId("notices", HTMLElement);
const status = byId("status", HTMLElement);
const menu = byId("examples", HTMLSelectElement);
const stopButton = byId("stop", HTMLButtonElement);
const chooser = byId("chooser", HTMLInputElement);
const qInput = byId("q", HTMLInputElement);
const rInput = byId("r", HTMLInputElement);
const follow = byId("follow", HTMLInputElement);
const search = byId("search", HTMLInputElement);

const engine = new Engine();
const workspace = new Workspace();
const editor = new Editor(byId("editor", HTMLElement), byId("help", HTMLElement));

const currentCell = (): Cell | undefined => cellOf(qInput.value, rInput.value);

// Taking turns ------------------------------------------------------------------------------------

let tasks = Promise.resolve();
let taskCount = 0;

/** Whatever uses the files waits its turn, so that it sees what was asked for before it. */
function inTurn(task: () => unknown): void {
  taskCount++;
  results.ariaBusy = "true";
  tasks = tasks.then(async () => {
    try {
      await task();
    } catch (error) {
      status.textContent = error instanceof Stopped ? "Stopped: nothing changed" : "Failed";
      if (!(error instanceof Stopped))
        notify([error instanceof Error ? error.message : `${error}`]);
    }
    stopButton.disabled = true;
    results.ariaBusy = String(--taskCount > 0);
  });
}

function showWorking(text: string): void {
  status.textContent = text;
  stopButton.disabled = false;
}

function notify(problems: string[]): void {
  notices.replaceChildren(...problems.map(errorElement));
}

wireFilesBar(workspace, inTurn);
stopButton.onclick = () => engine.stop();

// Running -----------------------------------------------------------------------------------------

/** The last script that ran, if it or a file that it read has :q or :r in it. */
let cellScript: string | undefined;

async function run({ script, cell }: Linked): Promise<void> {
  showWorking("Running…");
  const { live } = workspace;
  const isAgain = startsAgain(script, live.recipe);
  const files = workspace.files.map((file) =>
    isAgain && file === live ? emptyDatabase(live.name) : file,
  );
  const outcome = await engine.call("run", { script, cell, files, live: live.name });
  workspace.put(outcome.changed);
  cellScript = outcome.usedCell ? script : undefined;
  await showResults(results, outcome);
  if (editor.text === script)
    editor.markError(outcome.shown.find((item) => item.kind === "error")?.span);

  const replaced = outcome.replaced.length ? `, replacing ${outcome.replaced.join(", ")}` : "";
  status.textContent = status.title = outcome.failed
    ? "Failed: nothing changed"
    : `Ran in ${outcome.milliseconds.toFixed(0)} ms${replaced}`;
}

function runEditor(): void {
  const request = { script: editor.text, cell: currentCell() };
  notify([]);
  if (!stopButton.disabled) status.textContent = "Waiting: Stop ends the run before";
  // On a phone, the results are above the editor.
  results.scrollIntoView({ block: "nearest" });
  inTurn(() => run(request));
}

byId("run", HTMLButtonElement).onclick = runEditor;
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat) runEditor();
});

// The chosen cell ---------------------------------------------------------------------------------

/** How many cells have been followed. One that the pointer has left by its turn is skipped. */
let followed = 0;

function showCell(cell?: Cell): void {
  qInput.value = String(cell?.q ?? "");
  rInput.value = String(cell?.r ?? "");
  saveDraft();
}

function runForCell(cell: Cell | undefined, isFollowing = false): void {
  const script = editor.text;
  if (script !== cellScript && !/:[qr]\b/.test(script)) return;
  const turn = ++followed;
  inTurn(() => (!isFollowing || turn === followed) && run({ script, cell }));
}

function chooseCell(cell?: Cell, isFollowing = false): void {
  const current = currentCell();
  if (!cell || (isFollowing && cell.q === current?.q && cell.r === current.r)) return;
  showCell(cell);
  runForCell(cell, isFollowing);
}

results.onclick = (event) => chooseCell(cellUnder(event));
results.onpointermove = (event) => {
  const cell = follow.checked && event.pointerType !== "touch" ? cellUnder(event) : undefined;
  holdStill(results, cell ? event.target : null);
  chooseCell(cell, true);
};
results.onpointerleave = () => holdStill(results, null);
results.onkeydown = (event) => {
  const cell = cellAfterKey(event, currentCell());
  if (cell) event.preventDefault();
  chooseCell(cell, event.repeat);
};
qInput.onchange = rInput.onchange = () => {
  saveDraft();
  // One box alone names no cell yet.
  if (currentCell() || !(qInput.value || rInput.value)) runForCell(currentCell());
};

// The script: typed, chosen or linked -------------------------------------------------------------

const draft = loadDraft();
/** The editor's text, once it has been edited. So editing never replaces the script it began from. */
let typed: string | undefined;
let isDraftKept = true;
/** How many scripts have been started. One that has been replaced by its turn is skipped. */
let started = 0;

function saveDraft(): void {
  const script = editor.text;
  isDraftKept = keepDraft({ script, cell: currentCell() });
  menu.value = exampleOf(script)?.path ?? script;
  if (menu.selectedIndex < 0) menu.value = "";
}

editor.onedit = () => {
  const script = exampleOf(editor.text) ? "" : editor.text;
  keepScript(script, typed);
  typed = script;
  saveDraft();
};

function show({ script, cell }: Linked): void {
  editor.text = script;
  typed = undefined;
  showCell(cell);
  results.scrollTop = 0;
}

function awaitRun(note: string): void {
  status.textContent = "Ready";
  results.replaceChildren(noteElement(`${note} Press Run for its results.`));
}

/** A script from elsewhere runs unread only when there is no file for it to change. */
async function runUnread(linked: Linked, own?: string): Promise<void> {
  const isAtStake = ({ name, blob }: UserFile) => blob.size && name !== own;
  if (workspace.files.some(isAtStake)) awaitRun("This script could change your open files.");
  else await run(linked);
}

/** Runs an example or a link on a database of its own. */
function start(linked: Linked, name: string, runner = run): void {
  const turn = ++started;
  show(linked);
  notify([]);
  inTurn(() => {
    workspace.create(`${name}.db`);
    return turn === started && runner(linked);
  });
}

menu.append(...examples.map(({ path, title }) => new Option(title, path)));
menu.onchange = () => {
  const example = examples.find(({ path }) => path === menu.value);
  if (example) start(example, stemOf(example.path));
  else show({ script: menu.value });
};

byId("link", HTMLButtonElement).onclick = async () => {
  const link = new URL(fragmentOf({ script: editor.text, cell: currentCell() }), location.href);
  try {
    await navigator.clipboard.writeText(link.href);
    status.textContent = "Link copied, without files";
  } catch {
    prompt("Copy this link. It holds the script, and no files.", link.href);
  }
};

/** Takes the link out of the address, or a reload would put it back over later edits. */
function startLink(): boolean {
  const linked = readFragment(location.hash);
  if (!linked) return false;
  history.replaceState(null, "", location.pathname + location.search);
  start(linked, "link", runUnread);
  return true;
}
addEventListener("hashchange", startLink);

/** A script that changes things must not do so twice, so only an unedited example is run again. */
function resume(linked: Linked): void {
  show(linked);
  inTurn(() => {
    const { recipe, blob } = workspace.live;
    const isSafe = exampleOf(linked.script) && (recipe === linked.script || !blob.size);
    return isSafe ? run(linked) : awaitRun("Your script is as you left it.");
  });
}

addEventListener("beforeunload", (event) => {
  const loses = ({ recipe }: UserFile) => recipe !== editor.text && !isUnedited(recipe);
  if ((typed && !isDraftKept) || workspace.atRisk.some(loses)) event.preventDefault();
});

// Opening files -----------------------------------------------------------------------------------

async function open(chosen: File[]): Promise<void> {
  showWorking("Opening…");
  const problems: string[] = [];
  const fresh: UserFile[] = [];
  const isFresh = (name: string) => fresh.some((file) => file.name === name);
  for (const file of chosen) {
    try {
      if (file.size > LARGEST_FILE) throw new Error(`it is over ${LARGEST_FILE / 1e6} MB`);
      // A name goes into dot commands, which have no way to write these characters.
      const wanted = file.name.replace(/["\r\n]/g, "_");
      const name = freeName(wanted, (name) => isFresh(name) || !!workspace.get(name)?.unsaved);
      // A copy, since the file may be saved over.
      fresh.push({ name, id: newId(), blob: new Blob([await file.arrayBuffer()]), unsaved: false });
    } catch (error) {
      problems.push(`${file.name} was not opened: ${(error as Error).message}`);
    }
  }
  const { live } = workspace;
  const hasWork = live.blob.size > 0 && !isExample(live.recipe);
  const opened = await engine.call("open", {
    fresh,
    files: workspace.files.filter(({ name }) => !isFresh(name)),
    tables: hasWork ? (live.tables ?? []) : [],
  });
  workspace.put(opened.files);
  notify([...problems, ...opened.problems]);
  status.textContent = opened.files.length ? "Opened" : "Not opened";
  if (!opened.script) return;

  const name = stemOf(opened.files[0]?.name ?? "untitled");
  if (opened.live) workspace.use(opened.live);
  else if (opened.alone || !hasWork) workspace.create(`${name}.db`);
  keepScript(opened.script);
  show(opened);
  const sqlFile = opened.files.find((file) => /\.sql$/i.test(file.name));
  await (sqlFile ? runUnread(opened, sqlFile.name) : run(opened));
}

function openInTurn(list?: FileList | null): void {
  const files = [...(list ?? [])];
  if (files.length) inTurn(() => open(files));
}

byId("open", HTMLButtonElement).onclick = () => chooser.click();
chooser.onchange = () => {
  openInTurn(chooser.files);
  chooser.value = "";
};

// These come before the editor's own, which would paste a dropped file in.
for (const type of ["dragover", "dragleave", "drop"] as const) {
  const listener = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openInTurn(event.dataTransfer.files);
  };
  addEventListener(type, listener, { capture: true });
}

// Starting ----------------------------------------------------------------------------------------

function listFunctions(): void {
  const list = byId("functions", HTMLElement);
  list.replaceChildren(...searchElements(editor.functions, search.value));
  list.scrollTop = 0;
}
search.oninput = listFunctions;

inTurn(async () => {
  const loading = workspace.load();
  try {
    editor.functions = await engine.call("help");
  } finally {
    await loading;
  }
  listFunctions();
});
// The editor has its script before anything is waited for, so nothing that is typed gets replaced.
if (draft) editor.text = draft.script;
if (!startLink()) {
  if (draft) resume(draft);
  else if (examples[0]) start(examples[0], stemOf(examples[0].path));
}
