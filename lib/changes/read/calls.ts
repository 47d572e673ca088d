/** Reads calls: queries, validators, columns, guards, and the values passed to any other. */
import type { Call, Func, Node } from "../../model/form.ts";
import { splitIdentifier } from "../../text/words.ts";
import type { ChangeKind } from "../change.ts";
import { childrenOf, is, isScalar, reference, UNREAD } from "../../model/nodes.ts";
import { argumentsOf, chainNames, chainOf, type Link, namesIn, spanOf } from "../expressions.ts";
import * as says from "../vocabulary.ts";
import { asResult, readCondition } from "./conditions.ts";
import { isPredicate } from "./logic.ts";
import { isInert } from "./outcomes.ts";
import {
  at,
  declareLocals,
  inside,
  isDeclaring,
  keywordsOf,
  type Place,
  record,
  withSite,
} from "./place.ts";
import { readRules, readSql, textOf } from "./strings.ts";

/**
 * How a call is used, or the kind of the annotation that it is. A `result` may be a statement that
 * happens to stand last.
 */
export type Use = "value" | "statement" | "result" | "operand" | ChangeKind;

/** A method whose name is its query, as `findByOwnerAndDeletedFalse` is in Spring Data. */
const DERIVED_QUERY =
  /^(?:find|exists|count|delete)\w*?By(\p{Lu}\w*(?:And\p{Lu}|OrderBy|False|True|Null)\w*)$/u;

/** Reads a chain of members and calls. */
export function readCall(node: Node, outer: Place, given: Use): void {
  const { start, links } = chainOf(node);
  const use = given === "result" ? useOfResult(links, outer) : given;
  if (isInert(node)) {
    if (use === "value" && !isDeclaring(outer)) record(outer, UNREAD);
    return;
  }
  const isAnnotation = use !== "value" && use !== "statement" && use !== "operand";
  const kind = isAnnotation ? use : declaredBy(links, outer, use);
  if (kind === "validation" || kind === "schema" || kind === "guard" || kind === "payload") {
    // A schema that is passed to a call is named by its fields, and a field is quoted with its name.
    const isArgument = outer.kind !== kind && outer.place !== undefined && use === "value";
    const span = use === "value" && !isArgument ? outer.span : spanOf(node, outer.span);
    const path = isArgument ? outer.site?.path.slice(0, outer.owner.isFunction ? 0 : 1) : undefined;
    return readDeclaring(links, withSite({ ...outer, path: path ?? outer.path }, span, kind), use);
  }
  if (use === "statement" && readAssertion(node, links, outer)) return;
  const isQuery = !isAnnotation && links.some(isQueryLink);
  if (use === "statement") {
    record({ ...outer, kind: "literal", site: undefined }, node, { sort: "step", path: [] });
  } else if (use === "value" && !isQuery) record(outer, node);
  // The clauses of a query are parts of their own, which leaves only what it starts from.
  else if (use === "value" && !isDeclaring(outer)) record(outer, reference([links[0].name]));
  if (start !== undefined) readInside(start, outer);
  const place = kind ? { ...outer, kind } : outer;
  if (isQuery) return readQuery(links, withSite(place, spanOf(node, place.span), "query"));
  links.forEach((link, index) => readLink(link, links[index - 1], place));
}

/** Reads the functions, tables and queries inside a part that is compared as a whole. */
export function readInside(node: Node, place: Place): void {
  if (isScalar(node) || isInert(node)) return;
  if (is(node, "function") || is(node, "table") || is(node, "markup")) {
    return place.read.value(node, place);
  }
  const holdsRules = (link: Link): boolean =>
    isQueryLink(link) ||
    argumentsOf(link.call!).some((it) => is(it, "function") || is(it, "table"));
  if (chainOf(node).links.some((link) => link.call && holdsRules(link))) {
    return readCall(node, place, "operand");
  }
  for (const child of childrenOf(node)) readInside(child, place);
}

function useOfResult(links: Link[], place: Place): "statement" | "value" {
  const kind = declaredBy(links, place, "statement");
  const isStatement = kind === "guard" || kind === "schema" ||
    says.declaresValidation(links[0]?.name ?? "");
  return isStatement ? "statement" : "value";
}

/** The kind of what a chain declares, if it declares something. */
function declaredBy(links: Link[], place: Place, use: Use): ChangeKind | undefined {
  const [first, second] = links;
  if (!first) return undefined;
  const called = links.find((link) => link.call);
  const name = called?.name ?? "";
  const isField = /Field$|^ForeignKey$/.test(name) && !place.owner.isFunction;
  if (isField) return first.name === "models" || place.kind === "schema" ? "schema" : "validation";
  if (second && called && says.isValidatorLibrary(first.name) && first.name !== "forms") {
    return /Error$/.test(name) ? undefined : "validation";
  }
  if (says.declaresValidation(name)) return "validation";
  const isMigration = place.owner.source.surroundings === "migration";
  if (says.declaresSchema(name) && (isMigration || !place.owner.isFunction)) return "schema";
  if (says.declaresRelation(name) && !place.owner.isFunction) return "schema";
  if (called && second && isTableBuilder(first.name, place)) return "schema";
  if (called && (place.kind === "validation" || place.kind === "schema")) {
    return place.owner.locals.get(first.name) ? undefined : place.kind;
  }
  return use === "statement" && isGuard(links) ? "guard" : undefined;
}

function isTableBuilder(name: string, { kind, owner }: Place): boolean {
  const isMigration = owner.source.surroundings === "migration";
  if (says.isSchemaBuilder(name) && (isMigration || name === "modelBuilder")) return true;
  return (kind === "schema" && owner.locals.has(name)) ||
    (name === "builder" && /Configuration/.test(owner.name) && owner.shortName === "Configure");
}

/** `authorize!(:update, post)`, `requireAdmin(user)`, `before_action :require_owner`. */
function isGuard(links: Link[]): boolean {
  return links.some(({ name, call }) => {
    if (says.isPermissionCall(name)) return !/^can[A-Z_]/.test(name) || links.length <= 2;
    if (says.isCheck(name)) return says.speaksOfAccess(name) || /user|member|pro$/i.test(name);
    // Further down a chain, a filter belongs to a route.
    const filters = call && name === links[0].name && says.addsFilter(name) ? call.args : [];
    return filters.some((it) =>
      typeof it === "string" && (says.speaksOfAccess(it) || says.isCheck(it))
    );
  });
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
  return true;
}

/** Reads a chain in which each call is a constraint, an option or a permission. */
function readDeclaring(links: Link[], outer: Place, use: Use): void {
  const calls = links.filter((link, index) => link.call || index === links.length - 1);
  const subject = use === "statement" && outer.kind !== "guard" ? subjectOf(calls[0]) : [];
  const place = { ...outer, path: [...outer.path, ...subject], isVariable: false };
  place.site!.path = place.path;
  for (const [index, { name, call, span }] of calls.entries()) {
    if (says.isCaption(name)) continue;
    const args = call?.args.slice(index === 0 ? subject.length : 0) ?? [];
    const step = inside(place, name, calls.length > 1 ? span : place.span);
    if (/^(validate|binding)$/.test(name) && readRules(args[0], place)) continue;
    const isWording = (it: Node): boolean =>
      place.kind === "validation" && name !== "default" &&
      (isInert(it) || / /.test(textOf(it) ?? ""));
    const terms = args.filter((it) => !isStructure(it) && !isWording(it));
    record(step, terms.length === 1 ? terms[0] : { kind: "list", items: terms }, {
      place: undefined,
      isWhole: true,
    });
    // The fields of an object go by their own names, and the options of a constraint by its name.
    const holdsFields = /^(object|strictObject|extend|shape|keys|.*Table)$/.test(name);
    const inner = holdsFields || index === 0 && name !== "min" && name !== "max" ? place : step;
    for (const argument of args.filter(isStructure)) place.read.value(argument, inner);
    for (const entry of keywordsOf(call, place)) {
      place.read.entry(entry, /^\p{Lu}/u.test(name) ? step : inner);
    }
  }
}

function isStructure(node: Node): boolean {
  if (is(node, "call")) {
    return !isInert(node) && argumentsOf(node).length + namesIn(node).length > 1;
  }
  return is(node, "table") || is(node, "list") || is(node, "function");
}

/** The leading names in `add_column :users, :age` or `validates :email`. */
function subjectOf(link: Link | undefined): string[] {
  const args = link?.call?.args ?? [];
  const end = args.findIndex((it) => typeof it !== "string" || /\s/.test(it));
  return args.slice(0, Math.min(end < 0 ? args.length : end, 2)) as string[];
}

function isQueryLink({ name, call }: Link): boolean {
  if (!call) return false;
  if (says.filtersRows(name) || DERIVED_QUERY.test(name)) return true;
  if (says.shapesRows(name)) return /order|^(limit|paginate)$/i.test(name) && call.args.length > 0;
  const isColumnTest = (it: Node): boolean =>
    is(it, "operation") || (is(it, "call") && (chainNames(it).length > 2 || isConnective(it)));
  return says.mayFilterRows(name) && call.args.every(isColumnTest);
}

function isConnective(call: Call): boolean {
  return /^(and_?|or_?|Q)$/.test(chainNames(call).at(-1) ?? "");
}

/** Reads a chain that filters, orders or limits rows. */
function readQuery(links: Link[], place: Place): void {
  for (const [index, link] of links.entries()) {
    const { name, call, span } = link;
    const step: Place = {
      ...inside(place, "", span),
      path: [name],
      entries: [span],
      place: undefined,
    };
    const isFilter = says.filtersRows(name) || says.mayFilterRows(name) || name === "not";
    const terms = DERIVED_QUERY.exec(name)?.[1].split(
      /(?<=\p{Ll})(?:And|(?=Or\p{Lu}|OrderBy))(?=\p{Lu})/u,
    );
    if (call && terms) {
      for (const term of terms) {
        record(step, reference([term]), {
          path: [/(False|True|Null|Not|Than|Before|After)/.test(term) ? "scope" : "by"],
        });
      }
      readLink(link, undefined, { ...step, kind: "literal", path: [] });
    } else if (call && (isFilter || says.shapesRows(name))) {
      readClause(call, step, isFilter);
    } else if (call && argumentsOf(call).length > 0) {
      // A left join only loads more.
      const isJoin = /^(inner_?)?joins?$/i.test(name);
      const inner = says.selectsItems(name) || isJoin
        ? step
        : { ...step, kind: "literal" as const };
      readLink(link, undefined, { ...inner, path: [] });
    } else if (index > 0 && !says.keepsRows(name) && (call || index > 1)) {
      record(step, { kind: "name", name }, { path: ["scope"] });
    }
  }
}

function readClause(call: Call, place: Place, isFilter: boolean): void {
  const [first, ...rest] = call.args;
  const sql = first === undefined ? undefined : textOf(first);
  const isSql = sql !== undefined && (/\s/.test(sql.trim()) || (!isFilter && rest.length === 0));
  if (isSql) readSql(sql, place, isFilter ? "where" : "order");
  const terms = (isSql ? rest : call.args).filter((argument) => {
    const result = is(argument, "function") ? resultOf(argument, place) : argument;
    if (isFilter && result !== undefined && (result !== argument || isPredicate(result))) {
      readCondition(result, place, asResult("selects"));
    } else if (is(argument, "table") || (is(argument, "function") && result === undefined)) {
      place.read.value(argument, place);
    } else if (is(argument, "call") && isConnective(argument)) {
      readClause(argument, inside(place, chainNames(argument).at(-1)!), isFilter);
    } else return true;
    return false;
  }).map((term) => is(term, "function") ? resultOf(term, place)! : term);
  if (terms.length > 0 && terms.every((term) => is(term, "call"))) {
    for (const term of terms) {
      record({ ...at(place, term), entries: undefined }, term, { isWhole: true });
    }
  } else if (terms.length > 0 || argumentsOf(call).length === 0) {
    record(place, terms.length === 1 ? terms[0] : { kind: "list", items: terms }, {
      isWhole: true,
    });
  }
  for (const entry of keywordsOf(call, place)) place.read.entry(entry, place);
}

/** What a lambda returns, if it does nothing else and that is no further query. */
function resultOf(lambda: Func, place: Place): Node | undefined {
  const [only, ...more] = lambda.body;
  if (more.length > 0 || !is(only, "jump") || only.value === undefined) return undefined;
  for (const { name, pattern } of lambda.parameters) {
    declareLocals(pattern ?? { kind: "name", name }, place, true);
  }
  const [root, next] = chainOf(only.value).links;
  const buildsQuery = next && isQueryLink(next) && root.name === lambda.parameters[0]?.name;
  return buildsQuery ? undefined : only.value;
}

/** Reads the arguments of an ordinary call. */
function readLink({ name, call, span }: Link, receiver: Link | undefined, outer: Place): void {
  if (!call) return;
  const label =
    typeof call.args[0] === "string" && call.args.length + (call.named?.length ?? 0) > 1 &&
      /^\S{1,60}$/.test(call.args[0])
      ? [call.args[0]]
      : [];
  const kind = kindOfArguments(name, receiver, call) ??
    (outer.kind === "constant" && !call.constructs && !/^(of|freeze|asList)$|set$/i.test(name)
      ? "literal"
      : outer.kind === "payload"
      ? "literal"
      : outer.kind);
  const path = kind === "validation"
    ? []
    : name === "enum"
    ? label
    : [...outer.path, name, ...label];
  const inner = { ...outer, path, span, isVariable: false };
  const place = kind === "query" && outer.site ? inner : withSite(inner, span, kind);
  call.args.forEach((argument, index) => {
    const result = is(argument, "function") && says.selectsItems(name)
      ? resultOf(argument, place)
      : undefined;
    if (result !== undefined) readCondition(result, place, asResult("selects"));
    else if (kind === "payload" && typeof argument === "string") {
      record({ ...place, path: [name] }, argument, { sort: "member" });
    } else if (index === 0 && label.length > 0) {
      record(place, argument, { path: path.slice(0, -1), place: "0" });
    } else place.read.value(argument, { ...place, place: String(index) });
  });
  for (const entry of keywordsOf(call, place)) {
    const isBody = name === "render" && entry.key === "json" && is(entry.value, "table");
    place.read.entry(entry, isBody ? withSite(place, span, "payload") : place);
  }
}

function kindOfArguments(
  name: string,
  receiver: Link | undefined,
  call: Call,
): ChangeKind | undefined {
  const hasTable = call.args.some((it) => is(it, "table"));
  const validates = name === "validate" || (name === "make" && receiver?.name === "Validator");
  if (hasTable && validates) return "validation";
  if (name === "enum" && !receiver) return "constant";
  if (hasTable && says.responds(name) && splitIdentifier(receiver?.name ?? "")[0] !== "json") {
    return "payload";
  }
  return says.listsFields(name) && call.args.some((it) => typeof it === "string")
    ? "payload"
    : undefined;
}
