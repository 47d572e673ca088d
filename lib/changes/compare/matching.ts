/** Cancels the parts that both versions have, wherever a refactoring has put them. */
import { languageOf } from "../../languages/table.ts";
import { constantOf } from "../constants.ts";
import { isSymbolic } from "../expressions.ts";
import type { Owner, Part } from "../part.ts";
import {
  areShifted,
  IN_PLACE,
  isDistinctive,
  keyOf,
  likeness,
  MOVED,
  SHAPE,
  slotOf,
  type Tier,
  tokensOf,
  TYPED,
  WRITTEN,
} from "./keys.ts";
import type { Version } from "./version.ts";

/** Among many parts with one key, only so many are tried for each. */
const MAX_TRIES = 50;

/** One version's side of a {@link Matching}. */
export class Side {
  /** Its parts that the other version has no equal of, so far. */
  readonly left: Set<Part>;
  /** Each matched part's equal. */
  readonly equals = new Map<Part, Part>();
  /** The parts that were matched by more than their own text. */
  readonly reworded = new Set<Part>();
  /** The parts left that use a function or variable which was extracted from the other version. */
  readonly delegating = new Set<Part>();
  /** The arguments that were put in place of their parameters, with the function of each. */
  readonly bound = new Map<Part, Owner>();
  /** The other version of each owner that has one. */
  readonly twins = new Map<Owner, Owner>();
  /** The names that only this version declares. */
  readonly ownNames: ReadonlySet<string>;

  constructor(readonly version: Version, other: Version) {
    this.left = new Set(version.parts);
    this.ownNames = version.declared.difference(other.declared);
  }

  /** Gives each parameter of a function that only this version has the constant that all pass it. */
  bindArguments(): void {
    const given = [...this.left].filter(({ place, path }) =>
      place && this.ownNames.has(path.at(-1)!)
    );
    for (
      const parts of Map.groupBy(given, ({ path, place }) => `${path.at(-1)} ${place}`).values()
    ) {
      const [callee] = this.version.named(parts[0].path.at(-1)!);
      const local = callee?.locals.get(callee.parameters?.[Number(parts[0].place)] ?? "");
      const [first, ...others] = parts.map(({ node, site }) => constantOf(node, site.owner));
      if (!local || !first || first.unit || others.some((it) => it?.key !== first.key)) continue;
      local.value = first.value;
      for (const part of parts) this.bound.set(part, callee);
    }
  }

  /** `tier`, blind also to the names that may have been changed. */
  blind(tier: Tier): Tier {
    return tier.locals === "named" ? tier : { ...tier, renamed: this.ownNames };
  }
}

/** Which parts of two versions are the same, which were altered, and which are left over. */
export class Matching {
  readonly before: Side;
  readonly after: Side;
  /** Parts that stand in the same place and differ. */
  readonly altered: [Part, Part][] = [];

  constructor(before: Version, after: Version) {
    this.before = new Side(before, after);
    this.after = new Side(after, before);
    this.#pairNamesakes();
    this.#matchWholeSites();
    this.#match(WRITTEN, "between strangers");
    this.#pairRenamedOwners();
    this.before.bindArguments();
    this.after.bindArguments();
    for (const tier of [WRITTEN, TYPED, ...IN_PLACE]) this.#match(tier, "in place");
    this.#pairNewValues();
    for (const tier of MOVED) this.#match(tier, "in place");
    for (const tier of [...MOVED, SHAPE]) this.#match(tier, "anywhere");
    this.#pairRenamedOwners();
  }

  /** Whether two owners are one, or code may have been extracted or inlined between them. */
  areRelated(old: Owner, now: Owner): boolean {
    const { before, after } = this;
    const [later, earlier] = [before.twins.get(old), after.twins.get(now)];
    return later === now ||
      (later !== undefined && !earlier && after.version.reachedFrom(later).has(now)) ||
      (earlier !== undefined && !later && before.version.reachedFrom(earlier).has(old));
  }

  /** Takes two parts out of those left, as one part that was altered. */
  alter(old: Part, now: Part): void {
    this.before.left.delete(old);
    this.after.left.delete(now);
    this.altered.push([old, now]);
  }

  #twin(old: Owner, now: Owner): void {
    if (this.before.twins.has(old) || this.after.twins.has(now)) return;
    this.before.twins.set(old, now);
    this.after.twins.set(now, old);
  }

  /** By qualified name, and then by the last name alone, for what moved to another file or class. */
  #pairNamesakes(): void {
    const { before, after } = this;
    for (const old of before.version.owners) {
      const now = after.version.namesake(old);
      if (now) this.#twin(old, now);
    }
    const single = ({ version, twins }: Side, name: string): Owner[] =>
      version.named(name).filter((it) => !twins.has(it));
    for (const old of before.version.owners) {
      if (before.twins.has(old) || old.name === "") continue;
      const [olds, nows] = [single(before, old.shortName), single(after, old.shortName)];
      if (olds.length === 1 && nows.length === 1 && areAlike(old, nows[0])) {
        this.#twin(old, nows[0]);
      }
    }
  }

  /** An owner that is gone and a new one are twins if half their parts went from one to the other. */
  #pairRenamedOwners(): void {
    for (const old of this.before.version.owners) {
      if (this.before.twins.has(old)) continue;
      const own = old.parts.filter(isDistinctive);
      const heirs = own.flatMap((part) => this.before.equals.get(part)?.site.owner ?? []);
      for (const [now, { length }] of Map.groupBy(heirs, (it) => it)) {
        const total = own.length + now.parts.filter(isDistinctive).length;
        if (4 * length >= total && (length > 1 || total === 2)) this.#twin(old, now);
      }
    }
  }

  #equal(old: Part, now: Part, tier: Tier): void {
    for (const [side, own, other] of [[this.before, old, now], [this.after, now, old]] as const) {
      side.left.delete(own);
      side.equals.set(own, other);
      if (tier.locals !== "named") side.reworded.add(own);
    }
  }

  /** Whole sites go first, so that of two equal parts the one in the edited site is left. */
  #matchWholeSites(): void {
    const sitesOf = (owner: Owner) =>
      Map.groupBy(
        new Set(owner.parts.map(({ site }) => site)),
        ({ parts }) => parts.map((part) => keyOf(part, WRITTEN).text).join("\n"),
      );
    for (const [old, now] of this.before.twins) {
      const sites = sitesOf(now);
      for (const [key, olds] of sitesOf(old)) {
        const nows = sites.get(key) ?? [];
        olds.slice(0, nows.length).forEach(({ parts }, index) =>
          parts.forEach((part, at) => this.#equal(part, nows[index].parts[at], WRITTEN))
        );
      }
    }
  }

  /** Strangers are the owners without a twin. */
  #match(tier: Tier, where: "in place" | "between strangers" | "anywhere"): void {
    const keyed = (side: Side) => {
      const blind = side.blind(tier);
      const isTried = ({ site }: Part): boolean =>
        where !== "between strangers" || !side.twins.has(site.owner);
      return [...side.left].filter(isTried).map((part) => ({ part, ...keyOf(part, blind) }));
    };
    const everywhere = Map.groupBy(keyed(this.after), ({ text }) => text);
    const byOwner = new Map(
      [...everywhere].map(([key, all]) => [key, Map.groupBy(all, ({ part }) => part.site.owner)]),
    );
    for (const old of keyed(this.before)) {
      const twin = this.before.twins.get(old.part.site.owner);
      const candidates = where === "in place"
        ? twin && byOwner.get(old.text)?.get(twin)
        : everywhere.get(old.text);
      const index = candidates?.slice(0, MAX_TRIES).findIndex((now) =>
        now.part.site.owner === twin
          ? tier !== SHAPE && !usesOtherLocal(old, now) && this.#mayMove(old.part, now.part)
          : this.#mayMove(old.part, now.part)
      ) ?? -1;
      if (index >= 0) {
        this.#equal(old.part, candidates!.splice(index, 1)[0].part, tier);
      }
    }
  }

  /**
   * A member that leaves one list while another list gains it has not moved, nor has a check that
   * one function loses while an unrelated one gains it.
   */
  #mayMove(old: Part, now: Part): boolean {
    const [from, to] = [old.site.owner, now.site.owner];
    if (languageOf(from.source.path) !== languageOf(to.source.path)) return false;
    const [survivor, forerunner] = [this.before.twins.get(from), this.after.twins.get(to)];
    if (old.sort === "member" || old.sort === "field" || old.sort === "facet") {
      const isSameHolder = survivor === to && old.site.path.join() === now.site.path.join();
      return isSameHolder || !holds(survivor, old) || (!holds(forerunner, now) && survivor !== to &&
        [...this.after.version.mentions(survivor!)].some((name) => this.after.ownNames.has(name)));
    }
    const matters = old.site.condition?.decides === "refuses" || old.site.kind === "query" ||
      old.site.condition?.decides === "fails";
    if (!matters || survivor === to || !survivor?.isFunction || !to.isFunction) return true;
    const { version } = this.after;
    return version.reachedFrom(survivor).has(to) || version.reachedFrom(to).has(survivor);
  }

  /** A slot that has another fixed value is altered, even if its old value turns up elsewhere. */
  #pairNewValues(): void {
    const isFixed = ({ node, site, sort }: Part): boolean =>
      sort !== "member" && (isSymbolic(node) || constantOf(node, site.owner) !== undefined);
    const bySlot = (side: Side) =>
      new Map(
        [...Map.groupBy(side.left, ({ site }) => site.owner)].map(([owner, parts]) => [
          owner,
          Map.groupBy(parts.filter((it) => it.path.length > 0 || it.place), (it) => slotOf(it)),
        ]),
      );
    const later = bySlot(this.after);
    for (const [owner, slots] of bySlot(this.before)) {
      const twin = this.before.twins.get(owner);
      for (const [slot, [old, ...others]] of slots) {
        const [now, ...more] = (twin && later.get(twin)?.get(slot)) ?? [];
        const isSole = slot !== "" && now?.sort === old.sort && others.length + more.length === 0;
        if (isSole && isFixed(old) && isFixed(now) && !areShifted(old, now)) this.alter(old, now);
      }
    }
  }
}

/** Whether two owners of one name have enough in common to be one. */
function areAlike(old: Owner, now: Owner): boolean {
  const [was, is] = [old, now].map(({ parts }) => new Set(parts.slice(0, 200).flatMap(tokensOf)));
  return languageOf(old.source.path) === languageOf(now.source.path) && likeness(was, is) >= 0.4;
}

const holders = new WeakMap<Owner, Set<string>>();

/** Whether `owner` has a list, table or field where `part` has its own. */
function holds(owner: Owner | undefined, part: Part): boolean {
  if (!owner) return false;
  if (!holders.has(owner)) {
    const grouped = owner.parts.filter(({ sort }) => sort !== "value" && sort !== "step");
    holders.set(owner, new Set(grouped.map(({ site }) => site.path.join())));
  }
  return holders.get(owner)!.has(part.site.path.join());
}

/** Whether a blank stands for another variable that both versions have, which is no rename. */
function usesOtherLocal(
  old: { part: Part; blanks: string[] },
  now: { part: Part; blanks: string[] },
): boolean {
  return old.blanks.some((name, index) => {
    const other = now.blanks[index];
    return name !== other && now.part.site.owner.locals.has(name) &&
      old.part.site.owner.locals.has(other);
  });
}
