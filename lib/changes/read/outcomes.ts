/** What the two sides of a branch do. */
import type { Node } from "../../model/form.ts";
import { is, isScalar, lastName, resultOf } from "../../model/nodes.ts";
import { chainNames, descendants } from "../expressions.ts";
import { type Decision, DECISIONS } from "../part.ts";
import * as says from "../vocabulary.ts";
import { isPredicate } from "./logic.ts";

const REFUSING_STATUSES = new Set([400, 401, 402, 403, 405, 409, 410, 413, 415, 422, 423, 429]);
const LOGS_OR_TRANSLATES = /^_+$|^log(?!_?([iI]n|[oO]ut|[oO]n|[oO]ff)\b)($|_|\p{Lu})/u;
const PRINTS_OR_TRANSLATES = /^(fmt\.F?[pP]rint|[iI]18n|System\.(out|err))/;
/** A longer branch does work of its own, even if it ends by leaving. */
const MAX_EXIT_STATEMENTS = 4;

/** Whether `node` is a call that only logs, measures, translates or styles. */
export function isInert(node: Node): boolean {
  // A span or a timer may be given the very work that it measures.
  if (!is(node, "call") || node.args.some(doesWork)) return false;
  const names = chainNames(node);
  if (names.length === 1) {
    return says.isInertFunction(names[0]) || LOGS_OR_TRANSLATES.test(names[0]);
  }
  // A log may also be a table, whose rows are kept by a rule.
  if (names.some(says.readsTable)) return false;
  return names.slice(0, -1).some(says.isObserver) || PRINTS_OR_TRANSLATES.test(names.join("."));
}

function doesWork(argument: Node): boolean {
  if (!is(argument, "function")) return false;
  const result = resultOf(argument);
  return argument.body.length > 1 || is(result, "call") || isPredicate(result);
}

/** Whether running `body` never reaches what follows it. */
export function leaves(body: readonly Node[]): boolean {
  const last = body.at(-1);
  return is(last, "jump") ? last.how !== "yield" : is(last, "block") && leaves(last.body);
}

/** What taking the branch `body` amounts to. */
export function decisionOf(body: readonly Node[]): Decision {
  const decision = decisionByCode(body);
  const isWorded = decision === "fails" &&
    descendants(body.slice(-1), 60).some((it) => typeof it === "string" && says.wordsRefusal(it));
  return isWorded ? "refuses" : decision;
}

function decisionByCode(body: readonly Node[]): Decision {
  const acts = withNamedResult(body.filter((node) => !isInert(node)));
  const last = acts.at(-1);
  if (last === undefined || acts.length > MAX_EXIT_STATEMENTS) return "branches";
  if (acts.some(isRefusal)) return "refuses";
  const result = is(last, "jump") ? last.value : last;
  if (is(result, "call") && /^(not_?found|panic)$/i.test(lastName(result))) return "fails";
  if (is(last, "call") && says.throwsError(lastName(last))) return "fails";
  // A redirect that is returned may as well be the answer to a request that succeeded.
  const isRedirect = is(result, "call") && /^redirect(_to)?$/.test(lastName(result));
  if (isRedirect && (result === last || acts.length === 1)) return "fails";
  if (acts.some((it) => says.hasConsequences(lastName(it)) && is(it, "call"))) return "acts";
  if (acts.some((it) => is(it, "call") && says.validates(lastName(it)))) return "checks";
  if (!is(last, "jump")) return "branches";
  if (last.how === "yield" && acts.length === 1) return "selects";
  // A bare throw is an assertion, or passes on what was caught.
  if (last.how === "throw" && last.value === null) return "exits";
  if (last.how === "throw" || wordsIn(last).some(says.speaksOfFailure)) return "fails";
  return typeof last.value === "boolean" && acts.length === 1 ? "answers" : "exits";
}

/** `err = refusal; return` returns the refusal, where results have names. */
function withNamedResult(acts: Node[]): Node[] {
  const [given, last] = acts.slice(-2);
  const isNamed = is(given, "assign") && says.isErrorName(lastName(given.target)) &&
    is(last, "jump") && last.how === "return" && last.value === undefined;
  return isNamed ? [...acts.slice(0, -2), { ...last, value: given.value }] : acts;
}

/** Whether a statement turns the caller down, as against reporting a fault of the program. */
function isRefusal(node: Node): boolean {
  if (!is(node, "jump") && !is(node, "call")) return false;
  const hasStatus = descendants([node], 60).some((it) => REFUSING_STATUSES.has(it as number));
  if (is(node, "call")) {
    const names = chainNames(node);
    if (
      /(^|\.)(errors\.add|add\w*(error|issue|violation)|fail|reject_?value)$/i.test(names.join("."))
    ) {
      return true;
    }
    const answers = names.some((it) => says.sendsAnswer(it));
    return (answers && (hasStatus || wordsIn(node).some(says.speaksOfRefusal))) ||
      /^(abort|deny|forbid)|(unauthorized|forbidden|bad_?request)$/i.test(lastName(node));
  }
  const thrown = node.how === "throw"
    ? chainNames(node.value).find((it) => /^\p{Lu}/u.test(it) && says.speaksOfFailure(it))
    : undefined;
  const words = wordsIn(node);
  if (words.some(says.isFault)) return false;
  return hasStatus || words.some(says.speaksOfRefusal) ||
    (thrown !== undefined && !says.isPlainError(thrown));
}

/** The names of what a statement calls and of its constants, and its codes. */
function wordsIn(node: Node): string[] {
  return descendants([node], 60).flatMap((it) => {
    if (is(it, "call")) {
      return chainNames(it.callee).filter((name, index, { length }) =>
        index === length - 1 || /^(\p{Lu}|errors$)/u.test(name)
      );
    }
    const name = isCode(it) ? it : lastName(it);
    return isCode(it) || /^(\p{Lu}|err)/u.test(name) ? [name] : [];
  });
}

/** A string such as `"FORBIDDEN"`, which is no sentence. */
function isCode(node: Node): node is string {
  return typeof node === "string" && /^\w{1,40}$/.test(node);
}

/** The more telling of two decisions. */
export function stronger(a: Decision, b: Decision): Decision {
  return DECISIONS.indexOf(a) <= DECISIONS.indexOf(b) ? a : b;
}

/** The calls, throws, assignments and values in `body`, as words. */
export function effectsOf(body: readonly Node[]): ReadonlySet<string> {
  return new Set(
    descendants(body.filter((node) => !isInert(node)), 200).flatMap((node) => {
      if (isScalar(node)) return node === null ? [] : [String(node)];
      if (is(node, "jump")) return node.how === "throw" ? ["throw"] : [];
      return lastName(node) || [];
    }),
  );
}
