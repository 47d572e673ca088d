/** Tables of data as pipe tables. */

import { table } from "../../../../lib/markdown/write.ts";
import { refuse } from "../parse.ts";
import { childElements, type Element, find, isHeading, textOf } from "../tree.ts";

const MAX_CELLS = 1_000_000;
/** Without header cells, a cell longer than this is taken for a column of the page's layout. */
const LONGEST_DATA_CELL = 1500;

/**
 * The rows of `element` if it is a table of data, be it a `<table>` or a grid of other elements.
 */
export function dataRows(element: Element): Element[][] | undefined {
  if (element.tag !== "table" && element.attributes.role !== "table") return gridRows(element);
  const rows = rowsOf(element).filter((row) => row.length > 0);
  const cells = rows.flat();
  if (cells.length < 2 || element.attributes.role === "presentation") return undefined;
  if (cells.some(isHeaderCell)) return rows;
  const isLayout = rows.every((row) => row.length < 2) ||
    cells.some((cell) =>
      find(cell, (inner) => inner.tag === "table" || isHeading(inner)) ||
      (rows.length === 1 && find(cell, ({ tag }) => tag === "pre")) ||
      textOf(cell).length > LONGEST_DATA_CELL
    );
  return isLayout ? undefined : rows;
}

/** The table, followed by the blocks that a cell cannot hold, to which the cell then refers. */
export function renderTable(rows: Element[][], blocksOf: (cell: Element) => string[]): string[] {
  const below: string[] = [];
  const textOfCell = (cell: Element): string =>
    blocksOf(cell).map((block) => {
      if (!/^[\s>]*(```|\| )/m.test(block)) return block.replaceAll("  \n", "\n");
      const label = `(${below.length / 2 + 1})`;
      below.push(label, block);
      return `see ${label} below`;
    }).join("\n");
  const grid = layOut(rows, textOfCell);
  const hasHeader = rows[0].every((cell) => isHeaderCell(cell) || textOf(cell) === "") ||
    rows[0][0].parent?.parent?.tag === "thead";
  return [hasHeader ? table(grid[0], grid.slice(1)) : table([], grid), ...below];
}

/** Puts each cell in its column. One that spans rows is repeated, so each row reads on its own. */
function layOut(rows: Element[][], textOfCell: (cell: Element) => string): string[][] {
  const grid: string[][] = rows.map(() => []);
  rows.forEach((cells, row) => {
    let column = 0;
    for (const cell of cells) {
      while (grid[row][column] !== undefined) column++;
      const text = textOfCell(cell);
      const width = spanOf(cell.attributes.colspan);
      if ((column + width) * rows.length > MAX_CELLS) {
        refuse(`a table is over the limit of ${MAX_CELLS} cells`);
      }
      for (const spanned of grid.slice(row, row + spanOf(cell.attributes.rowspan))) {
        for (let offset = 0; offset < width; offset++) spanned[column + offset] = "";
        if (spanned === grid[row] || text.length <= 200) spanned[column] = text;
      }
      column += width;
    }
  });
  return grid;
}

function spanOf(value = ""): number {
  return Math.min(Math.max(parseInt(value) || 1, 1), 1000);
}

function rowsOf(group: Element): Element[][] {
  return childElements(group).flatMap((child) => {
    if (child.tag === "tr" || child.attributes.role === "row") return [childElements(child)];
    return child.tag === "caption" ? [] : rowsOf(child);
  });
}

function isHeaderCell({ tag, attributes }: Element): boolean {
  return tag === "th" || attributes.role === "columnheader" ||
    /(^| )table-header( |$)/.test(attributes.class ?? "");
}

/** A CSS grid lists its cells with no rows, so the run of header cells gives the width. */
function gridRows(element: Element): Element[][] | undefined {
  const cells = element.tag === "div" ? childElements(element) : [];
  const width = cells.findIndex((cell) => !isHeaderCell(cell));
  if (width < 2 || cells.length % width !== 0) return undefined;
  return Array.from(
    { length: cells.length / width },
    (_, row) => cells.slice(row * width, (row + 1) * width),
  );
}
