// An SVG result as a picture, and the way from a point on it to a cell.
import { download, make } from "./dom.ts";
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
  return make("figure", {}, image, make("figcaption", {}, save));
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
