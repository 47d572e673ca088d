import { walk } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  itemsOf,
  list,
  makingOf,
  stringOf,
  type Text,
  text,
  UNRESOLVED,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const CONTROLLERS = ["", "Rest", "RepositoryRest", "BasePathAware"].map((it) => `${it}Controller`);
const MAPPINGS = ["Get", "Post", "Put", "Patch", "Delete"]
  .flatMap((verb) => [`${verb}Mapping`, `${verb}Exchange`]).concat(
    "RequestMapping",
    "HttpExchange",
  );
const PROPERTY_FILES = ["application.properties", "application.yml", "application.yaml"];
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
function withProperties(path: Text, source: string, { sources }: Program): Text {
  const folder = `${moduleOf(source)}src/main/resources/`;
  const via = [...path.via];
  const fill = (_: string, key: string, fallback: string | undefined): string => {
    for (const file of PROPERTY_FILES.map((name) => folder + name)) {
      const value = propertyIn(sources.readText(file) ?? "", key);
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

/** The folder of the Maven or Gradle module that holds a source file. */
export function moduleOf(source: string): string {
  return /^(?:.*\/)?(?=src\/main\/)/.exec(source)?.[0] ?? "";
}

/** An annotation and, if it is one of the project's own, the one that it is composed of. */
function composed(program: Program, calls: Call[], words: string[]): [Call, Call] | undefined {
  for (const call of calls) {
    const inner = call.callee?.kind === "class"
      ? program.calls.annotationsOf(call.callee).find((it) => words.includes(it.word))
      : undefined;
    if (inner || words.includes(call.word)) return [call, inner ?? call];
  }
  return undefined;
}

function pathsOf(calls: [Call, Call]): Value {
  const [{ program, site }] = calls;
  const written = calls.map((call) => call.argument(0, "value", "path", "url")).find(Boolean);
  const paths = itemsOf(written).map((path) =>
    withProperties(asText(path), site.scope.file.path, program)
  );
  return paths.length > 0 ? list(paths) : text("");
}

/** Whether the predicate of an `addPathPrefix` picks a controller. */
function picks(
  { program, args: [, predicate] }: Call,
  controller: Class,
  onClass: Call[],
): boolean {
  const named = (makingOf(predicate)?.args ?? []).map((it) => stringOf(it) ?? wordOf(it) ?? "");
  walk(predicate?.kind === "function" ? predicate.func.body : [], (node) => {
    if (
      node.kind === "access" && node.name === "class" && typeof node.of === "object" &&
      node.of?.kind === "name"
    ) named.push(node.of.name);
    if (node.kind === "call") named.push(...node.args.filter((it) => typeof it === "string"));
  });
  const own = [
    ...onClass.map(({ word }) => word),
    ...program.classes.lineage(controller).map(wordOf),
  ];
  const folder = controller.scope.file.path.replaceAll("/", ".");
  return named.length === 0 ||
    named.some((name) => own.includes(name) || (name.includes(".") && folder.includes(`${name}.`)));
}

function declare(program: Program, controller: Class, root: Router, prefixes: Call[]): void {
  const { classes, calls } = program;
  const onClass = classes.ownLineage(controller).flatMap((each) => calls.annotationsOf(each));
  if (!composed(program, onClass, CONTROLLERS)) return;
  const module = moduleOf(controller.scope.file.path);
  const prefix = prefixes.find((it) =>
    moduleOf(it.path) === module && picks(it, controller, onClass)
  );
  const app = prefix?.group(root, withProperties(asText(prefix.args[0]), prefix.path, program)) ??
    root;
  const shared = composed(program, onClass, MAPPINGS);
  const router = shared ? shared[0].group(app, pathsOf(shared)) : app;
  for (const declarations of classes.inheritedMethods(controller, { overloads: true })) {
    const mapping = composed(
      program,
      declarations.flatMap((each) => calls.annotationsOf(each)),
      MAPPINGS,
    );
    if (!mapping) continue;
    const [written, meant] = mapping;
    const named = methodNamed(meant.word.replace(/Mapping|Exchange/, ""));
    const listed = [written, meant, ...shared ?? []].map((call) => call.named.get("method")).find(
      Boolean,
    );
    const handler = declarations.find(({ scope }) => scope === written.site.scope);
    written.route(router, {
      methods: named ? [named] : methodsIn(listed),
      path: pathsOf(mapping),
      handler: handler && { ...handler, self: controller },
      middleware: declarations.flatMap((it) => it === handler ? [] : calls.middlewareOn(it)),
    });
  }
}

/**
 * Spring MVC and WebFlux controllers. A Feign client is no controller, so it is never read.
 *
 * It follows class and method mappings, interfaces, base classes, composed annotations,
 * `addPathPrefix`, and `${placeholders}` from the module's `application.properties` or
 * `application.yml`.
 */
export function spring(): Framework {
  const prefixes: Call[] = [];
  const framework: Framework = {
    joining: "slashed",
    signs: [...MAPPINGS, ...CONTROLLERS].map((word) => `@${word}`).concat("addPathPrefix/2"),
    settingsFiles: /\/application\.(?:properties|ya?ml)$/,
    routerOfType: (type) =>
      type.endsWith("PathMatchConfigurer") ? new Router(framework, "part") : undefined,
    callRouter(router, call) {
      if (call.name === "addPathPrefix") prefixes.push(call);
      return router;
    },
    finish(program) {
      const root = new Router(framework, "app");
      for (const each of program.classes.concrete) declare(program, each, root, prefixes);
    },
  };
  return framework;
}
