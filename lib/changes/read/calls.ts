/** Tells what a call is, and hands it to the reader of queries, of constraints or of arguments. */
import type { Node } from "../../model/form.ts";
import { childrenOf, is, isScalar, reference, UNREAD } from "../../model/nodes.ts";
import type { ChangeKind } from "../change.ts";
import { argumentsOf, chainOf, type Link, spanOf } from "../expressions.ts";
import * as says from "../vocabulary.ts";
import { readArguments } from "./arguments.ts";
import { readCondition } from "./conditions.ts";
import { declaredBy, readDeclaring } from "./constraints.ts";
import { isInert } from "./outcomes.ts";
import { isDeclaring, type Place, record, withSite } from "./place.ts";
import { isQueryLink, readQuery } from "./queries.ts";
import { readStatus } from "./statuses.ts";
import { isSql } from "./strings.ts";

/**
 * How a call is used, or the kind of the annotation that it is. A `result` may be a statement that
 * happens to stand last.
 */
export type Use = "value" | "statement" | "result" | "operand" | ChangeKind;

/** In some languages these are expressions too. */
const STATEMENTS = /^(block|if|loop|match|try)$/;

/** Reads a chain of members and calls. */
export function readCall(node: Node, outer: Place, given: Use): void {
  const { start, links } = chainOf(node);
  const use = given === "result" ? useOfResult(links, outer) : given;
  if (isInert(node)) {
    if (use === "value" && !isDeclaring(outer)) record(outer, UNREAD);
    return;
  }
  // `"...".format(...)` and `<<~SQL.squish` only fill a query in or tidy it.
  if (start !== undefined && isSql(start)) {
    outer.read.value(start, outer);
    return links.forEach((link) => readArguments(link, { ...outer, site: undefined }));
  }
  const isAnnotation = use !== "value" && use !== "statement" && use !== "operand";
  const kind = isAnnotation ? use : declaredBy(links, outer, use === "statement");
  if (kind === "validation" || kind === "schema" || kind === "guard" || kind === "payload") {
    // A schema that is passed to a call is named by its fields, and a field is quoted with its name.
    const isArgument = outer.kind !== kind && outer.place !== undefined && use === "value";
    const span = use === "value" && !isArgument ? outer.span : spanOf(node, outer.span);
    const keys = outer.site?.path.filter((name) => !outer.calls?.includes(name));
    const path = isArgument ? keys?.slice(0, outer.owner.isFunction ? 0 : 2) : undefined;
    return readDeclaring(
      links,
      withSite({ ...outer, path: path ?? outer.path }, span, kind),
      use === "statement",
    );
  }
  if (use === "statement" && readAssertion(node, links, outer)) return;
  const isQuery = !isAnnotation && links.some(isQueryLink);
  if (use === "statement") {
    record({ ...outer, kind: "literal", site: undefined }, node, { sort: "step", path: [] });
  } else if (use === "value" && !isQuery) record(outer, node);
  // The clauses of a query are parts of their own, which leaves only what it starts from.
  else if (use === "value" && !isDeclaring(outer)) {
    const end = Math.max(1, links.findIndex(({ call }) => call));
    record(outer, reference(links.slice(0, end).map(({ name }) => name)));
  }
  // The parts above leave out what the start holds, as in `[size, 100].min`.
  if (start !== undefined) (use === "operand" ? readInside : readOperand)(start, outer);
  // What a validator's own code passes to a call, such as the report of an issue, constrains nothing.
  const isPassedOn = use === "statement" && outer.kind === "validation";
  const place: Place = { ...outer, kind: kind ?? (isPassedOn ? "literal" : outer.kind) };
  if (isQuery) return readQuery(links, withSite(place, spanOf(node, place.span), "query"));
  links.forEach((link, index) => readArguments(link, place, links[index - 1]));
}

/** Reads the arguments and items in an operand, since what holds it is compared without them. */
export function readOperand(node: Node, place: Place): void {
  if (is(node, "operation")) node.args.forEach((it) => readOperand(it, place));
  else if (is(node, "call") || is(node, "access")) readCall(node, place, "operand");
  else if (is(node, "list")) place.read.value(node, place);
  else readInside(node, place);
}

/** Reads the functions, statements, tables and queries inside a part that is compared as a whole. */
export function readInside(node: Node, place: Place): void {
  if (isScalar(node) || isInert(node)) return;
  if (is(node, "function") || is(node, "table") || is(node, "markup")) {
    return place.read.value(node, place);
  }
  if (STATEMENTS.test(node.kind)) return place.read.statement(node, { ...place, site: undefined });
  const holdsRules = (link: Link): boolean =>
    isQueryLink(link) ||
    argumentsOf(link.call!).some((it) => is(it, "function") || is(it, "table"));
  if (chainOf(node).links.some((link) => link.call && holdsRules(link))) {
    return readCall(node, place, "operand");
  }
  for (const child of childrenOf(node)) readInside(child, place);
}

function useOfResult(links: Link[], place: Place): "statement" | "value" {
  const kind = declaredBy(links, place, true);
  const isStatement = kind === "guard" || kind === "schema" ||
    says.declaresValidation(links[0]?.name ?? "");
  return isStatement ? "statement" : "value";
}

/** `assert(x)`, `abort_if(x, 403)`: a condition with the throw left to a library. */
function readAssertion(node: Node, links: Link[], place: Place): boolean {
  const { name, call } = links.at(-1) ?? { name: "" };
  const tested = call?.args[0];
  const isTrue = says.assertsTrue(name);
  if (tested === undefined || isScalar(tested) || !(isTrue || says.assertsFalse(name))) {
    return false;
  }
  const thrown: Node[] = [{ kind: "jump", how: "throw" }];
  readCondition(tested, place, {
    decides: /^(assert|invariant|checkState)$/.test(name) ? "fails" : "refuses",
    whenTrue: isTrue ? [] : thrown,
    whenFalse: isTrue ? thrown : [],
    leavesWhenFalse: isTrue,
    span: spanOf(node, place.span),
  });
  readStatus(call!.args.slice(1), place);
  return true;
}
