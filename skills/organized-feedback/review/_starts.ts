/** Where units start. One careless comment must not hide the ones after it. */

import { InputError } from "../../../lib/errors.ts";
import { follows, type Label, labelOn } from "./_label.ts";
import { couldClose, type Fence, fenceOn } from "../../../lib/markdown/fences.ts";

/** A label and the index of its line. */
export interface Start extends Label {
  line: number;
}

interface Scan {
  starts: Start[];
  /** Labels in code that carry the very number that is due next. */
  hidden: Start[];
  /** Whether some fence was evidently never closed. */
  unbalanced: boolean;
  /** The line of a fence that is still open at the end. */
  openAt?: number;
}

/**
 * The units' first lines, and doubts about them.
 *
 * @throws {InputError} If a number is used twice.
 */
export function findStarts(lines: readonly string[]): { starts: Start[]; remarks: string[] } {
  const strict = scan(lines, () => false);
  const used = new Set(strict.starts.map(({ number }) => number));
  // On the forge a fence ends with its comment. Pasted into one document, it runs on.
  const { starts, hidden } = !strict.unbalanced ? strict : scan(
    lines,
    ({ number, line }, isDue) => !used.has(number) && (isDue || line > (strict.openAt ?? Infinity)),
  );
  const units = withoutMentions(starts);
  const lineOf = new Map<string, number>();
  for (const { number, line } of units) {
    const first = lineOf.get(number);
    if (first !== undefined) {
      throw new InputError(
        `the number ${number} is used twice, on lines ${first + 1} and ${line + 1}; ` +
          "renumber one, or quote it if it is part of a comment",
      );
    }
    lineOf.set(number, line);
  }
  const remarks = hidden.filter(({ number }) => !lineOf.has(number)).map(({ number, line }) =>
    `${number} on line ${line + 1} is inside fenced code, so it was not read as a unit`
  );
  return { starts: units, remarks };
}

function scan(
  lines: readonly string[],
  endsFence: (start: Start, isDue: boolean) => boolean,
): Scan {
  const result: Scan = { starts: [], hidden: [], unbalanced: false };
  let open: (Fence & { line: number; hidesLabel?: boolean }) | undefined;
  lines.forEach((text, line) => {
    const fence = fenceOn(text);
    if (fence && !open) open = { ...fence, line };
    else if (fence && open && couldClose(open, fence)) {
      if (fence.info === "") open = undefined;
      else if (open.hidesLabel) result.unbalanced = true;
    }
    const label = fence ? undefined : labelOn(text, lines[line + 1]);
    if (!label) return;
    const start = { ...label, line };
    const previous = result.starts.at(-1);
    const isDue = previous ? follows(previous.number, label.number) : /\.1$/.test(label.number);
    if (!open || endsFence(start, isDue)) {
      open = undefined;
      result.starts.push(start);
    } else if (isDue) {
      open.hidesLabel = true;
      result.hidden.push(start);
    }
  });
  return { ...result, unbalanced: result.unbalanced || open !== undefined, openAt: open?.line };
}

/** Drops lines such as `- Comment 42.1.1 still applies`, which speak of a unit under a heading. */
function withoutMentions(starts: Start[]): Start[] {
  const headed = new Set(starts.filter(({ style }) => style === "heading").map((s) => s.number));
  const readsOn = /^(?:'s| (?!by |from |at |on )[a-z]+) \w/;
  return starts.filter(({ style, number, rest }) =>
    style === "heading" || !headed.has(number) || !readsOn.test(rest)
  );
}
