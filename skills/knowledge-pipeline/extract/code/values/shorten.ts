/** Cuts an expression down to what folding needs. What it keeps is part of the wording of facts. */
import { tokensAt } from "../../../../../lib/languages/tokens.ts";
import type {
  Call,
  Declaration,
  Entry,
  Func,
  Node,
  Other,
  Span,
} from "../../../../../lib/model/form.ts";
import { treeOf } from "../../../../../lib/model/module.ts";
import {
  called,
  dottedName,
  is,
  isScalar,
  lastName,
  resultOf,
  UNREAD,
} from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";

/** Most of a file is functions, so one is kept only where it is handed to one of these. */
const TAKES_A_RULE = wordSet(`
  createInsertSchema createSelectSchema createUpdateSchema refine superRefine check test custom when
  default prefault catch preprocess lazy ValidateIf Type
`);
const FILLS = /^(insert|push)$/;

/** An expression without spans or markup. Its statements become tokens, its functions `UNREAD`. */
export function shortened(node: Node, file: ParsedFile, keepsFunctions = false): Node {
  if (isScalar(node)) return node;
  const { habits = {}, lookup } = file.language;
  const inner = (it: Node): Node => shortened(it, file);
  switch (node.kind) {
    case "name":
      return { kind: "name", name: node.name, ...node.self && { self: true } };
    case "pattern":
      return { kind: "pattern", source: node.source, flags: node.flags };
    case "access":
      if (node.reflects) return asTokens(node, file);
      return { kind: "access", of: inner(node.of), name: node.name };
    case "call":
      return node.template ? UNREAD : shortenedCall(node, file);
    case "operation": {
      const { operator, args, written } = node;
      // The two operations of `a not in b` are written as one.
      const [only] = args;
      const isOne = operator === "!" && is(only, "operation") && only.start === node.start;
      if (habits.keptAsWritten?.includes(isOne ? only.operator : operator)) {
        return asTokens(node, file);
      }
      return { kind: "operation", operator, args: args.map(inner), ...written && { written } };
    }
    case "list":
    case "table":
      if (habits.wiringTypes?.test(dottedName(node.type))) return UNREAD;
      if (node.kind === "list") return { kind: "list", items: node.items.map(inner) };
      if (habits.lacksSets && node.entries.length === 0) return { kind: "list", items: [] };
      return {
        kind: "table",
        entries: node.entries.filter((entry) => !isMethod(entry)).map(({ key, value, line }) => ({
          key: key === undefined ? undefined : inner(key),
          value: shortened(value, file, keepsFunctions),
          line,
        })),
      };
    case "function":
      if (habits.keepsClosures) return returning(called(shortenedFunction(node, file)));
      return keepsFunctions || lookup.declaresByAssigning ? shortenedFunction(node, file) : UNREAD;
    case "assign":
      return node.operator ? asTokens(node, file) : inner(node.value);
    case "declaration":
      return node.value === undefined ? UNREAD : inner(node.value);
    case "markup":
      return UNREAD;
    case "block":
      return filledBy(node.body, file) ?? asTokens(node, file);
    case "other":
      return node.parts.length > 1
        ? asTokens(node, file)
        : { kind: "other", parts: node.parts.map(inner) };
    default:
      return asTokens(node, file);
  }
}

/** A function that only returns a value, or else the tokens of its body. */
export function shortenedFunction(node: Func, file: ParsedFile): Func | Other {
  const result = resultOf(node);
  const value = result === undefined ? filledBy(node.body, file) : shortened(result, file);
  if (value === undefined) return asTokens(node, file, { inside: true });
  const parameters = node.parameters.map(({ name, value, modifiers }): Declaration => ({
    kind: "declaration",
    declares: "parameter",
    name: modifiers?.includes("rest") ? "" : name,
    ...value !== undefined && { value: shortened(value, file) },
  }));
  return returning(value, parameters);
}

/** The function that gives `value`. */
export function returning(value: Node, parameters: Declaration[] = []): Func {
  return { kind: "function", parameters, body: [{ kind: "jump", how: "return", value }] };
}

/** A node, or with `inside` its body, as normalised tokens. */
export function asTokens(node: Span, file: ParsedFile, options?: { inside: boolean }): Other {
  return node.start === undefined
    ? UNREAD
    : { kind: "other", parts: tokensAt(treeOf(file), node, options) };
}

function shortenedCall({ callee, args, named }: Call, file: ParsedFile): Call {
  const takesRule = TAKES_A_RULE.has(lastName(callee));
  return {
    kind: "call",
    callee: shortened(callee, file),
    args: args.filter((it) => !is(it, "declaration")).map((it) => shortened(it, file, takesRule)),
    ...named && { named: named.map(([key, value]) => [key, shortened(value, file)]) },
  };
}

function isMethod({ value, start }: Entry): boolean {
  return is(value, "function") && value.start === start;
}

/** The map or list that a block makes, fills with `insert` or `push`, and gives. */
function filledBy(statements: Node[], file: ParsedFile): Node | undefined {
  const steps = statements.slice(1, -1);
  const calls = steps.filter((it) => is(it, "call")).filter((it) => FILLS.test(lastName(it)));
  if (!file.language.habits?.staticTopLevel || calls.length === 0 || calls.length < steps.length) {
    return undefined;
  }
  const rows = calls.map(({ args }) => args.map((it) => shortened(it, file)));
  if (rows.every((args) => args.length === 1)) return { kind: "list", items: rows.flat() };
  return { kind: "table", entries: rows.map(([key, value = null]) => ({ key, value })) };
}
