/** A sheet as TOON, a table format that costs a model fewer tokens than JSON. */

import { encode } from "@toon-format/toon";
import { parse } from "csv-parse/sync";
import { InputError, messageOf } from "../../../lib/errors.ts";
import { TargetError } from "../handlers/handler.ts";

const MAX_CELLS = 2_000_000;
const TOO_LARGE = `it has over the limit of ${MAX_CELLS} cells; use --format csv`;

/** The rows of `csv` under the key `rows`, named by its first row. Every cell is a string. */
export function csvToToon(csv: string): string {
  const [header, ...rows] = parseRows(csv).filter((row) => row.some(Boolean));
  if (!header) throw new TargetError("empty_content", "The sheet is empty");
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), header.length);
  if (width * rows.length > MAX_CELLS) throw new InputError(`Cannot read the sheet: ${TOO_LARGE}`);
  const names = fieldNames(header, width);
  // The encoder takes objects, which move keys such as "2026" first, so it sees stand-in names.
  const records = rows.map((row) =>
    Object.fromEntries(names.map((_, column) => [`c${column}`, row[column] ?? ""]))
  );
  const body = encode({ rows: records }).split("\n").slice(1);
  const fields = names.map((name) => encode({ [name]: 0 }).slice(0, -": 0".length));
  return [`rows[${rows.length}]{${fields.join(",")}}:`, ...body, ""].join("\n");
}

function parseRows(csv: string): string[][] {
  try {
    let separators = 0;
    for (const _ of csv.replace(/"[^"]*"/g, "").matchAll(/[,\n]/g)) {
      if (++separators > MAX_CELLS) throw new Error(TOO_LARGE);
    }
    return parse(csv, { relax_quotes: true, relax_column_count: true });
  } catch (error) {
    throw new InputError(`Cannot read the sheet: ${messageOf(error)}`, { cause: error });
  }
}

/** A decoder keeps one column per name, so blank and repeated headers get names of their own. */
function fieldNames(header: string[], width: number): string[] {
  const written = new Set(header);
  const taken = new Set<string>();
  const nextNumber = new Map<string, number>();
  return Array.from({ length: width }, (_, column) => {
    const wish = header[column]?.trim() ? header[column] : `column_${column + 1}`;
    let name = wish;
    let number = nextNumber.get(wish) ?? 2;
    while (taken.has(name) || (name !== header[column] && written.has(name))) {
      name = `${wish}_${number++}`;
    }
    nextNumber.set(wish, number);
    taken.add(name);
    return name;
  });
}
