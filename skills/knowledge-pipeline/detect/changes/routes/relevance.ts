/** Tells, without tracing, that a change cannot alter any route or guard. */
import { memoize } from "../../../../../lib/memoize.ts";
import type { Language } from "../../../../../lib/languages/table.ts";
import { namesOf } from "../../../../../lib/model/declarations.ts";
import type { Declaration, Import, Node } from "../../../../../lib/model/form.ts";
import {
  declarationsIn,
  has,
  is,
  lastName,
  shapeOf,
  walk,
} from "../../../../../lib/model/nodes.ts";
import type { FileTree } from "../../../../../lib/source/file_tree.ts";
import { isBare, isShort, signsOf } from "../../../extract/code/routes/scan.ts";
import { moduleName } from "../../../extract/code/routes/trials.ts";
import { anyWord, type Trees } from "./trees.ts";

/** An import or a statement, as far as tracing can see it. */
interface Part {
  shape: string;
  /** The names by which other code reaches it. */
  names: string[];
  /** For a method, the class that its callers must get hold of. */
  owner?: string;
  /** Whether it may touch a router itself. */
  routes: boolean;
}

/** When more files than this use what has changed, tracing is the quicker way to know. */
const MAX_READERS = 150;
/** The same for the searches for those files, each of which looks through the whole language. */
const MAX_SEARCHES = 60;
/** In a shape, a name that is declared and not used. */
const DECLARED_NAME = /"declares":"\w+","name":"[^"]*"/g;

/** Whether a part that has changed may touch a router, or is used by one that may. */
export function mayAlterRoutes(trees: Trees): boolean {
  const { before, after, files } = trees.change;
  const pending: { path: string; parts: Part[] }[] = [];
  for (const file of files) {
    const [was, now] = [partsOf(trees, before, file.before), partsOf(trees, after, file.after)];
    const isMoved = file.before !== file.after;
    const without = (parts: Part[], others: Part[]): Part[] =>
      parts.filter(({ shape }) => isMoved || !others.some((other) => other.shape === shape));
    const order = (parts: Part[]): string =>
      parts.filter((it) => it.routes).map((it) => it.shape).join();
    if (order(was) !== order(now)) return true;
    pending.push({
      path: file.after ?? file.before!,
      parts: [...without(was, now), ...without(now, was)],
    });
  }
  const [seen, read] = [new Set<string>(), new Set<string>()];
  const partsIn = memoize((path) => partsOf(trees, after, path));
  let searches = 0;
  for (const { path, parts } of pending) {
    if (parts.some(({ routes }) => routes)) return true;
    const names = parts.flatMap((it) => it.names).filter((name) => !seen.has(`${path} ${name}`));
    if (names.length === 0) continue;
    if (++searches > MAX_SEARCHES) return true;
    for (const name of names) seen.add(`${path} ${name}`);
    const pattern = anyWord(names);
    for (const reader of trees.readersOf(path, names, parts.flatMap((it) => it.owner ?? []))) {
      if (read.add(reader).size > MAX_READERS) return true;
      pending.push({
        path: reader,
        parts: partsIn(reader).filter((it) =>
          pattern.test(it.shape.replace(DECLARED_NAME, "")) ||
          (it.routes && pattern.test(it.names.join()))
        ),
      });
    }
  }
  return false;
}

function partsOf(trees: Trees, tree: FileTree, path: string | undefined): Part[] {
  const form = trees.form(tree, path);
  if (!form || path === undefined) return [];
  const signs = signsOf(trees.language);
  const { imports, body } = form;
  const fromEntries = imports.filter((it) => trees.leadsToEntry(tree, path, it));
  const isNear = fromEntries.length > 0 || trees.isEntry(tree, path) ||
    trees.language.lookup.seesPackage === true || trees.language.lookup.namespaced === true;
  const imported = anyWord(fromEntries.flatMap(({ names }) => names.map(({ local }) => local)));
  const servesExports = signs.inPath(path) || body.some((node) => signs.isDirective(node));
  const traceable = (node: Node): unknown => {
    if (is(node, "markup")) return undefined;
    // Far from any router, a type cannot turn a value into one.
    if (!isNear && is(node, "declaration") && !is(node.type, "operation")) {
      return { ...node, type: undefined };
    }
    if (!is(node, "function") || isShort(node) || (isNear && signs.inCode(node, imports))) {
      return is(node, "function") ? { ...node, returns: undefined } : node;
    }
    // Such a function may still be a handler, whose parameters ask for guards.
    const parameters = node.parameters.map((it) =>
      is(it.value, "call") ? it : { ...it, value: undefined }
    );
    return { parameters, calls: isNear ? callsIn(node.body) : [] };
  };
  const own = moduleName(path, trees.language.lookup.importsPackages);
  const statements = body.filter((node) => !isSignature(node, trees.language)).flatMap(statementsIn)
    .map(({ node, owner }): Part => {
      const shape = shapeOf(node, traceable);
      const isExport = is(node, "declaration") && has(node, "exported");
      const routes = (servesExports && isExport) || (isNear && signs.inCode(node, imports)) ||
        imported.test(shape);
      if (!is(node, "declaration")) return { shape, names: callsIn([node]), routes };
      const names = owner && has(node, "constructor") ? [owner] : namesIn(node, own, isNear);
      return { shape, names, owner, routes };
    });
  return [...imports.flatMap((it) => bindingsOf(it, { own, servesExports })), ...statements];
}

function bindingsOf(
  { specifier, names, reexport }: Import,
  { own, servesExports }: { own: string; servesExports: boolean },
): Part[] {
  return (names.length > 0 ? names : [{ imported: "*", local: "default" }]).map((
    { imported, local },
  ) => ({
    shape: `${specifier} ${imported} ${local}`,
    names: local !== "default" ? [local] : reexport ? [own] : [],
    routes: reexport && servesExports,
  }));
}

/** A declaration's names, and those of the functions that it may hand a router to. */
function namesIn(node: Declaration, module: string, isNear: boolean): string[] {
  const names = [node.name, ...namesOf(node)].filter((name) => name !== "default");
  const calls = isNear && is(node.value, "function") && node.name === "main"
    ? callsIn(node.value.body)
    : [];
  return [...names, ...has(node, "default") ? [module] : [], ...calls];
}

/** What a statement consists of. A class is its head, with the heads of its methods, and their bodies. */
function statementsIn(node: Node): { node: Node; owner?: string }[] {
  if (!is(node, "declaration") || !node.members) return [{ node }];
  const { members, declares, name: owner } = node;
  if (declares === "namespace") return members.flatMap(statementsIn);
  const methods = declarationsIn(members).filter(({ value }) => is(value, "function"));
  const heads = members.map((it) =>
    is(it, "declaration") && is(it.value, "function") ? { ...it, value: undefined } : it
  );
  return [{ node: { ...node, members: heads } }, ...methods.map((it) => ({ node: it, owner }))];
}

/** Whether a statement only declares a type that nothing is traced through. */
function isSignature(node: Node, language: Language): boolean {
  return is(node, "declaration") && node.members !== undefined && isBare(node.declares, language);
}

/** The functions that some statements call for their effect, with a variable among the arguments. */
function callsIn(body: Node[]): string[] {
  const names: string[] = [];
  walk(body, (node, parent) => {
    const isStatement = !parent || /^(?:if|block|loop|try)$/.test(parent.kind);
    const handsOn = node.kind === "call" &&
      node.args.some((it) => is(it, "name") || is(it, "access"));
    if (isStatement && handsOn) names.push(lastName(node));
    return node.kind !== "function";
  });
  return names;
}
