// Checks files as they are opened, and writes a first script that shows them.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { isDatabase } from "./disk.ts";
import { hexjsonScript, isTiledCompanion, tiledScript, wesnothScript } from "./maps.ts";
import type { Opened, Opening, UserFile } from "./messages.ts";
import { freeName, stemOf } from "./names.ts";
import type { Shell } from "./shell.ts";
import { describe, literal, plainMessage, quoted } from "./sql.ts";

export interface Reader {
  read(name: string): Uint8Array;
  /** Runs the body on that database, or with no name on an empty one. */
  probe<Result>(name: string | null, body: (db: Database, shell: Shell) => Result): Result;
}

/** What the writer of a script is given. It throws if the file is not what it seems. */
export interface Source {
  name: string;
  /** The SQL for the file's contents. */
  contents: string;
  text(): string;
  /** A free name for its table, which may also be given a suffix. */
  table: string;
  /** The file itself if it is a database, and otherwise an empty one. */
  db: Database;
  shell: Shell;
  /** All the open tilesets and templates. */
  companions: string[];
  warn(message: string): void;
}

const WRITERS = {
  database: databaseScript,
  csv: csvScript,
  tiled: tiledScript,
  wesnoth: wesnothScript,
  hexjson: hexjsonScript,
  geojson: geojsonScript,
  raster: rasterScript,
  sql: (source: Source) => source.text(),
};
type Kind = keyof typeof WRITERS | "companion" | "other";

const KINDS_READ =
  "The page reads SQLite databases, GeoPackage, CSV, GeoJSON, GeoTIFF, ESRI ASCII grids, " +
  "SQL, and Tiled, Wesnoth and HexJSON maps.";

function kindOf(name: string, bytes: Uint8Array): Kind {
  const ending = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
  const is = (endings: string) => endings.split(" ").includes(ending);
  if (isDatabase(bytes)) return "database";
  if (is("db db3 sqlite sqlite3 gpkg")) throw new Error("it is not a SQLite database");
  if (is("csv tsv")) return "csv";
  if (is("tmx tmj")) return "tiled";
  if (is("tsx tsj tx tj")) return "companion";
  if (is("map")) return "wesnoth";
  if (is("tif tiff asc")) return "raster";
  if (is("sql")) return "sql";
  if (!is("json geojson hexjson")) return "other";
  const json: object = Object(JSON.parse(new TextDecoder().decode(bytes)));
  if ("hexes" in json) return "hexjson";
  if ("layers" in json) return "tiled";
  if (isTiledCompanion(json)) return "companion";
  const isShape = ["features", "geometry", "geometries", "coordinates"].some((key) => key in json);
  return isShape ? "geojson" : "other";
}

export function firstScript({ fresh, files, tables }: Opening, reader: Reader): Opened {
  const opened: Opened = { files: [], script: "", alone: false, problems: [] };
  const warn = (message: string) => void opened.problems.push(message);
  const refuse = ({ name }: UserFile, error: unknown) =>
    warn(`${name} was not opened: ${plainMessage(error)}`);

  const sorted: { file: UserFile; kind: Kind }[] = [];
  for (const file of new Set([...files, ...fresh])) {
    try {
      if (!file.blob.size) throw new Error("it is empty");
      sorted.push({
        file,
        kind: file.tables ? "database" : kindOf(file.name, reader.read(file.name)),
      });
    } catch (error) {
      if (fresh.includes(file)) refuse(file, error);
    }
  }
  const ofKind = (sought: Kind) => sorted.filter(({ kind }) => kind === sought);
  const companions = [...new Set(ofKind("companion").map(({ file }) => file.name))];
  const shown = sorted.filter(({ file }) => fresh.includes(file));
  // A tileset that is opened after its map shows that map again.
  if (shown.length && shown.every(({ kind }) => kind === "companion")) {
    shown.push(...ofKind("tiled").slice(-1));
    if (!ofKind("tiled").length) warn(`${companions.join(", ")}: now open the Tiled map.`);
  }
  // A database goes first, since the others' tables go into it.
  shown.sort((a, b) => Number(b.kind === "database") - Number(a.kind === "database"));

  let taken = tables;
  const scripts: string[] = [];
  for (const { file, kind } of shown) {
    const { name } = file;
    if (kind === "companion" || kind === "other") {
      opened.files.push(file);
      if (kind === "other") warn(unknownKind(name));
      continue;
    }
    try {
      reader.probe(kind === "database" ? name : null, (db, shell) => {
        const table = freeTable(db, name, taken);
        const text = () => new TextDecoder().decode(reader.read(name));
        const contents = `readfile(${literal(name)})`;
        const script = WRITERS[kind]({ name, contents, text, table, db, shell, companions, warn });
        const own = kind === "database" ? describe(db) : undefined;
        if (fresh.includes(file)) opened.files.push({ ...file, ...own });
        if (own && opened.live) {
          const attach = `ATTACH ${literal(name)} AS ${table};`;
          scripts.push(`${attach}\nSELECT type, name, sql FROM ${table}.sqlite_schema;\n`);
        } else if (kind === "raster" && shown.length > 1) {
          warn(`${name} is open, but a raster is drawn only when it is opened alone.`);
        } else {
          scripts.push(script);
          opened.alone = kind === "raster";
          if (own) [opened.live, taken] = [name, own.tables];
        }
        taken = [...taken, table];
      });
    } catch (error) {
      refuse(file, error);
    }
  }
  return { ...opened, script: scripts.join("\n") };
}

function unknownKind(name: string): string {
  const advice = /\.(xlsx?|ods|numbers)$/i.test(name) ? "Save it as CSV UTF-8." : KINDS_READ;
  return `${name} is not a kind of file that can be shown, though readfile gives its bytes. ${advice}`;
}

/** A name after the file's that needs no quotes, and that starts no other table's name. */
function freeTable(db: Database, fileName: string, taken: string[]): string {
  const words =
    stemOf(fileName)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  let name = words.join("_");
  try {
    db.prepare(`CREATE TABLE ${name}(${name} CHECK (${name}))`).finalize();
    if (/^(main|temp|(csv|gpkg|rtree)(_.*)?)$/.test(name)) name = `my_${name}`;
  } catch {
    name = `my_${name}`;
  }
  const starts = (free: string) => (other: string) =>
    `${other}_`.toLowerCase().startsWith(`${free}_`);
  return freeName(name, (free) => taken.some(starts(free)));
}

function csvScript({ name, table, shell }: Source): string {
  shell.import(name, table);
  return `.import "${name}" ${table}
SELECT * FROM ${table};

-- To run an example on the file, take the dashes off one of the last two lines.
.parameter set :csv "${literal(name)}"
-- .read examples/csv_board.sql
-- .read examples/hot_spots.sql
`;
}

function rasterScript({ name, contents, db }: Source): string {
  // With cells this large, asc_cells only checks the file.
  const check = /\.asc$/i.test(name)
    ? `asc_cells(${contents}, 1e99, NULL, 'sum')`
    : `tiff_info(${contents})`;
  db.exec(`SELECT * FROM ${check}`);
  return `-- The values are taken as heights. For codes or counts, call tiff_cells or
-- asc_cells with the method 'mode' or 'sum'. Save GeoPackage keeps the cells.
-- To choose a cell's side in metres:
-- .parameter set :size 250
.parameter set :grid "${literal(name)}"
.read examples/raster.sql
`;
}

function databaseScript({ name, db }: Source): string {
  const { tables, isGeoPackage } = describe(db);
  const [first] = tables;
  const layer =
    isGeoPackage && db.selectArray("SELECT table_name, column_name FROM gpkg_geometry_columns");
  if (!Array.isArray(layer)) {
    const sample = first ? `SELECT * FROM ${quoted(first)} LIMIT 100;\n` : "";
    return `SELECT type, name, sql FROM sqlite_schema;\n${sample}`;
  }
  const [table, shape] = layer.map((name) => quoted(String(name)));
  const side = db.selectValue(`
    SELECT max(max(ST_MaxX(${shape})) - min(ST_MinX(${shape})), max(ST_MaxY(${shape})) - min(ST_MinY(${shape})))
    FROM ${table}`);
  return `${coverScript(`layer.${shape}`, cellSide(side), `${table} AS layer`)}
SELECT table_name, data_type, srs_id FROM gpkg_contents;
SELECT * FROM ${table} LIMIT 100;

-- To share the polygons' values out over cells, press New, and run only these:
-- .parameter set :file "${literal(name)}"
-- .read examples/share_out.sql
`;
}

function geojsonScript({ contents, db }: Source): string {
  const geojson = `ltrim(${contents}, char(0xfeff))`;
  const extent = db.selectValue(`
    SELECT max(extent) FROM (
      SELECT max(atom) - min(atom) AS extent FROM json_tree(${geojson})
      WHERE path GLOB '*.coordinates*' AND key IN (0, 1) AND atom NOT NULL GROUP BY key)`);
  const cover = `hex_cover(${geojson}, ${cellSide(extent)})`;
  if (!db.selectValue(`SELECT count(*) FROM ${cover}`)) throw new Error("it has no shapes");
  return coverScript(geojson, cellSide(extent));
}

const cellSide = (extent: unknown): number => Number((Number(extent) / 100).toPrecision(2)) || 1;

/** `from` is what gives the rows that `shape` is a column of, if it is one. */
function coverScript(shape: string, side: number, from?: string): string {
  return `-- The shapes, over the cells that they cover. A cell's side is ${side}, in the
-- file's own units.
SELECT hex_svg(
  (SELECT hex_svg_cells(q, r, share, NULL,
            '{"legend": "Share", "ramp": ["#e3ebcf", "#4f9d7e"]}')
   FROM (SELECT c.q, c.r, sum(c.share) AS share
         FROM ${from ? `${from}, ` : ""}hex_cover(${shape}, ${side}) c GROUP BY 1, 2)),
  (SELECT hex_svg_shapes(${shape}, ${side}, NULL)${from ? ` FROM ${from}` : ""}),
  '{"y_up": true}');
`;
}
