/** Groups the parts that differ into the edits that a reader would see. */
import { is, isScalar } from "../../model/nodes.ts";
import { splitIdentifier } from "../../text/words.ts";
import type { Owner, Part, Site } from "../part.ts";
import {
  areShifted,
  isDistinctive,
  isPlainVariable,
  likeness,
  slotOf,
  termsOf,
  tokensOf,
} from "./keys.ts";
import { changedLogic } from "./logic.ts";
import { Matching, type Side } from "./matching.ts";
import { clearTraces } from "./traces.ts";
import type { Version } from "./version.ts";

/** What differs in one site. */
export interface Difference {
  /** The parts that only the earlier version has, altered ones among them. */
  before: Part[];
  after: Part[];
  /** The altered parts, as they were and as they are. */
  pairs: [Part, Part][];
  /** The site in each version that has it. */
  oldSite?: Site;
  newSite?: Site;
  /** Set where the tests are the same, and are negated or combined in another way. */
  isLogic?: boolean;
  /** Set where a query speaks of the same columns and values as before, in other words. */
  isRestated?: boolean;
  /** The other version of the site's owner, if only one version has the site. */
  twin?: Owner;
  /** Whether the site belongs to a field or constant that only one version declares. */
  isOwnMember?: boolean;
}

/** Past this many comparisons in one owner, parts count as added and removed and not as altered. */
const MAX_COMPARISONS = 40_000;
const MIN_LIKENESS = 0.5;

/** Everything that differs between two versions. */
export function differencesOf(before: Version, after: Version): Difference[] {
  const matching = new Matching(before, after);
  clearTraces(matching);
  const sites = new SitePairs(matching);
  const [removed, added] = [matching.before, matching.after].map(leftOverWith);
  for (const [old, now] of matching.before.twins) {
    const olds = removed(old);
    if (olds.length > 0) pairAlike(olds, added(now), sites, matching);
  }
  const differences = grouped(matching, sites);
  markRestated(differences, matching);
  const edited = new Set(differences.map(({ oldSite }) => oldSite));
  const relogicked = changedLogic(matching).filter(([old]) => !edited.has(old));
  return differences.concat(relogicked.map(([oldSite, newSite]) => (
    { before: oldSite.parts, after: newSite.parts, pairs: [], oldSite, newSite, isLogic: true }
  )));
}

/** The parts left in an owner, and in the functions that it calls and only this version has. */
function leftOverWith({ left, twins, version }: Side): (owner: Owner) => Part[] {
  const byOwner = Map.groupBy(left, ({ site }) => site.owner);
  return (owner) => {
    const helpers = byOwner.has(owner) ? [...version.reachedFrom(owner)] : [];
    return [owner, ...helpers.filter((it) => !twins.has(it))].flatMap((it) =>
      byOwner.get(it) ?? []
    );
  };
}

/** Which site became which: that with which it shares most parts. */
class SitePairs {
  readonly later = new Map<Site, Site>();
  readonly earlier = new Map<Site, Site>();

  constructor(matching: Matching) {
    const { before, after, altered } = matching;
    const edited = new Set([...before.left, ...after.left].map(({ site }) => site));
    const pairs = [...before.equals, ...altered]
      .filter(([old, now]) => edited.has(old.site) || edited.has(now.site))
      .filter(([{ site: old }, now]) =>
        matching.before.twins.get(old.owner) === now.site.owner ||
        (isDistinctive(now) && matching.areRelated(old.owner, now.site.owner))
      );
    const votes = [...Map.groupBy(pairs, ([old]) => old.site)].flatMap(([old, pairs]) =>
      [...Map.groupBy(pairs, ([, now]) => now.site)]
        .map(([now, { length }]) => ({ old, now, length }))
    );
    for (const { old, now } of votes.sort((a, b) => b.length - a.length)) this.pair(old, now);
  }

  pair(old: Site, now: Site): void {
    if (this.later.has(old) || this.earlier.has(now)) return;
    this.later.set(old, now);
    this.earlier.set(now, old);
  }
}

/** Pairs each removed part with the added part that is most like it, if one is like enough. */
function pairAlike(removed: Part[], added: Part[], sites: SitePairs, matching: Matching): void {
  if (removed.length * added.length > MAX_COMPARISONS) return;
  const profile = (part: Part) => ({ part, slot: slotOf(part), tokens: new Set(tokensOf(part)) });
  const laters = added.map(profile);
  const scores = removed.map(profile).flatMap((old) =>
    laters.filter((now) => now.part.sort === old.part.sort).map((now) => {
      const isSameSite = sites.later.get(old.part.site) === now.part.site;
      const hasSlot = old.slot !== "" && old.part.text === undefined;
      const place = old.slot === now.slot && !areShifted(old.part, now.part)
        ? (hasSlot && !(old.part.sort === "clause" && old.part.isWhole) ? 0.5 : 0)
        : isRenamedConstant(old.part, now.part, matching)
        ? 0.5
        : -1;
      // What has also moved to another function must be all the more alike.
      const isMoved = matching.before.twins.get(old.part.site.owner) !== now.part.site.owner;
      const score = likeness(old.tokens, now.tokens) + place +
        (isSameSite ? 0.2 : isMoved ? -0.2 : 0);
      return { old: old.part, now: now.part, score };
    })
  );
  for (const { old, now, score } of scores.sort((a, b) => b.score - a.score)) {
    if (score < MIN_LIKENESS) break;
    if (!matching.before.left.has(old) || !matching.after.left.has(now)) continue;
    if (isExtraction(old, now, matching)) {
      matching.before.left.delete(old);
      matching.after.left.delete(now);
    } else if (old.sort !== "member") matching.alter(old, now);
    sites.pair(old.site, now.site);
  }
}

/** Whether an operand went into a function of its own, and the rest stayed as it was. */
function isExtraction(old: Part, now: Part, { before, after }: Matching): boolean {
  const outline = ({ node }: Part): string =>
    is(node, "operation")
      ? [node.operator, ...node.args.map((it) => isScalar(it) ? it : "")].join()
      : "";
  return (before.delegating.has(old) || after.delegating.has(now)) && outline(old) === outline(now);
}

function isRenamedConstant(old: Part, now: Part, { before, after }: Matching): boolean {
  const isOwn = ({ path, isVariable, sort }: Part, side: Side): boolean =>
    sort === "value" && isVariable === true && side.ownNames.has(path[0]);
  const stems = ({ path }: Part) =>
    new Set(splitIdentifier(path[0] ?? "").map((word) => word.slice(0, 4)));
  return isOwn(old, before) && isOwn(now, after) && likeness(stems(old), stems(now)) >= 0.4;
}

function grouped({ before, after, altered }: Matching, sites: SitePairs): Difference[] {
  const groups = new Map<Site | Part, Difference>();
  function group(key: Site | Part, oldSite?: Site, newSite?: Site): Difference {
    const twin = oldSite && newSite
      ? undefined
      : oldSite
      ? twinOf(oldSite, before)
      : twinOf(newSite!, after);
    const { owner, path, kind } = newSite ?? oldSite!;
    const isOwnField = kind === "validation" && path.length > 1 && lacks(twin, path.at(-1)!);
    const isOwnMember = !owner.isFunction && !(oldSite && newSite) &&
      ((newSite ? after : before).ownNames.has(path[0]) || isOwnField);
    if (!groups.has(key)) {
      groups.set(key, { before: [], after: [], pairs: [], oldSite, newSite, twin, isOwnMember });
    }
    return groups.get(key)!;
  }
  for (const [old, now] of altered) {
    // Each value in a table of options is a matter of its own.
    const difference = group(now.sort === "value" ? now : now.site, old.site, now.site);
    difference.before.push(old);
    difference.after.push(now);
    difference.pairs.push([old, now]);
  }
  for (const old of before.left) {
    const later = sites.later.get(old.site);
    group(later ?? old.site, old.site, later).before.push(old);
  }
  for (const now of after.left) {
    group(now.site, sites.earlier.get(now.site), now.site).after.push(now);
  }
  return [...groups.values()].filter((it) => !isOnlyPassedOn(it));
}

/** A top-level value, or a procedure in one, that only one version has is as new as a new function. */
function twinOf({ owner, path, calls, kind }: Site, side: Side): Owner | undefined {
  const twin = side.twins.get(owner);
  if (owner.name !== "") return twin;
  const isInput = kind === "validation" && calls !== undefined && path.length > 1;
  return side.ownNames.has(path[0]) || (isInput && lacks(twin, path[1])) ? undefined : twin;
}

/** Whether a name is nowhere in the file of `owner`. */
function lacks(owner: Owner | undefined, name: string): boolean {
  return owner?.source.text.includes(name) === false;
}

/** The variables that a new or deleted call is given say nothing that the call does not. */
function isOnlyPassedOn({ before, after, oldSite, newSite }: Difference): boolean {
  return !(oldSite && newSite) &&
    [...before, ...after].every((part) => part.place !== undefined && isPlainVariable(part));
}

function markRestated(differences: Difference[], matching: Matching): void {
  const queries = differences.filter((it) => (it.newSite ?? it.oldSite!).kind === "query");
  const ownerOf = ({ oldSite, newSite }: Difference): Owner | undefined =>
    newSite?.owner ?? matching.before.twins.get(oldSite!.owner);
  for (const [owner, own] of Map.groupBy(queries, ownerOf)) {
    const [was, now] = [own.flatMap((it) => it.before), own.flatMap((it) => it.after)];
    const isKeyed = [...was, ...now].some((it) => it.sort !== "test" && !it.isWhole);
    const [oldTerms, newTerms] = [was, now].map((parts) => new Set(parts.flatMap(termsOf)));
    if (!owner || isKeyed || oldTerms.size === 0 || likeness(oldTerms, newTerms) < 1) continue;
    // `whereNull` for `whereNotNull` has the same terms too, but stays in its place.
    for (const difference of own) {
      difference.isRestated = difference.before.length === 0 || difference.after.length === 0;
    }
  }
}
