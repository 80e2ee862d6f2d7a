// The scripts of the menu.

export interface Example {
  path: string;
  title: string;
  script: string;
}

/** build.ts fills this in. */
declare const EXAMPLES: Example[];

export const examples = EXAMPLES;

export function exampleOf(script?: string): Example | undefined {
  return examples.find((example) => example.script === script);
}

/** Whether a script is an example as it came, so that the menu can make its database again. */
export function isUnedited(script = ""): boolean {
  return examples.some((example) => example.script.trim() === script.trim());
}

/** Whether a script still has most of the other's lines. */
function isEditOf(script: string, other: string): boolean {
  const lines = new Set(script.split("\n"));
  const others = other.split("\n").filter(Boolean);
  return others.filter((line) => lines.has(line)).length > others.length / 2;
}

/** Whether a script is an example, edited or not. */
export function isExample(script = ""): boolean {
  return examples.some((example) => isEditOf(script, example.script));
}

/** Examples expect an empty database. So a script that is one, or reads one, starts its own again. */
export function startsAgain(script: string, recipe?: string): boolean {
  if (!recipe || !isEditOf(script, recipe)) return false;
  return isExample(recipe) || [script, recipe].every((text) => /^\.read examples\//m.test(text));
}
