/** Finds the schemas that are no top-level declaration: those in functions and in arguments. */
import type {
  Call,
  Compound,
  Declaration,
  Module,
  Node,
  Span,
} from "../../../../../../lib/model/form.ts";
import {
  childrenOf,
  is,
  isScalar,
  lastName,
  operandsOf,
  resultOf,
  walk,
} from "../../../../../../lib/model/nodes.ts";
import { render } from "../../../../../../lib/model/render.ts";
import type { ParsedFile } from "../../../../../../lib/syntax/parser.ts";
import { wordSet } from "../../../../../../lib/text/word_set.ts";
import type { Scanner } from "../../../code/validation/library.ts";
import { shortened } from "../../../code/values/shorten.ts";

const USUAL_NAMES = ["z", "zod", "yup", "Yup", "joi", "Joi"];
const PACKAGE = /(^|[/:-])(zod|yup|joi|celebrate)($|[/@-])/;
const ROOTS = wordSet("* default z Joi object strictObject looseObject");
const TAKES_SCHEMAS = wordSet("extend merge shape keys concat append and or pipe");
const TAKES_CHECK = wordSet("refine superRefine custom");
const USES_SCHEMA = /^((safe)?[pP]arse|validate|isValid|cast)/;
const HTTP_METHOD = /^(get|post|put|patch|delete)$/;
const REQUEST_PART = /^(input|output|query|body|params)$/;

/** Each is named after its variable, or else after the route or property that it serves. */
export function inlineSchemas({ imports }: Module, file: ParsedFile): Scanner {
  const aliases = imports.filter(({ specifier }) => PACKAGE.test(specifier))
    .flatMap(({ names }) => names.filter((it) => ROOTS.has(it.imported)).map((it) => it.local));
  const libraries = new Set([...USUAL_NAMES, ...aliases]);
  const checks = new Set<string>();
  const seen = new Set<Node>();
  let readUpTo = 0;

  function startsChain({ callee, typeArguments }: Call): boolean {
    // `z.custom<T>(...)` in a function would reword the stored rules that call that function.
    if (typeArguments) return false;
    if (is(callee, "name")) return callee.name === "object" || aliases.includes(callee.name);
    const owner = is(callee, "access") ? callee.of : undefined;
    const library = is(owner, "access") && owner.name === "coerce" ? owner.of : owner;
    return is(library, "name") && libraries.has(library.name);
  }

  return {
    notice(node, site) {
      if (node.kind !== "call") return undefined;
      const [check] = node.args;
      if (is(check, "name") && TAKES_CHECK.has(lastName(node))) checks.add(check.name);
      if (!startsChain(node) || (node.start ?? 0) < readUpTo) return undefined;
      const around = [...site.ancestors];
      const whole = widen(node, around);
      // The functions in a table are not read with it, and may hold schemas of their own.
      readUpTo = (whole.kind === "table" && holdsKind(whole, "function") ? node : whole).end ?? 0;
      const isNamed = is(around.at(-1), "declaration");
      const isTopLevel = !site.inFunction && (isNamed || is(around.at(-1), "assign"));
      if (seen.has(whole) || isTopLevel) return undefined;
      seen.add(whole);
      const value = shortened(whole, file);
      // A lone `z.string()` in an argument describes no field.
      if (!isNamed && !render(value).includes("{")) return undefined;
      const names = [...site.scope.split(".").filter(Boolean), ...purposeOf(whole, around)];
      const name = names.pop() ?? "schema";
      const declaration: Declaration = {
        kind: "declaration",
        declares: "value",
        name,
        line: whole.line,
        value,
      };
      return { declaration, scope: names.join(".") };
    },
    keepsFunction({ name }, func) {
      // Settings are often wrapped in a function, as in `export default () => ({ ... })`.
      if (name === "default" && /config|settings/i.test(file.path)) return true;
      return checks.has(name) || /valid[^/]*(\/[^/]*)?$/i.test(file.path) ||
        (libraries.has(rootOf(resultOf(func))) && !func.parameters.some(takesObject));
    },
  };
}

/** Only plain arguments are followed into a function that makes a schema. */
function takesObject(parameter: Declaration): boolean {
  return childrenOf(parameter).some((it) => holdsKind(it, "table") || holdsKind(it, "declaration"));
}

/** The name that a chain of calls starts from. */
function rootOf(node: Node | undefined): string {
  if (is(node, "call")) return rootOf(node.callee);
  return is(node, "access") ? (is(node.of, "name") ? node.of.name : rootOf(node.of)) : "";
}

function holdsKind(whole: Node, kind: Compound["kind"]): boolean {
  let found = false;
  walk(whole, (node) => !(found ||= node.kind === kind));
  return found;
}

/** The whole expression that a call is part of. What that takes in is removed from `around`. */
function widen(call: Compound, around: Compound[]): Compound {
  for (let node = call;; node = around.pop()!) {
    const parent = around.at(-1);
    const isInside = is(parent, "call")
      ? parent.callee === node || takesSchemas(parent.callee)
      : is(parent, "access")
      ? !USES_SCHEMA.test(parent.name)
      : is(parent, "table") || operandsOf(parent, "...");
    if (!isInside) return node;
  }
}

function takesSchemas(callee: Node): boolean {
  return is(callee, "access") && (TAKES_SCHEMAS.has(callee.name) ||
    (/^register(Parameter)?$/.test(callee.name) && /[rR]egistry$/.test(lastName(callee.of))));
}

/** `POST /users`, `createUser.input` or `params`, from the calls and properties around a schema. */
function purposeOf(schema: Compound, around: readonly Compound[]): string[] {
  const names: string[] = [];
  let node = schema;
  for (const parent of around.toReversed()) {
    // An arrow function's value has a `return` that is not written.
    const isArrow = node.kind === "jump" ? node.start === (node.value as Span).start : false;
    const isValue = /^(call|access|operation|list|table|markup|assign|jump)$/.test(parent.kind);
    if (node.kind === "jump" ? !isArrow : !isValue) break;
    if (parent.kind === "table") {
      const key = parent.entries.find(({ value }) => value === node)?.key;
      if (isScalar(key)) names.unshift(`${key}`);
    } else if (parent.kind === "call" && parent.callee !== node) {
      const [method, [label]] = [lastName(parent), parent.args];
      if (typeof label === "string") {
        names.unshift(HTTP_METHOD.test(method) ? `${method.toUpperCase()} ${label}` : label);
      } else if (REQUEST_PART.test(method)) names.unshift(method);
    }
    node = parent;
  }
  return names.filter((name) => name !== "");
}
