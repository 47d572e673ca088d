/** How surely one part is a rule, by what it says and decides, however it was edited. */
import type { Node } from "../../model/form.ts";
import { childrenOf, is, isScalar, lastName } from "../../model/nodes.ts";
import { holdsConstants, holdsSettings } from "../../source/file_kinds.ts";
import * as means from "../../text/name_meaning.ts";
import { splitIdentifier } from "../../text/words.ts";
import { tokensOf } from "../compare/keys.ts";
import { constantOf } from "../constants.ts";
import { chainOf, descendants, isSymbolic, namesIn } from "../expressions.ts";
import { type Decision, isInPolicy, localOf, type Part, type Site } from "../part.ts";
import * as says from "../vocabulary.ts";
import { constantsIn, unitOf } from "./values.ts";

const BY_DECISION: Readonly<Record<Decision, number>> = {
  refuses: 0.4,
  fails: 0.1,
  acts: 0.1,
  checks: 0.15,
  answers: 0.1,
  selects: 0,
  exits: 0.1,
  branches: -0.05,
  repeats: -0.2,
};
const BY_SQL_ROLE: Readonly<Record<string, number>> = {
  select: 0.1,
  join: 0.2,
  on: 0.3,
  set: 0.35,
  scope: 0.5,
  by: 0.35,
};

/** A sentence, a version, an address, a path, a class's full name, a template, or a long pattern. */
export const NO_RULE =
  /\p{L}{2}[,.]? \p{L}|^v?\d+\.\d+\.\d+(-|$)|^https?:|^\.\.?\/|\w\\\w+\\\w|\w\.(html|twig|erb)$|^.{70}/u;

/** A scope such as `orders:write` or `billing.manage_all`. */
const PERMISSION =
  /^[a-z_]+[:.](read|write|manage|admin)(_\w+)?$|^(read|write|manage|admin):[a-z_]+$/;

/** A variable that holds a failure or its code, or the test for one. */
const ERROR = /^\$?(errs?|errors?|exc?|exception|ErrorKind)$|^[a-z]+(Err|_err)$|^err(Code|_code)$/;

/** The weight of `part`, from 0 to 1. */
export function weightOfPart(part: Part): number {
  const { kind } = part.site;
  if (part.sort === "test") {
    return Math.max(weightOfTest(part), kind === "query" ? weightOfClause(part) - 0.1 : 0);
  }
  if (part.sort === "step") return weightOfStep(part);
  if (kind === "guard") return 0.8;
  if (kind === "query") return weightOfClause(part);
  if (kind === "validation" && isOfEnvironment(part)) return 0.3 + forTopic(part.path.slice(0, -1));
  if (kind === "validation") return isTypeOnly(part) ? 0.6 : 0.75;
  if (kind === "schema") {
    return tunesQueries(part)
      ? 0.1
      : isOwnType(part) || says.declaresRelation(part.path.at(-1) ?? "")
      ? 0.3
      : 0.65;
  }
  if (kind === "payload") return 0.6;
  if (part.sort === "formula") return weightOfFormula(part);
  // Where errors are returned, a check is a value.
  if (is(part.node, "call") && says.validates(lastName(part.node))) return weightOfStep(part);
  return narrowsToCaller(part) ? 0.6 : weightOfValue(part);
}

/** The identifiers of `part`, and those of the locals that it reads. */
function namesOf({ node, site }: Part): string[] {
  return namesIn(node).flatMap((name) => {
    const value = localOf(site.owner, name)?.value;
    return value !== undefined && !is(value, "call") ? [name, ...namesIn(value)] : [name];
  });
}

/** Whether a test asks who the caller is or what they may do. */
export function testsAccess(part: Part): boolean {
  if (part.sort !== "test") return typeof part.node === "boolean" && isInPolicy(part.site.owner);
  const words = descendants([part.node]).filter((it) => typeof it === "string" && it.length < 30);
  const { owner, path } = part.site;
  return [...namesIn(part.node), ...words as string[]].some(says.speaksOfAccess) ||
    /^(can|may)(_|\p{Lu})/u.test(owner.shortName) || path.some(says.limitsToCaller) ||
    isInPolicy(part.site.owner);
}

function weightOfTest(part: Part): number {
  const { node, site } = part;
  const names = namesOf(part);
  if (is(node, "name") && says.isErrorName(node.name)) return 0;
  if (namesIn(node).some((name) => ERROR.test(name)) || testsEnvironment(part)) return 0.05;
  const isOwnership = site.condition!.decides !== "branches" && findsCallersOwn(part);
  const topic = testsAccess(part) || isOwnership
    ? 0.3
    : forTopic([...names, site.owner.shortName], names);
  // A variable that holds an answer decides nothing until it is used.
  const isVariable = site.owner.isFunction && site.path.length > 0 &&
    site.condition!.decides === "answers";
  const decides = isVariable ? "selects" : site.condition!.decides;
  // Any error will do to refuse a value, while one that is missing is the program's own concern.
  const isRefusal = decides === "fails" && is(node, "operation") && node.operator !== "is";
  const isCheck = isRefusal || (isInCheck(site) && decides !== "repeats");
  // Whoever asks a function a question acts on its answer.
  const isAnswer = decides === "answers" && says.isQuestion(site.owner.shortName);
  // A caller who is refused is refused, whatever it is about.
  return weightOfPredicate(part) + (decides === "refuses" ? Math.max(topic, 0) : topic) +
    Math.max(isCheck ? 0.25 : -1, isAnswer ? 0.2 : BY_DECISION[decides]);
}

/** Whether a test asks if the program runs for its developers. */
function testsEnvironment({ node }: Part): boolean {
  const words = descendants([node]).map((it) => typeof it === "string" ? it : lastName(it));
  return words.some((it) => /(^|_)(env(ironment)?|mode)$/i.test(it)) &&
    words.some((it) => /^(test(ing)?|dev(elopment)?|local|staging)\??$/i.test(it));
}

/** Whether a test asks if something was found among the caller's own, as by `find(user, id)`. */
function findsCallersOwn({ node, site }: Part): boolean {
  const value = is(node, "name") ? localOf(site.owner, node.name)?.value : node;
  return is(value, "call") && /^(find|get|load|exists)/i.test(lastName(value)) &&
    value.args.length > 1 && value.args.some((it) => says.isCaller(lastName(it)));
}

/** In a validator, every branch has a say in what is accepted. */
export function isInCheck({ owner, kind, path }: Site): boolean {
  return kind === "validation" || path.some((name) => /^validat(e|or)$/i.test(name)) ||
    /^_?(validate|clean)|Validator$/i.test(owner.shortName) ||
    /Validator$/.test(owner.parent?.name ?? "");
}

function weightOfPredicate(part: Part): number {
  const { node, site } = part;
  if (!is(node, "operation")) {
    const isSpan = is(node, "call") && constantsIn(part).some(({ unit }) => unit);
    if (says.isState(lastName(node)) || isSpan) return 0.5;
    const args = is(node, "call") ? node.args : [];
    if (args.some((it) => is(it, "pattern"))) return 0.3;
    if (says.isQuestion(lastName(node))) return args.some(isSymbolic) ? 0.5 : 0.4;
    return args.some((it) => typeof it === "string") ? 0.3 : 0.2;
  }
  if (node.operator === "is") return 0.2;
  const values = node.args.map((it) => constantOf(it, site.owner)?.value);
  const isBound = values.some((it) => typeof it === "number" && Math.abs(it) > 1) ||
    (node.operator === "<" && values.every((it) => it === undefined) &&
      node.args.some((it) => says.speaksOfBusiness(lastName(it))));
  if (isBound) return 0.5;
  const isState = values.some((it) => typeof it === "string" && /\w\w/.test(it)) ||
    node.args.some((it) => isNamedValue(it, site));
  return isState ? 0.45 : 0.3;
}

/** `names` may speak for a rule, and only `nearest` against it. */
function forTopic(names: readonly string[], nearest = names): number {
  const isOther = (it: string): boolean =>
    means.isPresentation(it) || means.isPlumbing(it) || says.observes(it);
  if (nearest.some(isOther)) return -0.4;
  const isBusiness = names.some((it) => says.speaksOfBusiness(it) || says.speaksOfAccess(it));
  return (isBusiness ? 0.15 : 0) - (nearest.some(says.speaksOfMachinery) ? 0.35 : 0);
}

function weightOfClause(part: Part): number {
  const role = BY_SQL_ROLE[part.path[0]];
  if (role !== undefined && (part.text !== undefined || /^(scope|by)$/.test(part.path[0]))) {
    return role;
  }
  const { node } = part;
  // Dropping repeats mostly makes up for a join, and a filter that is passed on is built elsewhere.
  const isPassedOn = is(node, "name") && !isSymbolic(node) && part.path.at(-1) === "where";
  if (isPassedOn || /^distinct$/i.test(part.text ?? part.path[0] ?? "")) return 0.3;
  const operands = is(node, "call") ? [] : [node, ...childrenOf(node)];
  // Among the arguments of `where("name", value)`, the first is the column.
  const hasValue = operands.slice(part.isWhole ? 2 : 0).some((it) =>
    isSymbolic(it) || (isScalar(it) && !/^[<>!=]+$/.test(String(it)))
  );
  const isCutOff = part.text === undefined && !part.path.some(says.shapesRows) &&
    constantsIn(part).some(({ value, unit }) => unit || (typeof value === "number" && value > 1));
  if (isCutOff) return 0.7;
  const columns = [...part.path.slice(1), ...tokensOf(part)];
  const isLookup = !hasValue &&
    columns.some((name) => /(^|[a-z_"])(id|Id|ID|pk)s?(__in)?"?$/.test(name));
  return (isLookup ? 0.45 : 0.6) + (hasValue ? Math.max(0, forTopic(columns)) : 0);
}

/** Whether a constraint is on a variable of the environment, which no user sends. */
function isOfEnvironment({ path, site }: Part): boolean {
  return holdsSettings(site.owner.source.path) && path.some(means.isShouted) &&
    !says.givesDefault(path.at(-1) ?? "");
}

function isTypeOnly({ node, path, sort }: Part): boolean {
  const isBare = is(node, "list") && node.items.length === 0;
  return sort === "member" || is(node, "name") && !isSymbolic(node) ||
    isBare &&
      /^(string|number|boolean|object|array|enum|date|any|unknown|trim)$/.test(path.at(-1) ?? "");
}

/** The class that a column is read into, which may only have been replaced by an equal one. */
function isOwnType({ node }: Part): boolean {
  return (is(node, "name") || is(node, "access")) && !isSymbolic(node);
}

/** An index that allows duplicates only makes queries quicker, as does a way of loading. */
function tunesQueries({ site, path }: Part): boolean {
  if (/^((db_)?index|fetch|lazy)$/.test(path.at(-1) ?? "")) return true;
  const text = site.owner.source.text.slice(site.span.start, site.span.end);
  // One that is dropped may have been unique, unless its name says otherwise.
  return /^[^(]{0,60}index/i.test(text) && !/uniq/i.test(text) &&
    (!/^\W*(\w+\.)?(remove|drop)/i.test(text) || /["']id?x_/.test(text));
}

function weightOfFormula(part: Part): number {
  const names = [...namesOf(part), ...part.path, part.site.owner.shortName];
  const hasNumber = descendants([part.node]).some((it) => typeof it === "number" && it !== 1);
  const isTime = unitOf(part) !== undefined || constantsIn(part).some(({ unit }) => unit);
  return 0.2 + (hasNumber ? 0.1 : 0) + (isTime ? 0.15 : 0) + forTopic(names, namesOf(part)) * 1.3;
}

/** Whether a value comes from a call such as `visibleTo(user)`. */
function narrowsToCaller({ node }: Part): boolean {
  return is(node, "call") &&
    chainOf(node).links.some(({ name, call }, index) =>
      (call || index > 0) && says.limitsToCaller(name)
    );
}

function weightOfStep(part: Part): number {
  const { node, path } = part;
  if (narrowsToCaller(part)) return 0.6;
  if (path[0] === "throw" || !is(node, "call")) return 0;
  const name = lastName(node);
  // In `require` the only word is the verb, and what is required may be a library.
  const words = splitIdentifier(name).filter((word) => !says.isCheck(word));
  const isWeighty = words.some((word) =>
    says.speaksOfAccess(word) || says.speaksOfBusiness(word) || says.isState(word)
  );
  if (says.isCheck(name)) return says.validates(name) || isWeighty ? 0.5 : 0.45;
  if (isWeighty && /(_c|C)heck$/.test(name)) return 0.5;
  return says.hasConsequences(name)
    ? (isWeighty ? 0.5 : 0.3)
    : says.changesCredentials(name)
    ? 0.5
    : 0;
}

/** Whether `part` is a pattern that all of a text must match, under a name that says so. */
function holdsInputToFormat({ node, path }: Part): boolean {
  const source = is(node, "pattern") ? node.source : node;
  return typeof source === "string" && /^(\^|\\A).*(\$|\\[zZ])$/.test(source) &&
    path.some(says.namesAcceptedInput);
}

/** Whether a number is the moment of a build or the like, in seconds since 1970. */
function isStamp(value: number, name: string): boolean {
  return value > 1e9 && value < 4e9 && value % 1000 !== 0 &&
    /time|stamp|date|build|version/i.test(name);
}

/** Whether `part` is the status with which a request is turned down. */
function isStatusSent({ node, site, path }: Part): boolean {
  return typeof node === "number" && node >= 400 && node < 500 &&
    [site.calls?.at(-1), path.at(-1)].some((name = "") => says.sendsAnswer(name));
}

function weightOfValue(part: Part): number {
  const { node, site, path, sort } = part;
  const own = path.findLast((name) => name !== "") ?? site.owner.shortName;
  const names = [
    ...path.slice(-3),
    site.owner.shortName,
    ...isSymbolic(node) ? [lastName(node)] : [],
  ];
  const constant =
    (is(node, "name") && !isSymbolic(node) ? undefined : constantOf(node, site.owner)) ??
      constantsIn(part).find(({ unit }) => unit);
  const isDeclared = site.kind === "constant" || site.kind === "setting";
  const isInConstants = holdsConstants(site.owner.source.path) && !says.speaksOfMachinery(own);
  const standing = isDeclared ? (isInConstants ? 0.15 : 0.1) : 0;
  const isLook = site.owner.source.surroundings !== "product" &&
    (means.isLayout(own) || means.isWidget(own));
  const isOfLogs = path.length > 1 && says.isObserver(path[0]);
  const topic = isLook || isOfLogs || [site.owner.name, path[0] ?? ""].some(says.speaksOfFailure)
    ? -0.4
    : forTopic(names, [...path.length > 0 ? path.slice(-2) : names, lastName(node)]);
  if (isInPolicy(part.site.owner) && typeof node === "boolean") return 0.5;
  if (holdsInputToFormat(part)) return 0.4;
  if (typeof node === "string" && NO_RULE.test(node)) return 0.01;
  if (site.kind === "setting" && means.isDefault(own) && topic > 0) return 0.6;
  // A list of classes is how a framework is put together.
  if (sort === "member" && is(node, "name") && !part.isDeclared && !isSymbolic(node)) {
    return 0.2 + standing + topic;
  }
  if (sort === "member") return (isDeclared ? 0.4 : 0.25) + standing + topic;
  if (means.isWording(own) || says.isCaption(own)) return constant ? 0.01 : 0;
  // How long one call may take is tuning, unlike how long a session lasts.
  if (constant && site.kind === "literal" && own === "timeout" && topic <= 0) return 0.15;
  if (typeof constant?.value === "number") {
    if (isStamp(constant.value, own)) return 0.01;
    if (isStatusSent(part)) return 0.35;
    const unit = constant.unit ?? unitOf(part);
    // People promise days and hours, while programs wait for seconds.
    const isPromise = unit !== undefined && !["s", "ms", "B"].includes(unit);
    const isTrivial = unit === undefined && [-1, 0, 1].includes(constant.value);
    const amount = isPromise ? 0.6 : unit !== undefined || names.some(means.isAmount) ? 0.45 : 0.3;
    return amount - (isTrivial ? 0.25 : 0) + standing + (isPromise ? Math.min(topic, 0.05) : topic);
  }
  if (is(node, "pattern")) return (means.isFormat(own) ? 0.4 : 0.1) + standing;
  if (typeof constant?.value === "boolean") {
    return (part.isVariable && site.owner.isFunction && path.length > 0 ? 0.15 : 0.3) + standing +
      topic;
  }
  if (typeof constant?.value === "string") {
    if (PERMISSION.test(constant.value)) return 0.4 + standing;
    const isMeasure = /^\d+ ?[a-z]{1,7}$|^(\S+ ){4,5}[*\d?][\d,-]*$/i.test(constant.value);
    return means.isLookupKey(own)
      ? 0.01
      : (isMeasure ? 0.45 : means.isDefault(own) ? 0.2 : 0.1) + Math.min(standing, 0.1) + topic;
  }
  const isLimit = says.isUpperBound(lastName(node)) && says.speaksOfBusiness(lastName(node));
  return isNamedValue(node, site) ? (isLimit ? 0.35 : 0.25) + standing + topic : 0;
}

/** Whether `node` names a fixed thing, if need be by a package's exported name: `model.Draft`. */
export function isNamedValue(node: Node, { owner }: Site): boolean {
  return isSymbolic(node) || is(node, "access") && /^\p{Lu}\p{Ll}/u.test(node.name) &&
      is(node.of, "name") && /^\p{Ll}+$/u.test(node.of.name) && !node.of.self &&
      !localOf(owner, node.of.name);
}
