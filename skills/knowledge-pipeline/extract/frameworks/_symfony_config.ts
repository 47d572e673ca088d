/** Symfony's YAML: routes, the folders that routes are imported from, and `access_control`. */
import { posix } from "node:path";
import { fieldsOf, isMapping } from "../../../../lib/mapping.ts";
import type * as yaml from "../../../../lib/yaml.ts";
import type { Program } from "../code/routes/program.ts";
import type { Site } from "../code/routes/router.ts";
import { Scope } from "../code/routes/scope.ts";

/** What the imports round a route say of it. */
export interface Imported {
  /** One for each locale, if they differ. */
  prefixes: string[];
  namePrefix: string;
  methods?: string[];
  dropsRootSlash: boolean;
  via: string[];
}

/** A route, or an import of the controllers that `covers` accepts. */
export type Entry =
  & { imported: Imported }
  & (
    | { name: string; paths: string[]; methods?: string[]; controller?: string; site: Site }
    | { covers(path: string): boolean }
  );

/** One line of `access_control`. */
export interface AccessRule {
  pattern: RegExp;
  methods?: string[];
  /** Its roles, or its expression. */
  demands: string[];
  site: Site;
}

export const NOT_IMPORTED: Imported = {
  prefixes: [""],
  namePrefix: "",
  dropsRootSlash: false,
  via: [],
};
const YAML = /\.ya?ml$/;
/** A pattern is taken for the folder that it starts in. */
const WILDCARDS = /[^/]*[*{].*/;
const MAX_IMPORT_DEPTH = 8;

let library: typeof yaml | undefined;

/** Loads the YAML library, which is too slow to load wherever the frameworks are. */
export async function loadYaml(): Promise<void> {
  library ??= await import("../../../../lib/yaml.ts");
}

/** The configuration of the application in one folder. */
export class Configuration {
  constructor(private readonly program: Program, private readonly root: string) {}

  /** In the order in which Symfony reads them. */
  entries(): Entry[] {
    const names = this.program.sources.readText(`${this.root}config/routes/`)?.split("\n") ?? [];
    const files = [...names.map((it) => `config/routes/${it}`), ...MAIN_FILES];
    return files.filter((it) => YAML.test(it))
      .flatMap((file) => this.#entriesIn(this.root + file, NOT_IMPORTED));
  }

  accessRules(): AccessRule[] {
    return SECURITY_FILES.flatMap((file) => {
      const { fields, siteOf } = this.#read(this.root + file);
      return [fieldsOf(fields.security).access_control ?? []].flat().flatMap((written, index) => {
        const { path = "", methods, role, roles = role, allow_if } = fieldsOf(written);
        const [pattern, demands] = [patternOf(String(path)), listOf([roles, allow_if].flat())];
        const site = siteOf("security", "access_control", index);
        return pattern ? [{ pattern, methods: methodsOf(methods), demands, site }] : [];
      });
    });
  }

  #entriesIn(file: string, outer: Imported): Entry[] {
    if (outer.via.includes(file) || outer.via.length > MAX_IMPORT_DEPTH) return [];
    const { fields, siteOf } = this.#read(file);
    const all = Object.entries({ ...fields, ...fieldsOf(fields["when@prod"]) });
    return all.filter(([name]) => !name.startsWith("when@")).flatMap(([name, written]): Entry[] => {
      const own = fieldsOf(written);
      const [site, methods] = [siteOf(name), methodsOf(own.methods)];
      if (own.path !== undefined) {
        const [controller] = listOf(own.controller ?? fieldsOf(own.defaults)._controller);
        return [{ imported: outer, site, name, paths: listOf(own.path), methods, controller }];
      }
      const prefixes = listOf(own.prefix ?? "").map((it) => `/${it}`.replace(/^\/+/, "/"));
      const imported = {
        prefixes: outer.prefixes.flatMap((it) => prefixes.map((p) => it + p.replace(/\/+$/, ""))),
        namePrefix: outer.namePrefix + (own.name_prefix ?? ""),
        methods: outer.methods ?? methods,
        dropsRootSlash: own.trailing_slash_on_root === false,
        via: [...outer.via, file],
      };
      const [resource] = listOf(fieldsOf(own.resource).path ?? own.resource);
      if (resource === undefined) return [];
      const [target, ...excluded] = [resource, ...listOf(own.exclude)]
        .map((it) => this.#located(it, file));
      if (YAML.test(target)) return this.#entriesIn(target, imported);
      const [isIn, isOut] = [[target.replace(WILDCARDS, "")], excluded].map(holding);
      return [{ imported, covers: (path) => isIn(path) && !isOut(path) }];
    });
  }

  /** `@AppBundle/Controller` is taken to be in `src`, where an application keeps its own bundles. */
  #located(resource: string, from: string): string {
    if (resource === "routing.controllers" || resource === "attributes") return `${this.root}src`;
    if (resource.startsWith("@")) return `${this.root}src/${resource.slice(1)}`;
    return posix.join(from, "..", resource);
  }

  #read(path: string): { fields: Record<string, unknown>; siteOf(...keys: PropertyKey[]): Site } {
    const scope = new Scope({ path, form: { imports: [], body: [], damaged: [] }, isEntry: false });
    const text = this.program.sources.readText(path);
    let document: yaml.Yaml | undefined;
    try {
      [document] = text === undefined ? [] : library!.parseYamlStream(text, path);
    } catch (error) {
      if (!(error instanceof library!.YamlError)) throw error;
      this.program.unreadable.push({ path, line: error.line, reason: error.reason });
    }
    return {
      fields: fieldsOf(document?.value),
      siteOf: (...keys) => ({ scope, line: document?.lineOf(keys) ?? 1 }),
    };
  }
}

const MAIN_FILES = ["config/routes.yaml", "config/routes.yml", "app/config/routing.yml"];
const SECURITY_FILES = [
  "config/packages/security.yaml",
  "config/packages/security.yml",
  "app/config/security.yml",
];

/** Whether a file is one of some places, or lies below one. */
function holding(places: string[]): (path: string) => boolean {
  return (path) => places.some((it) => `${path}/`.startsWith(it.replace(/\/?$/, "/")));
}

/** A text, the texts of a list, or those of a mapping by locale. */
function listOf(value: unknown): string[] {
  const items = isMapping(value) ? Object.values(value) : [value].flat();
  return items.filter((it) => typeof it === "string");
}

function methodsOf(value: unknown): string[] | undefined {
  const methods = listOf(value).flatMap((it) => it.toUpperCase().split("|"));
  return methods.length > 0 ? methods : undefined;
}

/** A pattern that repeats a group is left out, since matching it could take forever. */
function patternOf(written: string): RegExp | undefined {
  if (/\)[*+{]/.test(written) || written.split(/[*+]/).length > 6) return undefined;
  try {
    return new RegExp(written.replace(/%[\w.]+%/g, "[^/]+"));
  } catch {
    return undefined;
  }
}
