/** Reads the calls of an ORM or a query builder into clauses. */
import type { Call, Entry, Node } from "../../model/form.ts";
import { is, lastName, reference } from "../../model/nodes.ts";
import { isAmount } from "../../text/name_meaning.ts";
import { argumentsOf, chainNames, chainOf, type Link } from "../expressions.ts";
import * as says from "../vocabulary.ts";
import { bodyOf, readArguments } from "./arguments.ts";
import { asResult, readCondition } from "./conditions.ts";
import { isPredicate } from "./logic.ts";
import { at, inside, keywordsOf, type Place, record } from "./place.ts";
import { readSql, textOf } from "./strings.ts";

/** A method whose name is its query, as `findByOwnerAndDeletedFalse` is in Spring Data. */
const DERIVED_QUERY =
  /^(?:find|exists|count|delete)\w*?By(\p{Lu}\w*(?:And\p{Lu}|OrderBy|False|True|Null)\w*)$/u;
const BETWEEN_TERMS = /(?<=\p{Ll})(?:And|(?=Or\p{Lu}|OrderBy))(?=\p{Lu})/u;
/** A term that does more than look a value up. */
const NARROWING_TERM = /False|True|Null|Not|Than|Before|After/;
/** A project's own scope that says what it does: `filter_tags(ids)`, `excludeArchived(true)`. */
const NARROWING_SCOPE = /^(filter|exclude|except|only|without)[_\p{Lu}]/u;

/** A filter that keeps what its argument does not match, or that widens the others. */
const NEGATING = /^(exclude|not|or_?[wW]here\w*|\w+(Not|_not|DoesntHave))$/;
const DESCENDING = /Desc(ending)?$|^latest$/;
/** What is done with the rows, or with the failure to get them. */
const CONVERTS = /^(to|as|into|unwrap|expect|ok|err)($|[_\p{Lu}])|^(To|As)\p{Lu}|Async$/u;

/** Whether `link` shows its chain to be a query. */
export function isQueryLink({ name, call }: Link): boolean {
  if (!call) return false;
  if (says.filtersRows(name) || DERIVED_QUERY.test(name) || isColumnTest(call)) return true;
  if (says.shapesRows(name)) {
    const [first] = call.args;
    if (name === "order" && is(first, "table")) return first.entries.some(givesDirection);
    const isCount = typeof first === "number" || isAmount(lastName(first));
    return /order/i.test(name) ? first !== undefined : /^(limit|paginate)$/i.test(name) && isCount;
  }
  return says.mayFilterRows(name) && call.args.every(testsColumn);
}

/** Without one, `order({ id })` looks up an order. */
function givesDirection({ value }: Entry): boolean {
  return is(value, "table") || /^(asc|desc)/i.test(textOf(value) ?? lastName(value));
}

/** `User.age > 17` or `User.id.in_(ids)`, as against a function that is given each item. */
function testsColumn(node: Node): boolean {
  return is(node, "operation") ||
    (is(node, "call") && (chainNames(node).length > 2 || isConnective(node)));
}

/** `gte(orders.total, 100)`, which may be built far from the query that it filters. */
function isColumnTest({ callee, args }: Call): boolean {
  return is(callee, "name") && args.length === 2 && says.comparesColumn(callee.name);
}

function isConnective(call: Call): boolean {
  return /^(and_?|or_?|Q)$/.test(lastName(call));
}

/** Reads a chain that filters, orders or limits rows. */
export function readQuery(links: readonly Link[], query: Place): void {
  for (const [index, link] of links.entries()) {
    const { name, call, span } = link;
    const place = { ...inside(query, "", span), path: [name], entries: [span], place: undefined };
    const isFilter = says.filtersRows(name) || says.mayFilterRows(name) || name === "not";
    if (call && isColumnTest(call)) record({ ...place, path: ["where"] }, call, { isWhole: true });
    else if (call && (isFilter || says.shapesRows(name))) readClause(call, place, isFilter);
    else if (call && (argumentsOf(call).length > 0 || DERIVED_QUERY.test(name))) {
      for (const term of DERIVED_QUERY.exec(name)?.[1].split(BETWEEN_TERMS) ?? []) {
        record(place, reference([term]), { path: [NARROWING_TERM.test(term) ? "scope" : "by"] });
      }
      if (index > 0 && NARROWING_SCOPE.test(name)) {
        record(place, reference([name]), { path: ["scope"] });
      }
      // A left join only loads more.
      const narrows = says.selectsItems(name) || /^(inner_?)?joins?$/i.test(name);
      readArguments(link, { ...place, kind: narrows ? "query" : "literal", path: [] });
    } else if (index > 0 && !isFilter && !says.keepsRows(name) && (call || index > 1)) {
      if (!CONVERTS.test(name)) record(place, reference([name]), { path: ["scope"] });
    }
  }
}

function readClause(call: Call, place: Place, isFilter: boolean): void {
  const [first, ...rest] = call.args;
  const sql = first === undefined ? undefined : textOf(first);
  const isSql = sql !== undefined && (/\s/.test(sql.trim()) || (!isFilter && rest.length === 0));
  const [method] = place.path;
  const direction = DESCENDING.test(method) ? " desc" : "";
  if (isSql) readSql(sql + direction, place, isFilter ? "where" : "order");
  const given = isSql ? rest : call.args.map((it, index) => index === 0 ? asColumn(it) : it);
  const terms = given.flatMap((it) => readOrKeep(it, place, isFilter));
  // What is read in pieces no longer shows the method that it was given to.
  if (NEGATING.test(method) && (isSql || terms.length < given.length)) {
    record(place, true, { isWhole: true });
  }
  if (terms.length > 0 && terms.every((term) => is(term, "call"))) {
    for (const term of terms) {
      record({ ...at(place, term), entries: undefined }, term, { isWhole: true });
    }
  } else if (terms.length > 0 || argumentsOf(call).length === 0) {
    const node: Node = terms.length === 1 ? terms[0] : { kind: "list", items: terms };
    record(place, node, { isWhole: true });
  }
  for (const entry of keywordsOf(call, place)) place.read.entry(entry, place);
}

/** A column's name without its table and its quotes, which only tell it from another. */
function asColumn(node: Node): Node {
  const isName = typeof node === "string" && /^([\w`"]+\.)?[\w`"]+$/.test(node);
  return isName ? node.replace(/^.*\.|[`"]/g, "") : node;
}

/** Reads an argument that has parts of its own. Any other is a term of the clause, and is given back. */
function readOrKeep(argument: Node, place: Place, isFilter: boolean): Node[] {
  const body = is(argument, "function") ? bodyOf(argument, place) : argument;
  const isLambda = body !== argument;
  if (body === undefined || is(body, "table") || (isLambda && buildsQuery(body))) {
    place.read.value(argument, place);
  } else if (isFilter && (isLambda || isPredicate(body))) {
    readCondition(body, place, asResult("selects"));
  } else if (is(body, "call") && isConnective(body)) {
    readClause(body, inside(place, lastName(body)), isFilter);
  } else return [body];
  return [];
}

/** `query.where(...)` in a lambda that is handed the query. */
function buildsQuery(body: Node): boolean {
  const [, next] = chainOf(body).links;
  return next !== undefined && isQueryLink(next);
}
