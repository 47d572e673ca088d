/** Telling that two reviewers have made one point in different words. */

import type { Sentence } from "./sentences.ts";
import { topicsOf } from "./split.ts";

/** Reviewers pin one fault to its cause, its effect or the line between. */
const NEARBY_LINES = 5;
/** Bounds the work on a file with thousands of comments. */
const MAX_COMPARED = 50;
const MIN_SHARED_WORDS = 3;
/** Of the words of the shorter comment. */
const MIN_SHARE = 0.4;

/** A request, as far as it is compared. */
export interface Point {
  author?: string;
  /** Which review it came with. */
  review: string;
  location?: string;
  sentences: readonly Sentence[];
}

interface Known<T> extends Pick<Point, "author" | "review"> {
  first: number;
  last: number;
  sentences: readonly Sentence[];
  words?: Set<string>;
  value: T;
}

/** Requests by their place. */
export class PointIndex<T> {
  readonly #byFile = new Map<string, Known<T>[]>();

  /** The value of an earlier point at this place that says the same; else `value`, which is kept. */
  earlierOr(point: Point, value: T): T {
    const [, file, first, last = first] = /^(.+):(\d+)(?:-(\d+))?$/.exec(point.location ?? "") ??
      [];
    if (!file) return value;
    const own: Known<T> = { ...point, first: Number(first), last: Number(last), value };
    const known = this.#byFile.get(file) ?? [];
    this.#byFile.set(file, known);
    const twin = known.slice(-MAX_COMPARED).find((other) => areTwins(own, other));
    if (!twin) known.push(own);
    return twin ? twin.value : value;
  }
}

function areTwins<T>(a: Known<T>, b: Known<T>): boolean {
  if (a.first > b.last + NEARBY_LINES || b.first > a.last + NEARBY_LINES) return false;
  // Nobody says a thing twice in one review, but a later round does repeat an open finding.
  if (a.author === b.author && a.review === b.review) return false;
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const shared = ours.intersection(theirs).size;
  const needed = a.author === b.author ? 2 * MIN_SHARE : MIN_SHARE;
  return shared >= MIN_SHARED_WORDS && shared >= needed * Math.min(ours.size, theirs.size);
}

function wordsOf<T>(point: Known<T>): Set<string> {
  return point.words ??= new Set(point.sentences.flatMap(topicsOf));
}
