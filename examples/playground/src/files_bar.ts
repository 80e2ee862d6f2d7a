// Shows the live database and the other files, each with what can be done to it.
import { byId, download, make } from "./dom.ts";
import type { UserFile } from "./messages.ts";
import type { Workspace } from "./workspace.ts";

/** `inTurn` does a task after the runs that were asked for before it. */
export function wireFilesBar(workspace: Workspace, inTurn: (task: () => unknown) => void): void {
  const saveButton = byId("save", HTMLButtonElement);
  const closeButton = byId("close", HTMLButtonElement);

  function save(name: string): void {
    const file = workspace.get(name);
    if (!file) return;
    // A GIS knows a GeoPackage by its name's ending.
    download(file.isGeoPackage ? name.replace(/\.db$/, ".gpkg") : name, file.blob);
    workspace.put([{ ...file, unsaved: false }]);
  }

  function close(name: string): void {
    if (!workspace.get(name)?.unsaved || confirm(`Close ${name}, and lose its unsaved changes?`)) {
      workspace.close(name);
    }
  }

  function chip({ name, tables, unsaved }: UserFile): HTMLElement {
    const button = (text: string, verb: string, task: (name: string) => unknown) =>
      make(
        "button",
        { ariaLabel: `${verb} ${name}`, onclick: () => inTurn(() => task(name)) },
        text,
      );
    const item = make("li", {}, name);
    if (unsaved) item.append(make("span", { className: "unsaved" }, "unsaved"));
    if (tables) item.append(button("Use", "Use", (name) => workspace.use(name)));
    if (unsaved || tables) item.append(button("Save", "Save", save));
    item.append(button("×", "Close", close));
    return item;
  }

  saveButton.onclick = () => inTurn(() => save(workspace.live.name));
  closeButton.onclick = () => inTurn(() => close(workspace.live.name));
  byId("new", HTMLButtonElement).onclick = () => inTurn(() => workspace.create("untitled.db"));

  workspace.onchange = () => {
    const { live, files } = workspace;
    const tables = byId("tables", HTMLElement);
    tables.textContent = tables.title = live.tables?.join(", ") || "no tables";
    byId("live", HTMLElement).textContent = live.name;
    byId("unsaved", HTMLElement).hidden = !live.unsaved;
    saveButton.textContent = live.isGeoPackage ? "Save GeoPackage" : "Save";
    saveButton.ariaLabel = live.isGeoPackage ? null : "Save database";
    saveButton.disabled = closeButton.disabled = !live.blob.size;
    byId("files", HTMLElement).replaceChildren(...files.filter((file) => file !== live).map(chip));
  };
}
