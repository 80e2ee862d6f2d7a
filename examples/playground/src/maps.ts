// First scripts for the maps of Tiled, Wesnoth and HexJSON. Each makes a table of cells, and draws
// the map's own terrain.
import type { Source } from "./opening.ts";
import { literal, plainMessage, texts } from "./sql.ts";

/** A map's art is not at hand, so a terrain with one of these words in its name gets that colour. */
const COLOURS: [RegExp, string][] = [
  [/deep|ocean/i, "#5d93bd"],
  [/ford|shallow/i, "#bfdfea"],
  [/water|sea\b|lake|river/i, "#86bcd9"],
  [/swamp|marsh/i, "#7fa89a"],
  [/forest|wood|tree|jungle/i, "#5f9160"],
  [/grass|plain|field|meadow/i, "#d5e4b4"],
  [/hill/i, "#c2a878"],
  [/mountain|rock/i, "#8a8078"],
  [/sand|desert|beach/i, "#efdfa8"],
  [/snow|ice\b/i, "#eef3f6"],
  [/road|bridge|dirt/i, "#d9c7b0"],
  [/keep|castle/i, "#b5534a"],
  [/village|town|city/i, "#e39a4c"],
  [/cave/i, "#7d6a8a"],
  [/wall|void/i, "#55595e"],
  [/^other$/, "#d0d0d0"],
];

function terrainStyle(terrains: string[]): string {
  const colours = terrains.flatMap((terrain) => {
    const colour = COLOURS.find(([words]) => words.test(terrain))?.[1];
    return colour ? [[terrain, colour]] : [];
  });
  // Two terrains in one colour could not be told apart, so only the first gets it.
  const distinct = colours.filter(([, a], i) => colours.findIndex(([, b]) => a === b) === i);
  const style = {
    legend: "Terrain",
    colours: distinct.length ? Object.fromEntries(distinct) : undefined,
  };
  return literal(JSON.stringify(style, null, 1).replace(/\n */g, " "));
}

function picture(layers: string[], title: string, orientation: unknown): string {
  const options = literal(JSON.stringify({ title, orientation }));
  return `SELECT hex_svg(\n${layers.map((layer) => `  (SELECT ${layer}),\n`).join("")}  ${options});\n`;
}

/** Whether a JSON file is a tileset or a template. */
export function isTiledCompanion(json: object): boolean {
  return "tilewidth" in json || ("type" in json && json.type === "template");
}

export function tiledScript({ name, contents, table, db, companions, warn }: Source): string {
  const orientation = db.selectValue(`SELECT orientation FROM tiled_map(${contents})`);
  const pairs = companions.map(
    (name) => `\n  ${literal(name)}, CAST(readfile(${literal(name)}) AS TEXT)`,
  );
  let files = `json_object(${pairs})`;
  const works = (reader: string, loss: string) => {
    try {
      return db.exec(`SELECT count(*) FROM ${reader}(${contents}, ${files})`);
    } catch (error) {
      db.exec(`SELECT count(*) FROM tiled_cells(${contents})`);
      const cause = plainMessage(error).replace(/^\w+: |: pass it .*/g, "");
      warn(`${name} is shown without ${loss}: ${cause}. Open that file too.`);
      return false;
    }
  };
  const hasTilesets = works("tiled_tiles", "its tiles' names and costs");
  if (!hasTilesets) files = "NULL";
  const hasObjects = hasTilesets && works("tiled_objects", "its objects");

  const tables = `CREATE TABLE ${table}_file AS
SELECT ${contents} AS map, ${files} AS files;

CREATE TABLE IF NOT EXISTS ${table}_layers AS
SELECT q, r, layer, gid FROM ${table}_file, tiled_cells(map, files);

CREATE TABLE ${table}_tiles AS
SELECT first_gid + tile AS gid, tileset, class AS terrain,
       properties ->> 'cost' AS cost, properties ->> 'blocked' AS blocked
FROM (SELECT DISTINCT tileset, gid - tile AS first_gid
      FROM ${table}_file, tiled_cells(map, files))
JOIN (SELECT t.* FROM ${table}_file, tiled_tiles(map, files) t) USING (tileset);
`;
  db.exec(tables);
  const used = `SELECT DISTINCT terrain FROM ${table}_tiles WHERE gid IN (SELECT gid FROM ${table}_layers)`;
  const style = terrainStyle(texts(db, used));
  const writes = db
    .selectArrays(
      `SELECT layer, count(*) FROM tiled_layers(${contents}) WHERE kind = 'tile' GROUP BY layer`,
    )
    .map(([layer, count]) => {
      const text = literal(String(layer));
      if (count !== 1)
        return `-- Several layers are named ${JSON.stringify(layer)}, so they stay as they are.\n`;
      return `UPDATE ${table}_file SET map = tiled_write(map, ${text},
  (SELECT hexmap(q, r, gid) FROM ${table}_layers WHERE layer = ${text}));\n`;
    });
  const layers = [`hex_svg_cells(q, r, terrain, NULL, ${style})\n   FROM ${table}`];
  if (hasObjects) {
    layers.push(`hex_svg_marks(q, r, NULL, name) FROM ${table}_file, tiled_objects(map, files)`);
  }
  return `${tables}
-- Edit the map here. Edits stay, and the picture and the saved map show them.
-- UPDATE ${table}_layers SET gid = 1 WHERE q < 3;

-- The top tile names a cell, and the dearest sets its cost.
CREATE TABLE ${table} AS
SELECT q, r, terrain, iif(blocked, NULL, coalesce(cost, 1)) AS cost
FROM (SELECT q, r, coalesce(terrain, 'tile ' || gid) AS terrain,
             row_number() OVER (cell ORDER BY l.rowid DESC) AS depth,
             max(cost) OVER cell AS cost, max(blocked) OVER cell AS blocked
      FROM ${table}_layers l LEFT JOIN ${table}_tiles USING (gid)
      WHERE gid > 0 WINDOW cell AS (PARTITION BY q, r))
WHERE depth = 1;

${picture(layers, name, orientation)}
SELECT * FROM ${table}_tiles;

${writes.join("")}SELECT writefile(${literal(`build/${name}`)}, map) AS bytes_written FROM ${table}_file;
`;
}

export function wesnothScript({ name, contents, table, db }: Source): string {
  const cells = `CREATE TABLE ${table} AS
SELECT q, r, terrain AS code, overlay, location, CASE
  WHEN overlay GLOB 'V*' THEN 'village' WHEN overlay GLOB 'F*' THEN 'forest'
  WHEN overlay GLOB 'B*' THEN 'road' WHEN terrain GLOB 'Wo*' THEN 'deep water'
  ELSE coalesce('{"A": "snow", "C": "castle", "D": "sand", "G": "grass",
    "H": "hills", "K": "castle", "M": "mountains", "R": "road", "S": "swamp",
    "U": "cave", "W": "water", "X": "wall"}' ->> substr(terrain, 1, 1), 'other')
  END AS terrain
FROM wesnoth_cells(${contents})
WHERE NOT border AND terrain <> '_off';
`;
  db.exec(cells);
  const terrains = texts(db, `SELECT DISTINCT terrain FROM ${table} ORDER BY 1`);
  if (!terrains.length) throw new Error("it has no cells inside its border");
  const layers = [
    `hex_svg_cells(q, r, terrain, NULL, ${terrainStyle(terrains)})\n   FROM ${table}`,
    `hex_svg_marks(q, r, NULL, location) FROM ${table} WHERE location NOT NULL`,
  ];
  return `${cells}\n${picture(layers, name, "flat")}\nSELECT * FROM ${table};\n`;
}

export function hexjsonScript({ name, contents, table, db, text }: Source): string {
  const cells = `CREATE TABLE ${table} AS SELECT * FROM hexjson_cells(${contents});\n`;
  db.exec(cells);
  const layer = `hex_svg_cells(q, r, coalesce(properties ->> 'terrain', properties ->> 'colour', '#d5e4b4'),
                        coalesce(properties ->> 'n', properties ->> 'name', id))
   FROM ${table}`;
  const orientation = /"(odd|even)-q"/.test(text()) ? "flat" : "pointy";
  return `${cells}\n${picture([layer], name, orientation)}\nSELECT * FROM ${table};\n`;
}
