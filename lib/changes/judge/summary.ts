/** Says a difference in one sentence, for someone who does not read code. */
import { is, ownName } from "../../model/nodes.ts";
import type { ChangedValue, ChangeKind } from "../change.ts";
import type { Difference } from "../compare/differences.ts";
import { type Decision, type Part, refusesOrFails, type Site } from "../part.ts";
import { declaresField } from "./breaking.ts";
import { changesColumns } from "./effects.ts";
import { conditionOf, contrasted, isShred, piecesOf, shorten } from "./quotes.ts";
import * as says from "../vocabulary.ts";

const ACTS: Readonly<Record<Decision, [does: string, toDo: string]>> = {
  refuses: ["refuses", "refuse"],
  fails: ["fails", "fail"],
  acts: ["takes action", "take action"],
  checks: ["validates", "validate"],
  answers: ["depends", ""],
  selects: ["filters", ""],
  exits: ["stops early", "stop early"],
  branches: ["acts differently", ""],
  repeats: ["goes on", "go on"],
};
const LINKS: Partial<Record<Decision, string>> = { answers: "on", selects: "by" };
/** How gaining and losing a part of each kind is said. */
const VERBS: Readonly<Record<ChangeKind, [gains: string, loses: string]>> = {
  query: ["now filters by", "no longer filters by"],
  validation: ["is now validated with", "is no longer validated with"],
  schema: ["is now stored with", "is no longer stored with"],
  guard: ["now has the access rule", "no longer has the access rule"],
  payload: ["now has", "no longer has"],
  constant: ["now includes", "no longer includes"],
  setting: ["is now set with", "is no longer set with"],
  literal: ["now uses", "no longer uses"],
  condition: ["now checks", "no longer checks"],
  route: ["now has", "no longer has"],
};
const SORTS = ["now sorts by", "no longer sorts by"];
const CUTS = ["now limits its results with", "no longer limits its results with"];
const SENDS = ["now sends", "no longer sends"];
const STORES = ["now stores", "no longer stores"];
const CALLS = ["now calls", "no longer calls"];
const ACCEPTS = ["now accepts", "no longer accepts"];
/** Each unit, with the next larger one and how many make one of that. */
const UNITS: Readonly<Record<string, [word: string, larger?: string, factor?: number]>> = {
  ms: ["millisecond", "s", 1000],
  s: ["second", "min", 60],
  min: ["minute", "h", 60],
  h: ["hour", "d", 24],
  d: ["day"],
  w: ["week"],
  month: ["month"],
  year: ["year"],
  B: ["byte", "KB", 1024],
  KB: ["kilobyte", "MB", 1024],
  MB: ["megabyte", "GB", 1024],
  GB: ["gigabyte"],
};
const MAX_LISTED = 3;
const MAX_PIECE = 80;
const MAX_FIELD = 40;

/** The sentence for `difference`, which belongs to `name` and changes `values`. */
export function summaryOf(difference: Difference, name: string, values: ChangedValue[]): string {
  const { before, after, pairs, oldSite, newSite } = difference;
  const site = newSite ?? oldSite!;
  const subject = code(name);
  if (site.condition && site.kind !== "query") return `${subject} ${ofCondition(difference)}.`;
  const isOneValue = pairs.length === 1 && before.length === 1 && after.length === 1 &&
    (site.kind !== "query" || typeof values[0]?.before === "number");
  const [value] = isOneValue && values.length === 1 ? values : [];
  // `Date.current` and `2.years.ago` are no two amounts of one thing.
  if (value?.after !== undefined && isComparable(value.before, value.after)) {
    const { before: was, after: now, unit, names } = value;
    const isCall = (name: string): boolean => site.calls?.includes(name) === true;
    // An argument goes by the variable that its call is made for.
    const nearest = isCall(names[0]) && site.path.includes(names[1]) && !isCall(names[1])
      ? names[1]
      : names[0] ?? name;
    const isDefault = says.givesDefault(nearest) && (isCall(nearest) || nearest === "default");
    const isResult = after[0].sort === "formula" && after[0].path.length === 0;
    const which = name.endsWith(nearest) || isResult
      ? subject
      : `${isDefault ? "The default of" : `${code(nearest)} in`} ${subject}`;
    return `${which} changes from ${amount(was, unit)} to ${amount(now, unit)}.`;
  }
  const parts = [...after, ...before];
  if (!oldSite && site.owner.source.surroundings === "migration") {
    return `A migration applies ${listed(after)}.`;
  }
  const isWhole = !(oldSite && newSite) && (difference.isOwnMember || parts.some(declaresField));
  if (isWhole && site.kind !== "payload") {
    return newSite ? `${subject} is new: ${listed(after, name)}.` : `${subject} is gone.`;
  }
  if (site.kind === "validation" && parts.every(makesOptional) && parts.length === 1) {
    return `${subject} is now ${after.length > 0 ? "optional" : "required"}.`;
  }
  const [gains, loses] = changesColumns(difference)
    ? STORES
    : verbsFor(site, after.length > 0 ? after : before);
  if (before.length > MAX_LISTED && after.length > MAX_LISTED && site.kind === "query") {
    return `${subject} has a rewritten query, which ${gains} ${listed(after)}.`;
  }
  const field = pairs.length === 0 ? parts.find(({ sort }) => sort === "field") : undefined;
  // Annotations would leave no room for the name.
  if (field && !(oldSite && newSite) && textsOf(parts, name)[0]?.length > MAX_FIELD) {
    return `${subject} ${newSite ? gains : loses} ${code(field.path.at(-1)!)}.`;
  }
  const [old, fresh] = compared(before, after, name);
  if (before.every(isShred) && (before.length === 0 || !after.every(isShred))) {
    return `${subject} ${gains} ${fresh}.`;
  }
  if (after.length === 0) return `${subject} ${loses} ${old}.`;
  return `${subject} ${gains} ${fresh}${old === fresh ? " in another way" : ` instead of ${old}`}.`;
}

function isComparable(was: ChangedValue["before"], now: ChangedValue["before"]): boolean {
  return typeof was === typeof now || typeof was === "boolean" || typeof now === "boolean";
}

function isSent({ sort, node }: Part): boolean {
  return sort === "field" && node === "sent";
}

function makesOptional({ path }: Part): boolean {
  return /^(is)?optional$/i.test(path.at(-1) ?? "");
}

function verbsFor({ kind }: Site, parts: readonly Part[]): readonly string[] {
  if (kind === "validation" && parts.every(({ sort }) => sort === "member")) return ACCEPTS;
  if (parts.every(({ sort, node }) => sort === "step" && is(node, "call"))) return CALLS;
  if (kind === "payload" && parts.every(isSent)) return SENDS;
  if (kind === "payload" && parts.every(({ path }) => /^(permit|fillable)$/.test(path[0]))) {
    return ACCEPTS;
  }
  const roles = parts.map(({ path }) => path.find(says.shapesRows));
  if (kind !== "query" || roles.includes(undefined)) return VERBS[kind];
  return roles.some((it) => /order|then|est$/i.test(it!)) ? SORTS : CUTS;
}

function ofCondition({ before, after, oldSite, newSite, isLogic }: Difference): string {
  const { decides } = (newSite ?? oldSite!).condition!;
  const isUnless = ({ condition }: Site): boolean =>
    condition?.leavesWhenFalse !== condition?.isUnless;
  const [does, toDo] = ACTS[decides];
  const link = LINKS[decides] ?? (isUnless(newSite ?? oldSite!) ? "unless" : "when");
  const whole = (site: Site): string => code(conditionOf(site));
  if (!(oldSite && newSite) && (oldSite ?? newSite!).condition!.isAlternative) {
    return `${newSite ? "now also" : "no longer"} accepts ${whole(newSite ?? oldSite!)}`;
  }
  if (!oldSite) return `now ${does} ${link} ${whole(newSite!)}`;
  if (!newSite) return `no longer ${does} ${link} ${whole(oldSite)}`;
  if (isLogic && whole(oldSite) === whole(newSite)) {
    const [was, is] = [oldSite, newSite].map(refusesOrFails);
    const verb = ACTS[(was ? oldSite : newSite).condition!.decides][0];
    if (was === is) return `now does something else when ${whole(newSite)}`;
    const when = isUnless(was ? oldSite : newSite) ? "unless" : "when";
    return `${was ? "no longer" : "now"} ${verb} ${when} ${whole(newSite)}`;
  }
  const isShort = before.length > 0 && after.length > 0 &&
    [oldSite, newSite].every((site) => whole(site).length < 70);
  const isAlike = isUnless(oldSite) === isUnless(newSite);
  if (isLogic || (isShort && isAlike)) {
    return `now ${does} ${link} ${whole(newSite)} instead of ${whole(oldSite)}`;
  }
  const purpose = toDo && ` in deciding whether to ${toDo}`;
  if (before.length === 0) return `now also checks ${listed(after)}${purpose}`;
  if (after.length === 0) return `no longer checks ${listed(before)}${purpose}`;
  const [old, fresh] = compared(before, after);
  return `now checks ${fresh} instead of ${old}${purpose}`;
}

/** Both sides listed, so that what differs is not cut off. */
function compared(before: readonly Part[], after: readonly Part[], name = ""): string[] {
  const [olds, nows] = [before, after].map((parts) => textsOf(parts, name));
  return olds.length === 1 && nows.length === 1
    ? contrasted(olds[0], nows[0], MAX_PIECE).map(code)
    : [listed(before, name), listed(after, name)];
}

function listed(parts: readonly Part[], name = ""): string {
  const all = textsOf(parts, name).map((it) => code(shorten(it, MAX_PIECE)));
  const more = all.length - MAX_LISTED;
  return all.slice(0, MAX_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The code of `parts`. A declaration of `name` itself is quoted from its value on. */
function textsOf(parts: readonly Part[], name: string): string[] {
  const own = RegExp.escape(ownName(name));
  const declaration = new RegExp(`^[\\w<>\\[\\]$ '"]*?\\b${own}['"]? ?(:(?!:)|=>?) `);
  if (parts.every(isSent)) return parts.map(({ path }) => path.at(-1)!);
  return piecesOf(parts).map((it) => name ? it.replace(declaration, "") : it);
}

function amount(value: string | number | boolean, unit: string | undefined): string {
  if (typeof value !== "number") return code(shorten(String(value), 80));
  if (unit === undefined) return String(value);
  const [word, larger, factor = 0] = UNITS[unit];
  if (larger && value !== 0 && value % factor === 0) return amount(value / factor, larger);
  return `${value} ${word}${value === 1 ? "" : "s"}`;
}

function code(text: string): string {
  return `\`${text.replaceAll("`", "'").replace(/\s+/g, " ")}\``;
}
