import { posix } from "node:path";
import { fieldsOf } from "../../mapping.ts";
import { ancestors, memoize } from "../paths.ts";
import type { Project, Settings } from "../project.ts";

/** The resolution settings of a tsconfig with those it extends. Folders are project-relative. */
interface PathSettings {
  baseUrl?: string;
  paths?: { table: Settings; folder: string };
}

/** Gives the paths, without extensions, that tsconfig and import maps make of a bare specifier. */
export function aliasTargets(project: Project): (folder: string, specifier: string) => string[] {
  const configsFor = memoize((folder) =>
    ancestors(`${folder}/_`).flatMap((above) => configsIn(project, above))
  );
  return (folder, specifier) =>
    configsFor(folder).flatMap(({ baseUrl, paths }) => [
      ...(paths ? matchTable(paths.table, specifier) : [])
        .map((target) => posix.join(baseUrl ?? paths?.folder ?? ".", target)),
      ...(baseUrl === undefined ? [] : [posix.join(baseUrl, specifier)]),
    ]);
}

/**
 * The targets of `key` in a table of `paths`, `imports` or `exports`. An exact key wins, then the
 * pattern with the longest prefix; a key that ends in `/` is a pattern too.
 */
export function matchTable(table: Settings, key: string): string[] {
  if (Object.hasOwn(table, key)) return stringsIn(table[key]);
  let best = { prefixLength: -1, targets: [] as string[] };
  for (const [pattern, value] of Object.entries(table)) {
    const [prefix, suffix] = withStar(pattern).split("*");
    if (suffix === undefined || prefix.length <= best.prefixLength) continue;
    if (!key.startsWith(prefix) || !key.slice(prefix.length).endsWith(suffix)) continue;
    const matched = key.slice(prefix.length, key.length - suffix.length);
    const targets = stringsIn(value).map((target) => withStar(target).split("*").join(matched));
    best = { prefixLength: prefix.length, targets };
  }
  return best.targets;
}

/** The strings of a value, through arrays and objects of conditions. */
export function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (depth > 8) return [];
  return Object.values(fieldsOf(value)).flatMap((inner) => stringsIn(inner, depth + 1));
}

function withStar(pattern: string): string {
  return pattern.endsWith("/") && !pattern.includes("*") ? `${pattern}*` : pattern;
}

function configsIn(project: Project, folder: string): PathSettings[] {
  const configs: PathSettings[] = [];
  for (const name of ["tsconfig.json", "jsconfig.json"]) {
    const path = posix.join(folder, name);
    const settings = project.readSettings(path);
    if (!settings) continue;
    // Vite's templates keep the aliases in a referenced tsconfig.app.json.
    const referenced = stringsIn(settings.references)
      .filter((reference) => reference.endsWith(".json"))
      .map((reference) => posix.join(folder, reference));
    configs.push(...[path, ...referenced].map((file) => readConfig(project, file, new Set())));
  }
  for (const name of ["deno.json", "deno.jsonc"]) {
    const imports = project.readSettings(posix.join(folder, name))?.imports;
    if (imports) configs.push({ paths: { table: fieldsOf(imports), folder } });
  }
  return configs;
}

function readConfig(project: Project, path: string, seen: Set<string>): PathSettings {
  const settings = project.readSettings(path) ?? project.readSettings(`${path}.json`);
  if (!settings || seen.has(path)) return {};
  seen.add(path);
  const folder = posix.dirname(path);
  const config: PathSettings = {};
  for (const parent of stringsIn(settings.extends).filter((name) => name.startsWith("."))) {
    Object.assign(config, readConfig(project, posix.join(folder, parent), seen));
  }
  const { baseUrl, paths } = fieldsOf(settings.compilerOptions);
  if (typeof baseUrl === "string") config.baseUrl = posix.join(folder, baseUrl);
  if (paths) config.paths = { table: fieldsOf(paths), folder };
  return config;
}
