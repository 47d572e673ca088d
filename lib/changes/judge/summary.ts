/** Says a difference in one sentence, for someone who does not read code. */
import type { ChangedValue, ChangeKind } from "../change.ts";
import type { Difference } from "../compare/differences.ts";
import type { Decision, Part, Site } from "../part.ts";
import { declaresField } from "./breaking.ts";
import { conditionOf, piecesOf, shorten } from "./quotes.ts";

const ACTS: Readonly<Record<Decision, [does: string, toDo: string]>> = {
  refuses: ["refuses", "refuse"],
  fails: ["fails", "fail"],
  acts: ["takes action", "take action"],
  answers: ["decides", "decide"],
  selects: ["selects", "select"],
  exits: ["stops early", "stop early"],
  branches: ["acts differently", "act differently"],
  repeats: ["goes on", "go on"],
};
/** How gaining and losing a part of each kind is said. */
const VERBS: Readonly<Record<ChangeKind, [gains: string, loses: string]>> = {
  query: ["now selects by", "no longer selects by"],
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

/** The sentence for `difference`, which belongs to `name` and changes `values`. */
export function summaryOf(difference: Difference, name: string, values: ChangedValue[]): string {
  const { before, after, pairs, oldSite, newSite } = difference;
  const site = newSite ?? oldSite!;
  const subject = code(name);
  if (site.condition && site.kind !== "query") return `${subject} ${ofCondition(difference)}.`;
  const isOneValue = pairs.length === 1 && before.length === 1 && after.length === 1 &&
    (site.kind !== "query" || typeof values[0]?.before === "number");
  if (isOneValue && values.length === 1 && values[0].after !== undefined) {
    const { before: was, after: now, unit, names } = values[0];
    const which = name.endsWith(names[0]) ? subject : `${code(names[0])} in ${subject}`;
    return `${which} changes from ${amount(was, unit)} to ${amount(now, unit)}.`;
  }
  const parts = [...after, ...before];
  if (!oldSite && site.owner.source.surroundings === "migration") {
    return `A migration applies ${listed(after)}.`;
  }
  const isWhole = !(oldSite && newSite) && (difference.isOwnMember || parts.some(declaresField));
  if (isWhole && site.kind !== "payload") {
    return newSite ? `${subject} is new: ${listed(after)}.` : `${subject} is gone.`;
  }
  const [gains, loses] = VERBS[site.kind];
  if (before.length > MAX_LISTED && after.length > MAX_LISTED && site.kind === "query") {
    return `${subject} has a rewritten query, which ${gains} ${listed(after)}.`;
  }
  if (before.length === 0) return `${subject} ${gains} ${listed(after)}.`;
  if (after.length === 0) return `${subject} ${loses} ${listed(before)}.`;
  return `${subject} ${gains} ${listed(after)} instead of ${listed(before)}.`;
}

function ofCondition({ before, after, oldSite, newSite, isLogic }: Difference): string {
  const { decides } = (newSite ?? oldSite!).condition!;
  const isUnless = ({ condition }: Site): boolean =>
    condition?.leavesWhenFalse !== condition?.isUnless;
  const [does, toDo] = ACTS[decides];
  const link = decides === "answers" || decides === "selects"
    ? "by"
    : isUnless(newSite ?? oldSite!)
    ? "unless"
    : "when";
  const whole = (site: Site): string => code(conditionOf(site));
  if (!oldSite) return `now ${does} ${link} ${whole(newSite!)}`;
  if (!newSite) return `no longer ${does} ${link} ${whole(oldSite)}`;
  if (isLogic && whole(oldSite) === whole(newSite)) {
    return `now does something else when ${whole(newSite)}`;
  }
  const isShort = before.length > 0 && after.length > 0 &&
    [oldSite, newSite].every((site) => whole(site).length < 70);
  const isAlike = isUnless(oldSite) === isUnless(newSite);
  if (isLogic || (isShort && isAlike)) {
    return `now ${does} ${link} ${whole(newSite)} instead of ${whole(oldSite)}`;
  }
  const purpose = decides === "answers" || decides === "branches"
    ? ""
    : ` in deciding whether to ${toDo}`;
  if (before.length === 0) return `now also checks ${listed(after)}${purpose}`;
  if (after.length === 0) return `no longer checks ${listed(before)}${purpose}`;
  return `now checks ${listed(after)} instead of ${listed(before)}${purpose}`;
}

function listed(parts: readonly Part[]): string {
  const isSent = parts.every(({ sort, node }) => sort === "field" && node === "sent");
  const all = (isSent ? parts.map(({ path }) => path.at(-1)!) : piecesOf(parts)).map((it) =>
    shorten(it, 80)
  );
  const more = all.length - MAX_LISTED;
  return all.slice(0, MAX_LISTED).map(code).join(", ") + (more > 0 ? ` and ${more} more` : "");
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
