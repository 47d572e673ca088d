/** The pieces of text on a page of a PDF, put together into lines. */

import { escapeInline } from "../../../lib/markdown/write.ts";

/** A run of text, placed as it is read: `x` grows along the line and `y` towards the top. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
}

/** The part of a line between two wide gaps. */
export interface Cell extends Span {
  markdown: string;
}

/** A stretch along a line. */
export interface Span {
  left: number;
  right: number;
}

/** Text on one baseline. */
export interface Line {
  cells: Cell[];
  y: number;
  size: number;
}

/** Distances, in multiples of the font size. */
const WORD_GAP = 0.15;
const CELL_GAP = 1;
const LEAST_SHIFT = 0.1;
const LINE_SHIFT = 0.7;
const SAME_BASELINE = 0.4;

const LONGEST_SHIFTED = 10;

/** The mean length, in characters, below which cells are not lines of prose. */
const TERSE_CELL = 16;

/** The lines in the order in which they are drawn, which keeps the columns of a page apart. */
export function linesOf(pieces: Piece[]): Line[] {
  const rows: Piece[][] = [];
  let base: Piece | undefined;
  for (const piece of pieces) {
    if (isOverprint(piece, rows.at(-1)?.at(-1))) continue;
    const isSameLine = base &&
      Math.abs(piece.y - base.y) < Math.max(base.size, piece.size) * LINE_SHIFT;
    if (!isSameLine) rows.push([]);
    if (!isSameLine || piece.size > base!.size) base = piece;
    rows.at(-1)!.push(piece);
  }
  const lines = rows.map(lineOf);
  return isTerse(lines) ? byBaseline(lines) : lines;
}

/** Some programs make text bold by drawing it again, a little to the side. */
function isOverprint(piece: Piece, last?: Piece): boolean {
  return last?.text.trim() === piece.text.trim() &&
    Math.hypot(piece.x - last.x, piece.y - last.y) < piece.size * LEAST_SHIFT;
}

/** The lines from the top down, with those on one baseline joined: cells are drawn in any order. */
export function byBaseline(lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines.toSorted((a, b) => b.y - a.y)) {
    const above = joined.at(-1);
    if (above && above.y - line.y < line.size * SAME_BASELINE) above.cells.push(...line.cells);
    else joined.push({ ...line, cells: [...line.cells] });
  }
  for (const { cells } of joined) cells.sort((a, b) => a.left - b.left);
  return joined;
}

/** Whether the page is a table or a form, as opposed to prose, which may stand in columns. */
function isTerse(lines: Line[]): boolean {
  const cells = lines.flatMap((line) => line.cells);
  return cells.reduce((sum, cell) => sum + cell.markdown.length, 0) < cells.length * TERSE_CELL;
}

function lineOf(pieces: Piece[]): Line {
  const { y, size } = pieces.reduce((a, b) => b.size > a.size ? b : a);
  const cells: Cell[] = [];
  let base = pieces[0];
  for (const piece of pieces) {
    const cell = cells.at(-1);
    const [left, right] = [piece.x, piece.x + piece.width];
    // Text that runs from right to left has its gap on the other side.
    const gap = cell ? Math.max(left - cell.right, cell.left - right) / piece.size : Infinity;
    if (!cell || gap > CELL_GAP) {
      cells.push({ markdown: escapeInline(piece.text), left, right });
      base = piece;
      continue;
    }
    const tag = shiftOf(piece, base);
    const text = escapeInline(piece.text);
    // A piece that is drawn over the text before it is another word too.
    const space = gap > WORD_GAP || left < cell.right - piece.size && left > cell.left ? " " : "";
    cell.markdown += space + (tag ? text.replace(/\S(?:.*\S)?/, `<${tag}>$&</${tag}>`) : text);
    cell.left = Math.min(cell.left, left);
    cell.right = Math.max(cell.right, right);
    if (!tag) base = piece;
  }
  for (const cell of cells) {
    cell.markdown = cell.markdown.replace(/<\/(su[bp])>( ?)<\1>/g, "$2").replace(/\s+/g, " ")
      .trim();
  }
  return { cells, y, size };
}

/** Smaller text off the baseline is an exponent, an index or the mark of a footnote. */
function shiftOf(piece: Piece, base: Piece): "sup" | "sub" | undefined {
  const shift = (piece.y - base.y) / base.size;
  if (piece.text.trim().length > LONGEST_SHIFTED) return undefined;
  if (piece.size > base.size * 0.9 || Math.abs(shift) < LEAST_SHIFT) return undefined;
  return shift > 0 ? "sup" : "sub";
}
