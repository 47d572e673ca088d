/**
 * The lines of a page of a PDF as paragraphs and tables.
 *
 * Tables are inferred from positions, so a cell that wraps takes several rows.
 */

import { table } from "../../../lib/markdown/write.ts";
import { escapeBlockStart } from "../html/markdown/inline.ts";
import { byBaseline, type Line, type Span } from "./lines.ts";

/** Lines further apart than this many times their font size are in different paragraphs. */
const PARAGRAPH_GAP = 1.7;
const ROW_GAP = 4;
/** How many lines of one cell may stand between two rows, as a cell that wraps does. */
const MOST_WRAPPED_LINES = 6;
const MOST_COLUMNS = 100;

/** The bullet or number of a list, which stands apart from its text as a cell would. */
const LIST_MARK = /^(?:[^\p{L}\p{N}]{1,2}|\(?\w{1,3}[.)])$/u;

/** The blocks of Markdown for one page. */
export function blocksOf(lines: Line[]): string[] {
  const blocks: string[] = [];
  let previous: Line | undefined;
  for (let at = 0; at < lines.length;) {
    const run = lines.slice(at, endOfTable(lines, at));
    const grid = gridOf(run);
    at += run.length;
    if (grid) {
      blocks.push(table(grid[0], grid.slice(1)));
      previous = undefined;
      continue;
    }
    for (const line of run) {
      const text = escapeBlockStart(line.cells.map(({ markdown }) => markdown).join(" "));
      if (previous && distance(previous, line) <= PARAGRAPH_GAP) {
        blocks[blocks.length - 1] += `\n${text}`;
      } else blocks.push(text);
      previous = line;
    }
  }
  return blocks;
}

function distance(above: Line, below: Line): number {
  return Math.abs(above.y - below.y) / below.size;
}

function isRow({ cells }: Line): boolean {
  return cells.length > (LIST_MARK.test(cells[0].markdown) ? 2 : 1) && cells.length <= MOST_COLUMNS;
}

/** Where the rows that begin at `start` end. A line that is no row is a run of its own. */
function endOfTable(lines: Line[], start: number): number {
  let last = start;
  if (!isRow(lines[start])) return start + 1;
  for (let at = start + 1; at < lines.length && at - last <= MOST_WRAPPED_LINES; at++) {
    const line = lines[at];
    if (distance(lines[at - 1], line) > ROW_GAP) break;
    if (isRow(line)) last = at;
    else if (
      line.cells.length > MOST_COLUMNS ||
      line.cells.some((cell) => lines[last].cells.filter((it) => overlap(it, cell) > 0).length > 1)
    ) break;
  }
  return last + 1;
}

/** Each cell under the column that it overlaps most, so that an empty cell shifts no other. */
function gridOf(lines: Line[]): string[][] | undefined {
  if (lines.length < 2) return undefined;
  const columns = columnsOf(lines);
  if (columns.length < 2 || columns.length > MOST_COLUMNS) return undefined;
  return byBaseline(lines).map(({ cells }) => {
    const row = columns.map(() => "");
    for (const cell of cells) {
      const overlaps = columns.map((column) => overlap(column, cell));
      const place = overlaps.indexOf(Math.max(...overlaps));
      row[place] = `${row[place]} ${cell.markdown}`.trim();
    }
    return row;
  });
}

/** The fullest rows set the columns. A cell that spans several, as a heading may, changes none. */
function columnsOf(lines: Line[]): Span[] {
  const columns: Span[] = [];
  for (const { cells } of lines.toSorted((a, b) => b.cells.length - a.cells.length)) {
    for (const { left, right } of cells) {
      const [column, ...others] = columns.filter((it) => overlap(it, { left, right }) > 0);
      if (!column) columns.push({ left, right });
      else if (others.length === 0) {
        column.left = Math.min(column.left, left);
        column.right = Math.max(column.right, right);
      }
    }
    if (columns.length > MOST_COLUMNS) break;
  }
  return columns.sort((a, b) => a.left - b.left);
}

/** How far two spans cover each other; negative if they are apart. */
function overlap(a: Span, b: Span): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}
