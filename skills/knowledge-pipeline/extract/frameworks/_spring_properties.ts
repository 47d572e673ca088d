import type { Program } from "../code/routes/program/program.ts";
import { type Text, text, UNRESOLVED } from "../code/routes/program/values.ts";

const FILES = ["application.properties", "application.yml", "application.yaml"];
/** An innermost `${name}` or `${name:default}`. A default may hold a path's own `{id}`. */
const PLACEHOLDER = /\$\{([^:{}]*)(?::((?:[^${}]|\{[^{}]*\})*))?\}/g;
/** A property may refer to itself. */
const MAX_ROUNDS = 5;

/** The value of a key, in the flat layout of properties or the indented one of YAML. */
function propertyIn(file: string, key: string): string | undefined {
  const parents: { indent: number; name: string }[] = [];
  // Later documents of a YAML file belong to profiles.
  for (const line of file.replace(/^---/, "").split(/^#?---/m, 1)[0].split(/\r?\n/)) {
    const [, space, name, value] = /^([ \t]*)([\w.-]+)[ \t]*[:=](.*)/.exec(line) ?? [];
    if (name === undefined) continue;
    while ((parents.at(-1)?.indent ?? -1) >= space.length) parents.pop();
    parents.push({ indent: space.length, name });
    if (parents.map((parent) => parent.name).join(".") !== key) continue;
    return value.split(" #")[0].trim().replace(/^(["'])(.*)\1$/, "$2");
  }
  return undefined;
}

/** Fills placeholders from the default profile of the module that holds `source`. */
export function withProperties(path: Text, source: string, { readText }: Program): Text {
  const folder = `${/^(?:.*\/)?(?=src\/main\/)/.exec(source)?.[0] ?? ""}src/main/resources/`;
  const via = [...path.via];
  const fill = (_: string, key: string, fallback: string | undefined): string => {
    for (const file of FILES.map((name) => folder + name)) {
      const value = propertyIn(readText(file) ?? "", key);
      if (value === undefined) continue;
      via.push(file);
      return value;
    }
    return fallback ?? UNRESOLVED;
  };
  let filled = path.text;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    filled = filled.slice(0, 2000).replace(PLACEHOLDER, fill);
  }
  return text(filled.replace(PLACEHOLDER, UNRESOLVED), via);
}
