/** Findings for a terminal. */

import { locationText } from "../../../lib/report/report.ts";
import { oneLine, type Paint } from "../../../lib/terminal/text.ts";
import type { Finding, StatedValue } from "../result.ts";
import { shownValues } from "./phrases.ts";

/** A finding's name and place, its values, and its id where a flag may need it. */
export function findingLines(finding: Finding, paint: Paint): string[] {
  const { id, name, classification, reason, sources } = finding;
  const title = `  ${paint("bold", oneLine(name))}`;
  const idLine = `    ${paint("dim", oneLine(id))}`;
  if (sources) return [`${title}  ${reason}`, ...sideLines(sources, paint), idLine];
  const { before, after } = shownValues(finding);
  const head = `${title}  ${paint("cyan", oneLine(locationText(finding)))}`;
  const value = (sign: string, text?: string): string[] =>
    text && (text !== name || classification === "drifted")
      ? [paint(sign === "-" ? "red" : "green", `    ${sign} ${text}`)]
      : [];
  const values = [...value("-", before), ...value("+", after)];
  return [`${head}  ${oneLine(reason)}`, ...values, ...classification === "new" ? [] : [idLine]];
}

/** The two sides of a contradiction, numbered as `--prefer` and the prompt take them. */
export function sideLines(sources: readonly StatedValue[], paint: Paint): string[] {
  return sources.map((side, index) =>
    `    ${index + 1}. ${oneLine(side.value)}  ${paint("cyan", oneLine(locationText(side)))}  ` +
    `${oneLine(side.name, 60)} [${oneLine(side.source)}]`
  );
}
