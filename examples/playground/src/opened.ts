// The files that the user has opened, and a first query for each kind. They never leave the page.
import { isDatabase } from "./disk.ts";
import { make } from "./dom.ts";

const LARGEST_FILE = 500_000_000;

export class OpenedFiles {
  readonly files = new Map<string, Uint8Array>();
  readonly #list: HTMLElement;

  constructor(list: HTMLElement) {
    this.#list = list;
  }

  /** The name of the one that each run starts from: the last database to be opened. */
  get database(): string | undefined {
    return [...this.files].findLast(
      ([name, bytes]) => isDatabase(bytes) && !isGeoPackage(name),
    )?.[0];
  }

  /** Gives a query to start with, for the first file that is no tileset. */
  async open(chosen: File[]): Promise<string> {
    const tooLarge = chosen.find((file) => file.size > LARGEST_FILE);
    if (tooLarge) throw new Error(`${tooLarge.name} is over ${LARGEST_FILE / 1e6} MB.`);

    const names: string[] = [];
    for (const file of chosen) {
      // A name goes into dot commands, which have no way to write these.
      const name = file.name.replace(/["\r\n]/g, "_");
      const bytes = new Uint8Array(await file.arrayBuffer());
      this.files.delete(name);
      this.files.set(name, bytes);
      names.push(name);
    }
    this.#draw();
    const name = names.find((name) => !isTileset(name)) ?? names[0] ?? "";
    if (name === this.database) return "SELECT type, name, sql FROM sqlite_schema;\n";
    return firstQuery(name, [...this.files.keys()].findLast(isTileset));
  }

  #draw(): void {
    const items = [...this.files.keys()].map((name) => {
      const onclick = () => {
        this.files.delete(name);
        this.#draw();
      };
      return make("li", {}, name, make("button", { onclick, ariaLabel: `Close ${name}` }, "×"));
    });
    this.#list.replaceChildren(...items);
  }
}

const isTileset = (name: string): boolean => /\.ts[xj]$/i.test(name);
const isGeoPackage = (name: string): boolean => /\.gpkg$/i.test(name);
const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function firstQuery(name: string, tileset?: string): string {
  const contents = `readfile(${literal(name)})`;
  if (/\.(csv|tsv)$/i.test(name)) {
    return (
      `.import "${name}" imported\nSELECT * FROM imported;\n\n` +
      "-- To run an example on it, take the dashes off one of the last lines.\n" +
      `.parameter set :csv "${literal(name)}"\n` +
      "-- .read examples/csv_board.sql\n-- .read examples/heat_map.sql\n"
    );
  }
  if (/\.(tmx|tmj|json|map|hexjson)$/i.test(name)) {
    return (
      `.parameter set :map "${literal(name)}"\n` +
      (tileset ? `.parameter set :tileset "${literal(tileset)}"\n` : "") +
      ".read examples/map_file.sql\n\nSELECT * FROM cells;\n"
    );
  }
  if (isGeoPackage(name)) {
    return `.parameter set :file "${literal(name)}"\n.read examples/share_out.sql\n`;
  }
  if (/\.asc$/i.test(name)) {
    return `.parameter set :grid "${literal(name)}"\n.read examples/raster.sql\n`;
  }
  if (/\.geojson$/i.test(name)) return geojsonDrawing(contents);
  if (isTileset(name)) return `SELECT * FROM tiled_tiles(${contents});\n`;
  if (/\.sql$/i.test(name)) return `.read "${name}"\n`;
  return `-- Any function that takes a file's contents can read this one.\nSELECT length(${contents}) AS bytes;\n`;
}

function geojsonDrawing(contents: string): string {
  return `-- A cell's side is a hundredth of the shapes' extent, in the file's own units.
WITH file(geojson) AS (SELECT ltrim(${contents}, char(0xfeff))),
axes(extent) AS (
  SELECT max(atom) - min(atom) FROM file, json_tree(geojson)
  WHERE path GLOB '*.coordinates*' AND key IN (0, 1) AND atom NOT NULL GROUP BY key),
cell(side) AS (SELECT coalesce(nullif(max(extent), 0) / 100.0, 1) FROM axes)
SELECT hex_svg(hex_svg_cells(q, r, share), '{"y_up": true}')
FROM file, cell, hex_cover(geojson, side);
`;
}
