// Names for files and tables that take nothing else's place.

export const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A file's name without its folder and its ending. */
export const stemOf = (path: string): string => path.replace(/.*\//, "").replace(/\.[^.]*$/, "");

/** The name itself if it is free, or else with _2, _3 and so on before its ending. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let n = 2; isTaken(free); n++) free = name.replace(/(\.[^.]*)?$/, `_${n}$1`);
  return free;
}
