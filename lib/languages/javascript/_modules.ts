/** The files behind an import: relative paths, tsconfig, import maps and workspace packages. */
import { posix } from "node:path";
import { fieldsOf } from "../../mapping.ts";
import type { Resolve } from "../language.ts";
import { memoize } from "../../memoize.ts";
import { ancestors, nearest } from "../paths.ts";
import type { Project, Settings } from "../project.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts"];
const SOURCES_OF: Record<string, string[] | undefined> = {
  ".js": [".ts", ".tsx", ".jsx", ".d.ts"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};

/** Relative paths, then tsconfig and import maps, then the packages of the workspace. */
export function javascriptResolver(project: Project): Resolve {
  const aliases = aliasTargets(project);
  const packages = packageTargets(project);

  function* targets(folder: string, specifier: string): Iterable<string> {
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const target = posix.join(folder, specifier.replace(/(^|\/)\.\.?$/, "$&/"));
      yield target;
      yield* packages.entriesOf(target);
    } else {
      yield* aliases(folder, specifier);
      yield* packages.named(folder, specifier);
    }
  }

  const resolverIn = memoize((folder) =>
    memoize((specifier) => {
      for (const target of targets(folder, specifier)) {
        const found = project.first(spellings(target));
        if (found.length > 0) return found;
      }
      return [];
    })
  );
  // Bundlers allow a query, as in `./worker.ts?worker`.
  return (from, specifier) => [...resolverIn(posix.dirname(from))(specifier.split("?")[0])];
}

function* spellings(target: string): Iterable<string> {
  if (!target.endsWith("/")) {
    yield target;
    const written = posix.extname(target);
    for (const source of SOURCES_OF[written] ?? []) yield target.slice(0, -written.length) + source;
    for (const extension of EXTENSIONS) yield target + extension;
  }
  for (const extension of EXTENSIONS) yield posix.join(target, `index${extension}`);
}

/** The resolution settings of a tsconfig with those it extends. Folders are project-relative. */
interface PathSettings {
  baseUrl?: string;
  paths?: { table: Settings; folder: string };
}

/** Gives the paths, without extensions, that tsconfig and import maps make of a bare specifier. */
function aliasTargets(project: Project): (folder: string, specifier: string) => string[] {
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
function matchTable(table: Settings, key: string): string[] {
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
function stringsIn(value: unknown, depth = 0): string[] {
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

/** Paths to try for the packages that live in the project. */
interface PackageTargets {
  /** For `@acme/cart/total` or `#internal`, written in `folder`. */
  named(folder: string, specifier: string): string[];
  /** For a folder imported by its path, which may have a manifest. */
  entriesOf(folder: string): string[];
}

const OUTPUT_FOLDER = /^(\.\/)?(dist|build|lib|out)(\/|$)((esm|cjs|es|types|src)\/)?/;

/** Finds workspace packages by the `name` in their manifests, wherever they are. */
function packageTargets(project: Project): PackageTargets {
  const manifestIn = (folder: string): Settings | undefined =>
    project.readSettings(posix.join(folder, "package.json")) ??
      project.readSettings(posix.join(folder, "deno.json"));
  let foldersByName: Map<unknown, string[]> | undefined;

  function inPackage(folder: string, subpath: string): string[] {
    const { exports, source, module, main, types } = manifestIn(folder) ?? {};
    const hasSubpaths = Object.keys(fieldsOf(exports)).some((key) => key.startsWith("."));
    const declared = [
      ...matchTable(hasSubpaths ? fieldsOf(exports) : { ".": exports }, subpath),
      ...(subpath === "." ? stringsIn([source, module, main, types]) : []),
    ];
    return [...declared, `src/${subpath}`, subpath].flatMap(withSources)
      .map((target) => posix.join(folder, target));
  }

  return {
    entriesOf: (folder) => manifestIn(folder) ? inPackage(folder, ".") : [],
    named(folder, specifier) {
      if (specifier.startsWith("#")) {
        const own = ancestors(`${folder}/_`).find(manifestIn) ?? ".";
        return matchTable(fieldsOf(manifestIn(own)?.imports), specifier).flatMap(withSources)
          .map((target) => posix.join(own, target));
      }
      foldersByName ??= Map.groupBy(
        project.foldersAbove(/\.[cm]?[jt]sx?$/),
        (candidate) => manifestIn(candidate)?.name,
      );
      const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
      const homes = (foldersByName.get(name) ?? []).map((home) => `${home}/`);
      const [home] = nearest(`${folder}/_`, homes);
      return home === undefined ? [] : inPackage(home, `.${specifier.slice(name.length)}`);
    },
  };
}

/** Manifests point at compiled files, which a checkout lacks; their sources are usually in src/. */
function withSources(target: string): string[] {
  if (!OUTPUT_FOLDER.test(target)) return [target];
  const stem = target.replace(OUTPUT_FOLDER, "").replace(/(\.d)?\.[cm]?[jt]s$/, "");
  return [`src/${stem}`, target, stem];
}
