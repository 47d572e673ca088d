/** Finds conditions whose tests are as they were, and that are negated or combined differently. */
import { type Part, refusesOrFails, type Site } from "../part.ts";
import { holds, polarityOf } from "../read/logic.ts";
import { likeness } from "./keys.ts";
import type { Matching } from "./matching.ts";

/** A truth table doubles with each test. */
const MAX_TESTS = 10;

/** Each such condition, as it was and as it is. */
export function changedLogic(matching: Matching): [Site, Site][] {
  const { before } = matching;
  const changed = new Map<Site, Site>();
  for (const [old, now] of before.equals) {
    if (!old.site.condition || !now.site.condition || changed.has(old.site)) continue;
    if (before.twins.get(old.site.owner) !== now.site.owner) continue;
    if (textOf(old.site) === textOf(now.site)) continue;
    const isFirst = old === old.site.parts[0];
    if (
      isNegated(old, now) || isDisarmed(old, now, matching) ||
      (isFirst && isRecombined(old.site, now.site, before.equals))
    ) {
      changed.set(old.site, now.site);
    }
  }
  return [...changed];
}

/** The condition and the start of what follows it. */
function textOf({ owner, condition, span: { start = 0, end = 0 } }: Site): string {
  return `${condition!.isUnless} ${owner.source.text.slice(start, end + 80)}`;
}

/** The code after a condition, which inverting an `if` would change as well. */
function following({ owner, condition }: Site): string {
  const end = condition!.span.end ?? 0;
  return owner.source.text.slice(end, end + 300);
}

/** Whether the test now leads to what its opposite led to. */
function isNegated(old: Part, now: Part): boolean {
  // `isOpen = !closed` may become `isClosed = closed`, and `some(x)` may become `!every(!x)`.
  const isResult = ({ site }: Part): boolean => site.condition!.whenTrue().has("true");
  if (isResult(old) && old.site.path.join() !== now.site.path.join()) return false;
  const [was, is] = [old, now].map((part) => ({
    polarity: polarityOf(part.site.condition!.formula, part.site.parts.indexOf(part)),
    follows: following(part.site),
  }));
  const isSole = old.site.parts.length === 1 && now.site.parts.length === 1;
  // In `return unless a`, what the test leads to is written before it.
  const isAlike = (): boolean =>
    likeness(old.site.condition!.whenTrue(), now.site.condition!.whenTrue()) > 0.5;
  if (isSole && !isResult(old) && was.follows === is.follows && isAlike()) {
    return was.polarity !== is.polarity;
  }
  const [[oldYes, oldNo], [newYes, newNo]] = [old, now].map((part) => {
    const { formula, whenTrue, whenFalse } = part.site.condition!;
    const sides = [whenTrue(), whenFalse()];
    return polarityOf(formula, part.site.parts.indexOf(part)) ? sides : sides.reverse();
  });
  const straight = likeness(oldYes, newYes) + likeness(oldNo, newNo);
  const crossed = likeness(oldYes, newNo) + likeness(oldNo, newYes);
  return crossed > 1.6 && crossed > straight;
}

/** Whether a branch has gained or lost its throw, or the error that it returned. */
function isDisarmed(old: Part, now: Part, { before, after }: Matching): boolean {
  const [failed, fails] = [old, now].map(({ site }) => refusesOrFails(site));
  const [{ site }, { left }] = failed ? [old, before] : [now, after];
  const { whenTrue, whenFalse, leavesWhenFalse } = site.condition!;
  const outcome = leavesWhenFalse ? whenFalse : whenTrue;
  const isOutcome = ({ path, span, sort }: Part): boolean =>
    path[0] === "throw"
      ? outcome().has("throw")
      : /value|step/.test(sort) && span.start! > site.condition!.span.end! &&
        span.end! <= site.span.end!;
  // A plain error that is now thrown is the program's own concern, and a throw may only have moved in.
  const isNews = failed
    ? !now.site.condition!.whenTrue().has("throw")
    : site.condition!.decides === "refuses";
  return failed !== fails && isNews && site.owner.parts.some((it) => left.has(it) && isOutcome(it));
}

/** Whether the same tests give a truth table that is neither the same nor its opposite. */
function isRecombined(old: Site, now: Site, equals: ReadonlyMap<Part, Part>): boolean {
  const count = old.parts.length;
  if (count < 2 || count !== now.parts.length) return false;
  const places = old.parts.map((part) => now.parts.indexOf(equals.get(part)!));
  if (places.includes(-1)) return false;
  if (count > MAX_TESTS) {
    const [was, is] = [old, now].map(({ condition }) => JSON.stringify(condition!.formula));
    return places.every((place, index) => place === index) && following(old) === following(now) &&
      was !== is;
  }
  const agreements = new Set<boolean>();
  for (let row = 0; row < 2 ** count; row++) {
    const truth = (test: number): boolean => (row >> test & 1) === 1;
    const was = holds(old.condition!.formula, (test) => truth(places[test]));
    agreements.add(was === holds(now.condition!.formula, truth));
  }
  return agreements.size > 1;
}
