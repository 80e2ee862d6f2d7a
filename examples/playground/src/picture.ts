// An SVG result as a picture, and the way from a point on it to a cell.
import { byId, download, make } from "./dom.ts";
import type { Cell } from "./messages.ts";

/** For each picture that hex_svg drew: from (q, r) to a point, as a share of its width and height. */
const cellToPoint = new WeakMap<EventTarget, DOMMatrix>();

/** An img shows nothing for SVG that is cut short or lacks its namespace, so that stays text. */
export const isSvg = (text: string): boolean =>
  /^<svg [^>]*xmlns=["']http:\/\/www\.w3\.org\/2000\/svg/.test(text) &&
  text.trimEnd().endsWith("</svg>");

/** The text may be anybody's. Inside an img, a browser runs none of its scripts. */
export function pictureElement(svg: string, fileName: string): HTMLElement {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const image = make("img", {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt: root.querySelector(":scope > title")?.textContent ?? "The query's picture",
    draggable: false,
  });
  const matrix = root instanceof SVGSVGElement && axialMatrix(root);
  if (matrix) {
    cellToPoint.set(image, matrix);
    Object.assign(image, { tabIndex: 0, className: "board" });
  }
  const save = make("button", { onclick: () => download(fileName, svg) }, `Save ${fileName}`);
  const more = make("button", { onclick: () => enlarge(image) }, "Enlarge");
  const frame = make("div", { className: "frame" }, image);
  return make("figure", {}, frame, make("figcaption", {}, more, save));
}

/** Shows the picture over the whole page, never smaller than it was drawn, to scroll and zoom. */
function enlarge({ src, alt, naturalWidth, width }: HTMLImageElement): void {
  const area = byId("enlarged", HTMLElement);
  const image = make("img", { src, alt, width: Math.max(naturalWidth, 1.5 * width) });
  const zoom = (factor: number) => () => {
    const [x, y] = [area.clientWidth / 2, area.clientHeight / 2];
    const [left, top] = [(area.scrollLeft + x) * factor - x, (area.scrollTop + y) * factor - y];
    image.width = Math.max(100, image.width * factor);
    area.scrollTo(left, top);
  };
  byId("zoom-in", HTMLButtonElement).onclick = zoom(1.5);
  byId("zoom-out", HTMLButtonElement).onclick = zoom(1 / 1.5);
  area.replaceChildren(image);
  byId("viewer", HTMLDialogElement).showModal();
}

// A picture grows to hold whatever is drawn. If it did so under a pointer that is being followed,
// the pointer would be over a farther cell, and so on without end. So while the pointer is on a
// picture, each new one is laid in the old frame with its cells where the old ones were.

/** Which board it is, its frame's size, and the way from (q, r) to a pixel of that frame. */
let held: { index: number; width: number; height: number; matrix: DOMMatrix } | undefined;

export const boardsIn = (area: HTMLElement) => [...area.querySelectorAll<HTMLElement>(".board")];

/** Holds the picture that is the target, or with null lets go. */
export function holdStill(area: HTMLElement, target: EventTarget | null): void {
  const boards = boardsIn(area);
  const index = boards.findIndex((board) => board === target);
  if (held?.index === index) return;
  const old = held && boards[held.index];
  for (const element of [old, old?.parentElement]) element?.removeAttribute("style");
  const box = boards[index]?.getBoundingClientRect();
  const share = target && cellToPoint.get(target);
  held = undefined;
  if (!box || !share) return;
  const { width, height } = box;
  held = { index, width, height, matrix: new DOMMatrix().scale(width, height).multiply(share) };
}

/** Lays the new picture that takes the held one's place. */
export function keepStill(area: HTMLElement): void {
  const image = held && boardsIn(area)[held.index];
  const share = image && cellToPoint.get(image);
  if (!held || !image?.parentElement || !share) return;
  const { a, d, e, f } = held.matrix.multiply(share.inverse());
  image.parentElement.style.cssText = `width: ${held.width}px; height: ${held.height}px; overflow: hidden`;
  image.style.cssText = `width: ${a}px; height: ${d}px; translate: ${e}px ${f}px; max-width: none; max-height: none`;
}

function axialMatrix(root: SVGSVGElement): DOMMatrix | undefined {
  const board = root.querySelector<SVGElement>("[data-axial]");
  const numbers = board?.dataset.axial?.split(" ").map(Number);
  if (numbers?.length !== 6) return undefined;
  let matrix = new DOMMatrix(numbers);
  for (let node: Node | null = board; node instanceof SVGGElement; node = node.parentNode) {
    matrix = DOMMatrix.fromMatrix(node.transform.baseVal.consolidate()?.matrix).multiply(matrix);
  }
  const { x, y, width, height } = root.viewBox.baseVal;
  return new DOMMatrix()
    .scale(1 / width, 1 / height)
    .translate(-x, -y)
    .multiply(matrix);
}

export function cellUnder(event: MouseEvent): Cell | undefined {
  const matrix = event.target && cellToPoint.get(event.target);
  if (!matrix) return undefined;
  const box = (event.target as HTMLElement).getBoundingClientRect();
  const { x: q, y: r } = matrix.inverse().transformPoint({
    x: (event.clientX - box.left) / box.width,
    y: (event.clientY - box.top) / box.height,
  });
  return Number.isFinite(q + r) ? nearestCell(q, r) : undefined;
}

/** Rounds the three cube coordinates, and recomputes the one that moved most. */
function nearestCell(exactQ: number, exactR: number): Cell {
  const exactS = -exactQ - exactR;
  const [q, r, s] = [Math.round(exactQ), Math.round(exactR), Math.round(exactS)];
  const [dq, dr, ds] = [Math.abs(q - exactQ), Math.abs(r - exactR), Math.abs(s - exactS)];
  if (dq > dr && dq > ds) return { q: -r - s, r };
  return dr > ds ? { q, r: -q - s } : { q, r };
}

/** Where an arrow key on a picture leads. Without a cell yet, it leads to the picture's middle. */
export function cellAfterKey(event: KeyboardEvent, from?: Cell): Cell | undefined {
  const matrix = event.target && cellToPoint.get(event.target);
  if (!matrix) return undefined;
  const down = Math.sign(matrix.d);
  const steps: Record<string, Cell> = {
    ArrowLeft: { q: -1, r: 0 },
    ArrowRight: { q: 1, r: 0 },
    ArrowUp: { q: 0, r: -down },
    ArrowDown: { q: 0, r: down },
  };
  const step = steps[event.key];
  if (!step) return undefined;
  if (from) return { q: from.q + step.q, r: from.r + step.r };
  const middle = matrix.inverse().transformPoint({ x: 0.5, y: 0.5 });
  return nearestCell(middle.x, middle.y);
}
