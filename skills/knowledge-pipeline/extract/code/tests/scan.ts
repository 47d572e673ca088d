/** Finds the tests of a file, by its language's style of writing them. */
import type { TestStyle } from "../../../../../lib/languages/language.ts";
import { tokensAt } from "../../../../../lib/languages/tokens.ts";
import type { Call, Declaration, Entry, Module, Node } from "../../../../../lib/model/form.ts";
import { lowerFile, lowerPart, treeOf } from "../../../../../lib/model/module.ts";
import {
  bareType,
  declarationsIn,
  dottedName,
  entryOf,
  forEachChild,
  is,
  isScalar,
  lastName,
  namedArgument,
  operandsOf,
  qualify,
  walk,
} from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { countBelow } from "../../../../../lib/text/lines.ts";
import { typeInPlace } from "../values/declarations.ts";
import { shortened } from "../values/shorten.ts";

/** One test, as its file describes it. */
export interface TestNote {
  /** The titles of its suites, outermost first, and then its own. */
  titles: string[];
  line: number;
  /** The function or method, where a test is one. */
  symbol?: string;
}

/** What lies around a node. */
interface Suite {
  titles: string[];
  /** The qualified name of the declaration. */
  scope?: string;
  type?: Declaration;
  /** The test function, in which tables of cases are looked for. */
  test?: Declaration;
  inFunction?: boolean;
}

/** Each test with its suites, or nothing if there are none. */
export function scanTests(
  file: ParsedFile,
  lower: (file: ParsedFile) => Module = skim,
): TestNote[] | undefined {
  const style = file.language.tests;
  if (!style || style.files?.test(file.path) === false) return undefined;
  const tests: TestNote[] = [];

  function enterDeclaration(node: Declaration, suite: Suite, style: TestStyle): Suite {
    const { name, owner, declares, line = 1 } = node;
    if (suite.inFunction || (declares !== "function" && !node.members)) return suite;
    // Symbols and titles leave out the namespace of a whole project.
    if (declares === "namespace" && file.language.lookup.namespaced) return suite;
    const scope = qualify(owner ? qualify(suite.scope, owner) : suite.scope, name);
    const titles = [...suite.titles, ...owner ? [owner] : [], titleGiven(node, style) ?? name];
    if (declares === "function") {
      if (!isTest(node, suite.type, style)) return { ...suite, inFunction: true };
      tests.push({ titles, line, symbol: scope });
      return { titles, test: node, inFunction: true };
    }
    // A module called `tests` tells a reader nothing.
    const isSilent = !(style.name || style.annotation) ||
      (declares === "namespace" && /^tests?$/.test(name));
    return { titles: isSilent ? suite.titles : titles, scope, type: node };
  }

  function enterCall(call: Call, suite: Suite, style: TestStyle): Suite {
    const callee = calleeOf(call, style);
    const isSuite = style.suites?.test(callee);
    if (!isSuite && !style.cases?.test(callee)) return suite;
    const [first, ...rest] = call.args;
    if (style.hasTables && !rest.some((it) => is(it, "function"))) return suite;
    const named = entryOf(first, "name");
    const title = titleOf(named ?? first, file) ??
      (isSuite ? dottedName(first).replace(/\.name$/, "") : functionName(first, callee, file));
    if (!title && style.hasTables && suite.test && is(first, "access")) {
      for (const row of casesIn(suite.test, first.name)) {
        const own = titleOf(row.value, file);
        if (own) tests.push({ titles: [...suite.titles, own], line: row.line ?? 1 });
      }
    }
    const hasBody = rest.length > 0 || (!isSuite && (named || style.pending?.test(callee)));
    if (!title || !hasBody) return suite;
    const titles = [...suite.titles, title];
    if (!isSuite) tests.push({ titles, line: call.line ?? 1 });
    return { ...suite, titles };
  }

  const visit = (node: Node, outer: Suite): void => {
    if (isScalar(node) || node.kind === "name") return;
    const suite = node.kind === "declaration"
      ? enterDeclaration(node, outer, style)
      : node.kind === "call"
      ? enterCall(node, outer, style)
      : outer;
    if (suite.inFunction && !style.cases) return;
    forEachChild(node, (child) => visit(child, suite));
  };
  for (const node of lower(file).body) visit(node, { titles: [] });
  return tests.length > 0 ? tests : undefined;
}

/** Most of a test file is the bodies of its tests, which say nothing of their titles. */
function skim(file: ParsedFile): Module {
  const skimming = file.language.tests?.skimming;
  if (!skimming) return lowerFile(file);
  const words = Array.from(file.text.matchAll(skimming.word), ({ index }) => index);
  return lowerPart(
    file,
    (parent, start, end) =>
      parent === skimming.block && countBelow(words, start) === countBelow(words, end),
  );
}

function isTest(func: Declaration, type: Declaration | undefined, style: TestStyle): boolean {
  const annotations = func.annotations?.map(lastName) ?? [];
  if (annotations.some((name) => style.annotation?.test(name))) return true;
  if (!style.name?.test(func.name) || annotations.some((it) => style.unless?.test(it))) {
    return false;
  }
  const { base } = style;
  return !base || (type?.bases ?? []).some((it) => base.test(lastName(bareType(it))));
}

function titleGiven({ annotations = [] }: Declaration, { title }: TestStyle): string | undefined {
  const given = annotations.find((it) => title?.test(lastName(it)));
  const text = is(given, "call") ? given.args[0] ?? namedArgument(given, "DisplayName") : undefined;
  return typeof text === "string" && text.trim() !== "" ? text : undefined;
}

/** `test.each` for `test.each(table)("title", ...)`, and nothing for the inner call. */
function calleeOf({ callee }: Call, { curried }: TestStyle): string {
  const isOuter = is(callee, "call");
  const name = dottedName(isOuter ? callee.callee : callee);
  return (curried?.test(name) ?? false) === isOuter ? name : "";
}

/** A title that is text, with `${name}` for the parts known only at run time. */
function titleOf(node: Node | undefined, file: ParsedFile): string | undefined {
  const childrenOf = (it: Node): Node[] =>
    (operandsOf(it, "text") ?? operandsOf(it, "+"))?.flatMap(childrenOf) ?? [it];
  const parts = childrenOf(node ?? null);
  if (!parts.some((part) => typeof part === "string" && part.trim() !== "")) return undefined;
  const spelled = (part: Node): string =>
    typeof part === "string" ? part : `\${${render(shortened(part, file))}}`;
  return parts.map(spelled).join("");
}

/** `Deno.test(function refunds() {})` takes its title from its function. */
function functionName(node: Node | undefined, callee: string, file: ParsedFile): string {
  if (!is(node, "function") || callee !== "Deno.test") return "";
  const tokens = tokensAt(treeOf(file), node);
  const name = tokens[tokens.indexOf("function") + 1];
  return tokens.slice(0, 2).includes("function") && name !== "(" ? name : "";
}

/** The titles in the table that `t.Run(tc.name, ...)` goes through. */
function casesIn(test: Declaration, field: string): Entry[] {
  const rows: Entry[] = [];
  walk(test, (node) => {
    if (node.kind === "table" && !operandsOf(node.type, "[]")) {
      rows.push(...node.entries.filter(({ key }) => key === field));
    }
    // In rows without keys, the title must be the first field of the table's struct.
    if (
      node.kind !== "list" || declarationsIn(typeInPlace(node.type)?.members)[0]?.name !== field
    ) return;
    for (const row of node.items) {
      if (is(row, "list")) rows.push({ value: row.items[0], line: row.line });
    }
  });
  return rows;
}
