/** Tells, without tracing, that a change cannot alter any route or guard. */
import { posix } from "node:path";
import type { Import, Module, Node } from "../../../../../lib/model/form.ts";
import { declarationsIn, has, is, lastName, walk } from "../../../../../lib/model/nodes.ts";
import { isShort, signsOf } from "../../../extract/code/routes/scan.ts";
import { namesOf } from "../../../extract/code/routes/variables.ts";
import { anyWord, type Trees } from "./trees.ts";

/** When more files than this name what has changed, tracing is the quicker way to know. */
const MAX_READERS = 40;
const POSITIONS = new Set(["line", "endLine", "start", "end"]);

/** Code as text that is the same wherever the code stands. `replace` may leave more out. */
export function shapeOf(code: unknown, replace = (value: unknown): unknown => value): string {
  return JSON.stringify(code, (key, value) => POSITIONS.has(key) ? undefined : replace(value));
}

/** Whether a file at which tracing starts has changed, or something that such a file may reach. */
export function mayAlterRoutes(trees: Trees): boolean {
  const { before, after, files } = trees.change;
  let names = new Set<string>();
  for (const file of files) {
    const [old, now] = [trees.form(before, file.before), trees.form(after, file.after)];
    const [was, is] = [partsOf(trees, old, file.before), partsOf(trees, now, file.after)];
    const differing = [...was, ...is].filter(([shape]) => !was.has(shape) || !is.has(shape));
    const isSame = file.before === file.after && [...was.keys()].join() === [...is.keys()].join();
    if (isSame) continue;
    if (trees.isEntry(before, file.before) || trees.isEntry(after, file.after)) return true;
    for (const [, named] of differing) for (const name of named) names.add(name);
  }
  const seen = new Set<string>();
  for (let parsed = 0; names.size > 0;) {
    for (const name of names) seen.add(name);
    const pattern = anyWord(names);
    const readers = trees.matching(after, pattern);
    parsed += readers.length;
    if (parsed > MAX_READERS || readers.some((path) => trees.isEntry(after, path))) return true;
    const passedOn = readers.flatMap((path) => [...partsOf(trees, trees.form(after, path), path)])
      .flatMap(([shape, named]) => pattern.test(shape) ? named : []);
    names = new Set(passedOn).difference(seen);
  }
  return false;
}

/** What tracing can see of each import and statement, with the names by which it is reached. */
function partsOf(trees: Trees, form: Module | undefined, path = ""): Map<string, string[]> {
  const { imports = [], body = [] } = form ?? {};
  const { name, dir } = posix.parse(path);
  const module = name === "index" ? posix.basename(dir) : name;
  const used = shapeOf(body, (value) => traceable(trees, value, imports));
  const bindings = imports.flatMap(({ specifier, names, reexport }) =>
    (names.length > 0 ? names : [{ imported: "*", local: module }])
      .filter(({ local }) =>
        reexport || trees.language.lookup.declaresByAssigning || used.includes(`"${local}"`)
      )
      .map((
        { imported, local },
      ): [string, string[]] => [`${specifier} ${imported} ${local}`, [local]])
  );
  const statements = body.flatMap(partsIn).map(({ node, names }): [string, string[]] => [
    shapeOf(node, (value) => traceable(trees, value, imports)),
    names.map((it) => it === "default" ? module : it),
  ]);
  return new Map([...bindings, ...statements]);
}

/** A statement with the names that it declares or calls. A method is known by its own name too. */
function partsIn(node: Node): { node: Node; names: string[] }[] {
  if (!is(node, "declaration")) return [{ node, names: callsIn([node]) }];
  const names = has(node, "default") ? [node.name, "default"] : [node.name, ...namesOf(node)];
  const calls = is(node.value, "function") && node.name === "main" ? callsIn(node.value.body) : [];
  const isNamespace = node.declares === "namespace";
  const inner = isNamespace ? declarationsIn(node.members).flatMap(partsIn) : [];
  return isNamespace ? inner : [{ node, names: [...names, ...calls] }];
}

/** Of a long function that shows no sign, only the calls that may hand a router on can matter. */
function traceable({ language }: Trees, value: unknown, imports: Import[]): unknown {
  const node = value as Node;
  if (is(node, "markup")) return undefined;
  if (!is(node, "function") || isShort(node) || signsOf(language).inCode(node, imports)) {
    return value;
  }
  return { parameters: node.parameters, calls: callsIn(node.body) };
}

/** The functions that some statements call for their effect, with a variable among the arguments. */
function callsIn(body: Node[]): string[] {
  const names: string[] = [];
  walk(body, (node, parent) => {
    const isStatement = !parent || /^(?:if|block|loop|try)$/.test(parent.kind);
    if (
      node.kind === "call" && isStatement &&
      node.args.some((it) => is(it, "name") || is(it, "access"))
    ) {
      names.push(lastName(node));
    }
    return node.kind !== "function";
  });
  return names;
}
