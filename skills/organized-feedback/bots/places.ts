/** The ways in which bots name the code that a finding is about. */

const PATH = String.raw`((?:[\w@+()[\].-]{1,99}/){0,20}[\w@+[\].-]{1,99})`;
const LINES = String.raw`L?(\d{1,9})(?:[-–]L?(\d{1,9}))?`;
/** `src/a.ts:12` or `src/a.ts`, line 12, set in bold or as code at the start of a line. */
const PLACE = new RegExp(
  String
    .raw`^(?:[-*] |\d{1,3}\. |#{1,6} )?[*\x60]{1,3}${PATH}(?:[*\x60]{0,3}, lines? |:)${LINES}[*\x60]{0,3}(?: \(\[link\]\S*)?\s*(?:[:—–-]\s*|$)`,
);
/** `12-14`: in a fold that is named for the file. */
const LINES_ALONE = new RegExp(String.raw`^(?:Line range hint )?\x60${LINES}\x60:\s*`);
const FILE_ALONE = new RegExp(String.raw`^\*\*${PATH}\*\*(?::\s*|$)`);
/** The summary of a fold that holds so many findings, such as `src/a.ts (2)`. */
export const COUNTED: RegExp = /^(.+?)(?:-\d+(?:-\d+)?)? \(\d+\)$/;
const MENTIONED_PLACE = new RegExp(String.raw`(?<![\w/.-])(?=\S{1,300}\.[a-z])${PATH}:${LINES}`);

const PERMALINK = new RegExp(
  String.raw`^https?://\S{1,200}/blob/[\da-f]{7,64}/(\S{1,300})#${LINES}\s*$`,
);

/** The place that a line starts with, and the rest of it. `summaries` are those of its folds. */
export function placeOn(
  text: string,
  summaries: string[],
): { location: string; rest: string } | undefined {
  const whole = PLACE.exec(text);
  if (whole) {
    return { location: locationOf(whole[1], whole.slice(2)), rest: text.slice(whole[0].length) };
  }
  const [lines, file] = [LINES_ALONE.exec(text), COUNTED.exec(summaries[0] ?? "")?.[1]];
  if (lines && file) {
    return { location: locationOf(file, lines.slice(1)), rest: text.slice(lines[0].length) };
  }
  const path = file ? FILE_ALONE.exec(text) : null;
  return path && /\.\w+$/.test(path[1])
    ? { location: path[1], rest: text.slice(path[0].length) }
    : undefined;
}

/** The place that a line links to, if it is nothing but a permalink. */
export function linkedPlace(line: string): string | undefined {
  const match = PERMALINK.exec(line);
  return match ? locationOf(match[1], match.slice(2)) : undefined;
}

/** The first place that the start of a text mentions. */
export function mentionedPlace(text: string): string | undefined {
  const match = MENTIONED_PLACE.exec(text.slice(0, 400));
  return match ? locationOf(match[1], match.slice(2)) : undefined;
}

function locationOf(path: string, [first, last]: string[]): string {
  return `${path}:${first}${last && last !== first ? `-${last}` : ""}`;
}
