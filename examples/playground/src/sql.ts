// Names and text as SQL spells them, and questions about a database's schema.
import type { Database } from "@sqlite.org/sqlite-wasm";

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const texts = (db: Database, sql: string): string[] => db.selectValues(sql).map(String);

/** The tables leave out shadow tables, and those that SQLite or a GeoPackage keeps for itself. */
export function describe(db: Database): { tables: string[]; isGeoPackage: boolean } {
  const sql = `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type <> 'shadow' ORDER BY name`;
  const all = texts(db, sql);
  const tables = all.filter((name) => !/^(sqlite|gpkg|rtree)_/.test(name));
  return { tables, isGeoPackage: all.includes("gpkg_geometry_columns") };
}

/** Without the result code that SQLite's JavaScript API puts in front. */
export function plainMessage(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^SQLITE_\w+: sqlite3 result code \d+: /, "");
}
