/** Gives each amount of a sentence the words that belong to it. */

import { type Amount, findAmounts } from "./amounts.ts";
import { contentStems } from "./grammar.ts";
import { unitNamed } from "./units.ts";
import { isTerm } from "./vocabulary.ts";

/** One amount with the text around it. No other amount's number is in that text. */
export interface Clause {
  amount: Amount;
  before: string;
  after: string;
  /** It shares its subject with another amount, so it may be a special case of the rule. */
  crowded: boolean;
}

const JOINT = /,? \b(?:and|but|while|whereas)\b |, | [-–—] /g;
const AUXILIARY = /\b(?:will|must|can|may|should|is|are)\b/;
const STRONG_JOINT = /, (?:and|but|while|whereas|so|after which|which|then) | [–—] /g;

/** The clauses of `sentence` that hold an amount. */
export function clausesOf(sentence: string): Clause[] {
  const text = blankRestatements(sentence);
  const clauses: Clause[] = [];
  let subject = "";
  for (const { start, end, amounts } of segmentsOf(text, findAmounts(text))) {
    for (const amount of amounts) {
      const others = amounts.filter((other) => other !== amount);
      const own = others.reduce((rest, other) => blank(rest, other.start, other.end), text);
      const before = own.slice(start, amount.start);
      const after = own.slice(amount.end, end);
      // In "at least 8 and at most 64 characters" the second half has no subject of its own.
      const hasSubject = contentStems(before).some(isTerm);
      if (hasSubject || !subject) subject = before.replace(/\b(?:min|max)(?:imum)?\b/gi, "");
      const borrows = !hasSubject && clauses.length > 0;
      // A half with a verb of its own takes over the subject, but not what the first half did.
      const borrowed = before.search(AUXILIARY) === 0 ? subject.split(AUXILIARY)[0] : subject;
      clauses.push({
        amount,
        before: borrows ? `${borrowed} , ${before}` : before,
        after,
        crowded: others.some((other) => dimensionOf(other) === dimensionOf(amount)) ||
          (borrows && contentStems(after).some(isTerm)),
      });
    }
  }
  shareUnits(clauses);
  return clauses;
}

interface Segment {
  start: number;
  end: number;
  amounts: Amount[];
}

/** Cuts between two amounts at their last joint, and drops a further clause after the last. */
function segmentsOf(text: string, amounts: readonly Amount[]): Segment[] {
  const segments: Segment[] = [];
  for (const amount of amounts) {
    const open = segments.at(-1);
    const from = open?.amounts.at(-1)?.end ?? 0;
    const joint = open && [...text.slice(from, amount.start).matchAll(JOINT)].at(-1);
    if (open && !joint) open.amounts.push(amount);
    else {
      if (open && joint) open.end = from + joint.index;
      const start = joint ? from + joint.index + joint[0].length : 0;
      segments.push({ start, end: text.length, amounts: [amount] });
    }
  }
  for (const segment of segments) {
    const from = segment.amounts.at(-1)!.end;
    const joint = text.slice(from, segment.end).search(STRONG_JOINT);
    if (joint >= 0) segment.end = from + joint;
  }
  return segments;
}

/** Removes "(1 day)" from "24 hours (1 day)", keeping every offset. */
function blankRestatements(sentence: string): string {
  let text = sentence;
  for (const { 0: aside, index } of sentence.matchAll(/\([^()]*\d[^()]*\)/g)) {
    if (findAmounts(sentence.slice(0, index)).length > 0) {
      text = blank(text, index, index + aside.length);
    }
  }
  return text;
}

/** In "at least 8 and at most 64 characters" the unit serves both numbers. */
function shareUnits(clauses: readonly Clause[]): void {
  for (const [index, { amount, after }] of clauses.entries()) {
    const [quantity] = amount.quantities;
    const next = clauses[index + 1]?.amount.quantities[0];
    if (!quantity.unit && !after.trim() && next?.unit && next.bound === "max") {
      quantity.unit = next.unit;
    }
  }
}

function blank(text: string, start: number, end: number): string {
  return text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
}

function dimensionOf({ quantities: [{ unit }] }: Amount): string | undefined {
  return unitNamed(unit)?.dimension;
}
