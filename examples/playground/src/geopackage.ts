// The functions that the triggers of a GeoPackage's spatial index call. A GIS supplies them, and
// without them no row of an indexed layer could be changed.
import type { Database, SqlValue } from "@sqlite.org/sqlite-wasm";

/** In the order in which they follow the 8 bytes of a geometry's header. */
const ENVELOPE = ["ST_MinX", "ST_MaxX", "ST_MinY", "ST_MaxY"];
const FLAGS_AT = 3;
const LITTLE_ENDIAN = 0x01;
const HAS_ENVELOPE = 0x0e;
const EMPTY = 0x10;

export function addIndexFunctions(db: Database): void {
  /** Gives nothing for an empty geometry. One that lacks an envelope is written again with it. */
  function envelope(geometry: SqlValue): number[] | undefined {
    const flags = (value: SqlValue) => (value instanceof Uint8Array && value[FLAGS_AT]) || 0;
    const whole =
      flags(geometry) & (HAS_ENVELOPE | EMPTY)
        ? geometry
        : db.selectValue("SELECT gpkg_geometry(?, 0)", [geometry]);
    if (!(whole instanceof Uint8Array) || flags(whole) & EMPTY) return undefined;
    const view = new DataView(whole.buffer, whole.byteOffset);
    return ENVELOPE.map((_, i) => view.getFloat64(8 + 8 * i, !!(flags(whole) & LITTLE_ENDIAN)));
  }

  const options = { arity: 1, deterministic: true, innocuous: true };
  db.createFunction("ST_IsEmpty", (_, geometry) => Number(!envelope(geometry)), options);
  for (const [i, name] of ENVELOPE.entries()) {
    db.createFunction(name, (_, geometry) => envelope(geometry)?.[i] ?? null, options);
  }
}
