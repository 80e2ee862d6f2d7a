"use strict";

/** @type {readonly import("./index.d.cts").Loadable[]} */
const LOADABLES = ["hexboard", "hexboard_import"];

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const SUFFIXES = { win32: ".dll", darwin: ".dylib" };

/** @type {typeof import("./index.d.cts").getLoadablePath} */
function getLoadablePath(name = "hexboard") {
  if (!LOADABLES.includes(name)) {
    throw new TypeError(
      `name must be "hexboard" or "hexboard_import", got ${JSON.stringify(name)}`,
    );
  }
  // A bundler moves this file away from the loadables, and may leave it no __dirname or require.
  if (typeof __filename !== "string" || !/packages[\\/]node[\\/]index\.cjs$/.test(__filename)) {
    throw new Error(
      "hexboard cannot be bundled, since SQLite loads it from its own folder: " +
        "mark it as external, as with esbuild's --external:hexboard",
    );
  }
  const { existsSync } = require("node:fs");
  const { join } = require("node:path");
  const platform = `${process.platform}-${process.arch}`;
  const file = name + (SUFFIXES[process.platform] ?? ".so");
  const path = join(__dirname, "..", "..", "build", "node", platform, file);
  if (!existsSync(path)) {
    throw new Error(
      `this copy of hexboard has no ${file} for ${platform}: ` +
        "install it from git with scripts allowed, which compiles one",
    );
  }
  return path;
}

/** @type {typeof import("./index.d.cts").load} */
function load(db) {
  if (typeof db?.loadExtension !== "function") {
    throw new TypeError(
      "load takes a database with a loadExtension method: " +
        "better-sqlite3's, or node:sqlite's on Node 22.13 or later",
    );
  }
  try {
    for (const name of LOADABLES) db.loadExtension(getLoadablePath(name));
  } catch (cause) {
    if (!(cause instanceof Error && cause.message.includes("loading is not allowed"))) throw cause;
    throw new Error("open the database with { allowExtension: true } to load hexboard", { cause });
  }
}

module.exports = { getLoadablePath, load };
