/** A range of lines that is held by its code, and so moves with it. */

import { sha256 } from "../../../../lib/hash.ts";
import { languageOf } from "../../../../lib/languages/table.ts";
import { lineFinder } from "../../../../lib/text/lines.ts";
import type { Source } from "./part.ts";
import { essenceOf, type Leaf, leavesOf } from "./tokens.ts";

const SCHEME = "l1";
/** So many lines on each side of each end are remembered, to find a range that has changed. */
const LANDMARKS = 4;
const MARK_DIGITS = 4;
const NO_LINE = "-".repeat(MARK_DIGITS);

/** Lines, from 1. */
export interface Range {
  line: number;
  endLine: number;
}

/** What is stored of a range. */
export interface RangeAnchor {
  /** The scheme, the number of its tokens and their hash. */
  fingerprint?: string;
  /** Hashes of the lines round its two ends. */
  body?: string;
  /** Set if the same code stood elsewhere in the file. */
  twins?: string[];
}

/** The lines of one file. */
export class Lines {
  private constructor(
    /** Without comments, where the file is code. */
    private readonly leaves: readonly (Leaf & { line: number })[],
    /** The lines that are not blank, each with its hash. */
    private readonly marked: readonly { line: number; mark: string }[],
  ) {}

  static async of(source: Source): Promise<Lines> {
    const lineAt = lineFinder(source.text);
    const leaves = (await tokensOf(source)).map((leaf) => ({ ...leaf, line: lineAt(leaf.start) }));
    const marked = source.text.split("\n").flatMap((text, index) =>
      text.trim() === "" ? [] : { line: index + 1, mark: sha256(text.trim(), MARK_DIGITS) }
    );
    return new Lines(leaves, marked);
  }

  /** What to store of a range. Nothing if it lies past the end of the file. */
  anchor(range: Range): Required<Omit<RangeAnchor, "twins">> & RangeAnchor | undefined {
    const first = this.marked.findIndex(({ line }) => line >= range.line);
    const last = this.marked.findLastIndex(({ line }) => line <= range.endLine);
    const leaves = this.leaves.filter(({ line }) => range.line <= line && line <= range.endLine);
    if (first < 0 || last < first || leaves.length === 0) return undefined;
    const fingerprint = fingerprintOf(leaves);
    const body = [first, last + 1].flatMap((edge) =>
      Array.from(
        { length: 2 * LANDMARKS },
        (_, at) => this.marked[edge - LANDMARKS + at]?.mark ?? NO_LINE,
      )
    ).join("");
    return { fingerprint, body, twins: this.#copies(fingerprint).length > 1 ? ["*"] : undefined };
  }

  /** Where the range that was stored at `was` is now, changed or not. */
  find(was: Range, { fingerprint, body = "", twins }: RangeAnchor): Range | undefined {
    if (fingerprint === undefined) return was;
    const guess = this.#byLandmarks(was, body);
    if (guess && this.anchor(guess)?.fingerprint === fingerprint) return guess;
    const distance = ({ line }: Range): number => Math.abs(line - (guess ?? was).line);
    const [copy] = this.#copies(fingerprint).sort((a, b) => distance(a) - distance(b));
    // Where the code had a twin, only the copy between the landmarks is the one that was meant.
    const isMeant = copy &&
      (!twins || (guess && copy.line <= guess.endLine && guess.line <= copy.endLine));
    return isMeant ? copy : guess;
  }

  #copies(fingerprint: string): Range[] {
    const count = Number(fingerprint.split(":")[1]);
    const { leaves } = this;
    return leaves.flatMap(({ line }, first) => {
      const endLine = leaves[first + count - 1]?.line;
      const isWholeLines = leaves[first - 1]?.line !== line &&
        leaves[first + count]?.line !== endLine;
      return isWholeLines && fingerprintOf(leaves.slice(first, first + count)) === fingerprint
        ? { line, endLine }
        : [];
    });
  }

  /** Each remembered line votes for where its end is, and a common line such as `}` counts little. */
  #byLandmarks(was: Range, body: string): Range | undefined {
    const marks = body.match(new RegExp(`.{${MARK_DIGITS}}`, "g")) ?? [];
    const places = Map.groupBy(this.marked.keys(), (index) => this.marked[index].mark);
    const edgeOf = (
      own: string[],
      { near, after }: { near: number; after: number },
    ): number | undefined => {
      const votes = new Map<number, number>();
      for (const [at, mark] of own.entries()) {
        const found = places.get(mark) ?? [];
        const closeness = 1 / (0.5 + Math.abs(at + 0.5 - LANDMARKS));
        for (const edge of found.map((index) => index - at + LANDMARKS)) {
          if (edge > after) votes.set(edge, (votes.get(edge) ?? 0) + closeness / found.length);
        }
      }
      const away = (edge: number): number => Math.abs((this.marked[edge]?.line ?? near) - near);
      const [best] = [...votes].sort((a, b) => b[1] - a[1] || away(a[0]) - away(b[0]));
      return best?.[1] >= 1 / LANDMARKS ? Math.min(best[0], this.marked.length) : undefined;
    };
    const size = was.endLine - was.line;
    const first = edgeOf(marks.slice(0, 2 * LANDMARKS), { near: was.line, after: -1 });
    const line = first === undefined ? undefined : this.marked[first]?.line;
    const near = (line ?? was.line) + size + 1;
    const end = edgeOf(marks.slice(2 * LANDMARKS), { near, after: Math.max(0, (first ?? 0) - 1) });
    const endLine = end === undefined ? undefined : this.marked[end - 1].line;
    // Ends with no line between them: the range was deleted.
    if (line === undefined || endLine === undefined) return undefined;
    return endLine >= line ? { line, endLine } : undefined;
  }
}

function fingerprintOf(leaves: readonly Leaf[]): string {
  return `${SCHEME}:${leaves.length}:${sha256(essenceOf(leaves), 16)}`;
}

/** Of a file without a grammar, its words, with the indentation of their lines for depth. */
async function tokensOf(source: Source): Promise<Leaf[]> {
  if (languageOf(source.path)) {
    const { withParsed } = await import("../../../../lib/syntax/parser.ts");
    const { treeOf } = await import("../../../../lib/model/module.ts");
    return await withParsed(source, (file) => leavesOf(treeOf(file)));
  }
  return [...source.text.matchAll(/^([ \t]*)(\S.*)/gm)].map(({ 1: indent, 2: text, index }) => (
    { text: text.trim().replace(/\s+/g, " "), start: index, depth: indent.length }
  ));
}
