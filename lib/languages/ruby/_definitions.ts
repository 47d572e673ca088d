/** The canonical form of Ruby's methods and classes. */
import { freeOrder, inRole, type Mobility } from "../../syntax/tree/rewrites.ts";
import { forEachNode, group, type Syntax, token, word } from "../../syntax/tree/syntax.ts";
import {
  argumentsOf,
  arrayOf,
  bodyOf,
  HANDLERS,
  mixinsOf,
  namesBoundBy,
  negated,
  statementsOf,
} from "./_shapes.ts";

const VISIBILITIES = new Set(["public", "protected", "private"]);

/** `def a = b` is `def a; return self.b; end`. */
export function method(node: Syntax, source: string): Syntax {
  const written = node.get("body");
  const body = written?.type === "body" ? written : bodyOf(written ? [written] : [], node);
  const { end } = node;
  const header = node.children.filter((it) =>
    it !== written && it.type !== "=" && it.type !== "end"
  );
  dropLastReturn(body);
  unnestLastBranch(body);
  node.adopt([...header, inRole("body", body)]).end = end;
  if (source.slice(body.start, end).includes("self.")) dropSelves(node);
  return node;
}

/** A last `if a then b end` is `return unless a; b`. Its `guard` lets lowering nest it again. */
function unnestLastBranch(body: Syntax): void {
  const index = body.children.findLastIndex(({ type }) => !HANDLERS.has(type));
  const last = body.children[index];
  const [condition, then] = [last.get("condition"), last.get("then")];
  if (last.type !== "if" || !condition || !then || last.get("else") || body.find("else")) return;
  const leave = bodyOf([token("return", last)], last);
  const guard = group("guard", [last.children[0], negated(condition), leave]);
  body.children.splice(index, 1, guard, ...statementsOf(then));
  unnestLastBranch(body);
}

/** The places that give a body its value. */
export function dropLastReturn(body: Syntax | undefined): void {
  if (!body) return;
  const { children } = body;
  const index = children.findLastIndex(({ type }) => !HANDLERS.has(type));
  const last = children[index];
  // After these statements an `else` runs, and gives the value in their place.
  if (body.find("else")) return body.filter("rescue", "else").forEach(dropInArm);
  if (last.type === "return") {
    const values = argumentsOf(last);
    const isList = values.length > 1 || values[0]?.type === "splat_argument";
    if (values.some(({ type }) => type === "pair")) return;
    children[index] = isList ? arrayOf(values, last) : values[0] ?? word("nil", last, "nil");
  } else if (last.type === "begin") dropLastReturn(last);
  else if (/^(if|conditional|case|case_match)$/.test(last.type)) last.children.forEach(dropInArm);
  body.filter("rescue").forEach(dropInArm);
}

function dropInArm(arm: Syntax): void {
  if (arm.type === "body" || arm.type === "else") dropLastReturn(arm);
  else if (/^(when|in_clause|rescue)$/.test(arm.type)) dropLastReturn(arm.get("body"));
}

/** `self.a` is `a`, unless it is assigned or a local variable has that name. */
function dropSelves(definition: Syntax): void {
  const locals = new Set<string>();
  const assigned = new Set<Syntax | undefined>();
  const calls: Syntax[] = [];
  forEachNode(definition, (node) => {
    const [target] = node.type.endsWith("assignment") ? node.children : [];
    for (const each of target?.type === "left_assignment_list" ? target.children : [target]) {
      assigned.add(each);
    }
    if (node.type === "call" && node.children[0].type === "self") calls.push(node);
    for (const name of namesBoundBy(node)) locals.add(name.text);
  });
  for (const node of calls) {
    const name = node.get("method");
    if (name?.type !== "identifier" || locals.has(name.text) || assigned.has(node)) continue;
    node.children.splice(0, 2);
  }
}

/** Writes each method's visibility into it, so that methods can be in any order. */
export function namespace(node: Syntax): Syntax {
  const body = node.get("body");
  if (!body) return node;
  const named = new Map<string, string>();
  for (const statement of body.filter("call")) {
    const { text } = statement.children[0];
    if (!VISIBILITIES.has(text)) continue;
    for (const argument of argumentsOf(statement)) named.set(argument.text.slice(1), text);
  }
  let current = "public";
  body.children = body.children.flatMap(singleMixins).map((statement) => {
    if (VISIBILITIES.has(statement.text)) current = statement.text;
    const first = statement.children[0]?.text;
    const [inline] = VISIBILITIES.has(first) ? argumentsOf(statement) : [];
    const definition = inline?.type === "method" ? inline : statement;
    if (definition.type !== "method") return statement;
    const visibility = inline ? first : named.get(definition.get("name")?.text ?? "") ?? current;
    if (visibility !== "public") {
      definition.children.unshift(token(visibility, definition, visibility));
    }
    return definition;
  });
  freeOrder(body, mobilityOf);
  return node;
}

/** `include A, B` is `include B; include A`. */
function singleMixins(statement: Syntax): Syntax[] {
  const mixins = mixinsOf([statement]);
  if (mixins.length < 2 || mixins.length < argumentsOf(statement).length) return [statement];
  return mixins.reverse().map((mixin) => {
    const list = group("argument_list", [token("(", mixin), mixin, token(")", mixin)]);
    return group("call", [statement.children[0], list]);
  });
}

/** Methods, classes and constants may stand in any order. */
export function mobilityOf(node: Syntax): Mobility | undefined {
  const isDefinition = /^(singleton_)?method$|^(class|module)$/.test(node.type);
  const name = node.type === "assignment" ? node.children[0] : isDefinition && node.get("name");
  if (!name || (!isDefinition && name.type !== "constant")) return undefined;
  return { key: `${node.type} ${name.spelling}` };
}
