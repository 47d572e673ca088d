/** The value of an expression that has only one, however it is written. */
import { defaultedSetting, settingName } from "../model/fold/settings.ts";
import { foldWith } from "../model/folder.ts";
import type { Access, Name, Node, Pattern, Scalar } from "../model/form.ts";
import { dottedName, is, isScalar, lastName, operandsOf } from "../model/nodes.ts";
import { splitIdentifier } from "../text/words.ts";
import { argumentsOf, isSymbolic } from "./expressions.ts";
import { localOf, type Owner } from "./part.ts";

/** A fixed value. */
export interface Constant {
  /** Equal for equal values, as for an hour and sixty minutes. */
  key: string;
  value: Scalar;
  unit?: string;
  /** A length of time in milliseconds. */
  magnitude?: number;
}

const DAY = 86_400_000;
const TIME_UNITS: readonly [unit: string, words: RegExp, milliseconds: number][] = [
  ["ms", /^(ms|millis|milliseconds?)$/, 1],
  ["s", /^(secs?|seconds?)$/, 1000],
  ["min", /^(mins|minutes?)$/, 60_000],
  ["h", /^hours?$/, 3_600_000],
  ["d", /^days?$/, DAY],
  ["w", /^weeks?$/, 7 * DAY],
  ["month", /^months?$/, 30 * DAY],
  ["year", /^years?$/, 365 * DAY],
];
const ARITHMETIC = /^([-+*/%]|\*\*|<<|div|float|text)$/;
/** Deeper than any constant that people write. */
const MAX_DEPTH = 12;

/** The unit of time that `name` ends in. */
export function unitNamedBy(name: string): string | undefined {
  const word = splitIdentifier(name).at(-1) ?? "";
  return TIME_UNITS.find(([, words]) => words.test(word))?.[0];
}

/** The value of `node` by itself or, given its `owner`, with its names looked up. */
export function constantOf(node: Node, owner?: Owner, depth = 0): Constant | undefined {
  if (isScalar(node)) return { key: JSON.stringify(node), value: node };
  if (!mayBeConstant(node, owner, depth)) return undefined;
  const counted = is(node, "call") && node.args.length === 0 ? node.callee : node;
  if (is(counted, "access") && typeof counted.of === "number") {
    return lengthOfTime(counted.of, unitNamedBy(counted.name));
  }
  const folded = foldWith(node, owner && ((reference) => valueOf(reference, owner, depth)));
  if (is(folded, "duration")) return lengthOfTime(folded.amount, folded.unit);
  if (is(folded, "access") && typeof folded.of === "number") return constantOf(folded);
  return isScalar(folded) ? constantOf(folded) : undefined;
}

/** The regular expression that a constant stands for. */
export function patternOf(node: Node, owner: Owner): Pattern | undefined {
  const isConstant = (is(node, "name") || is(node, "access")) && isSymbolic(node);
  const value = isConstant ? valueOf(node, owner) : undefined;
  return is(value, "pattern") ? value : undefined;
}

/** What a constant or a local that is given a value once stands for. */
export function valueOf(reference: Name | Access, owner: Owner, depth = 0): Node | undefined {
  const local = is(reference, "name") ? localOf(owner, reference.name) : undefined;
  if (!local) return isKnown(reference, owner) ? owner.source.fold(reference, owner) : undefined;
  if (local.value === undefined || !mayBeConstant(local.value, owner, depth + 1)) return undefined;
  return foldWith(local.value, (it) => valueOf(it, owner, depth + 1));
}

/** Only what is spelled as a constant is followed into files that did not change. */
function isKnown(reference: Name | Access, owner: Owner): boolean {
  const [root = ""] = dottedName(reference).split(".");
  return isSymbolic(reference) || (owner.source.declared.has(root) && !localOf(owner, root));
}

/** Spares folding, and the parsing of imported files, for most of what has no fixed value. */
function mayBeConstant(node: Node, owner: Owner | undefined, depth: number): boolean {
  if (isScalar(node)) return true;
  if (depth > MAX_DEPTH) return false;
  const all = (nodes: Node[]): boolean => nodes.every((it) => mayBeConstant(it, owner, depth + 1));
  switch (node.kind) {
    case "name":
      return owner !== undefined &&
        (isKnown(node, owner) || localOf(owner, node.name)?.value !== undefined);
    case "access":
      return typeof node.of === "number" || lastName(node.of) === "time" ||
        (owner ? isKnown(node, owner) : isSymbolic(node));
    case "operation":
      return ARITHMETIC.test(node.operator) && all(node.args);
    case "call":
      return argumentsOf(node).length > 0
        ? all(argumentsOf(node)) && !defaultedSetting(node)
        : is(node.callee, "access") && all([node.callee.of]);
    default:
      return false;
  }
}

function lengthOfTime(amount: number, unit: string | undefined): Constant | undefined {
  const factor = TIME_UNITS.find(([it]) => it === unit)?.[2];
  if (factor === undefined) return undefined;
  return { key: `${amount * factor}ms`, value: amount, unit, magnitude: amount * factor };
}

/** The setting that `node` reads and the default that it gives it. */
export function settingOf(node: Node): { name: string; value: Node } | undefined {
  const placeholder = typeof node === "string" && /^\$\{([\w.-]+):-?([^{}]*)\}$/.exec(node);
  if (placeholder) return { name: placeholder[1], value: placeholder[2] };
  if (is(node, "call")) return defaultedSetting(node);
  const [read, value] = operandsOf(node, "??") ?? operandsOf(node, "||") ?? [];
  const name = isScalar(value) || is(value, "operation") ? settingName(read) : undefined;
  return name === undefined ? undefined : { name, value };
}
