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

/** A line with more gaps than this is no row of a table. */
export const MOST_COLUMNS = 100;
const FEWEST_ROWS = 3;
/** The mean length, in characters, below which cells are not lines of prose. */
const TERSE_CELL = 16;

/** The lines in the order in which they are drawn, which keeps the columns of a page apart. */
export function linesOf(pieces: Piece[]): Line[] {
  const rows: Piece[][] = [];
  let base: Piece | undefined;
  for (const piece of pieces) {
    const isSameLine = base &&
      Math.abs(piece.y - base.y) < Math.max(base.size, piece.size) * LINE_SHIFT;
    if (!isSameLine) rows.push([]);
    if (!isSameLine || piece.size > base!.size) base = piece;
    rows.at(-1)!.push(piece);
  }
  return joinColumns(rows.map(lineOf));
}

/** Some tables are drawn a column at a time. Unlike a column of prose, theirs holds few words. */
function joinColumns(lines: Line[]): Line[] {
  const columns: Line[][] = [];
  lines.forEach((line, index) => {
    if (index === 0 || line.y > lines[index - 1].y) columns.push([]);
    columns.at(-1)!.push(line);
  });
  const levelOf = ({ y }: Line): number => Math.round(y);
  const byLevel = new Map<number, Line>();

  return columns.flatMap((column) => {
    const partnerOf = (line: Line): Line | undefined =>
      [0, 1, -1].map((offset) => byLevel.get(levelOf(line) + offset)).find((it) =>
        it && it.cells.length < MOST_COLUMNS &&
        !it.cells.some((a) => line.cells.some((b) => overlap(a, b) > 0))
      );
    const level = column.filter(partnerOf);
    const joins = level.length >= FEWEST_ROWS && level.length > column.length / 2 &&
      (isTerse(level) || isTerse(level.map((it) => partnerOf(it)!)));
    return column.filter((line) => {
      const partner = joins ? partnerOf(line) : undefined;
      if (partner) {
        partner.cells = [...partner.cells, ...line.cells].sort((a, b) => a.left - b.left);
      } else byLevel.set(levelOf(line), line);
      return !partner;
    });
  });
}

function isTerse(lines: Line[]): boolean {
  const cells = lines.flatMap((line) => line.cells);
  return cells.reduce((sum, cell) => sum + cell.markdown.length, 0) < cells.length * TERSE_CELL;
}

/** How far two spans of a line cover each other; negative if they are apart. */
export function overlap(a: Span, b: Span): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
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
    cell.markdown += (gap > WORD_GAP ? " " : "") + (tag ? `<${tag}>${text.trim()}</${tag}>` : text);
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
  if (piece.size > base.size * 0.9 || Math.abs(shift) < LEAST_SHIFT) return undefined;
  return shift > 0 ? "sup" : "sub";
}
