/** The parts of a query or a routine that decide which rows it touches, and what it does then. */

import { wordSet } from "../../../../../lib/text/word_set.ts";
import { FormatError } from "../format.ts";
import { conditionOf } from "./definitions.ts";
import { Scanner, statementsOf, type Token } from "./tokens.ts";

const OPENING = ["where", "having", "order by", "limit", "when", "if", "elsif"];
const CLOSING = wordSet(`
  where having order limit when if elsif then group union except intersect offset returning for on
  select window do end loop begin execute exec update delete insert merge declare set else return
  commit`);

/** Filters, orders, limits and conditions, each spelled one way, at any depth. */
export function decidingClauses(tokens: readonly Token[]): string[] {
  const clauses: string[] = [];
  for (const scanner = new Scanner(tokens); scanner.next;) {
    const opening = scanner.accept("end if") ? undefined : scanner.accept(...OPENING);
    if (opening === "order by" || opening === "limit") {
      clauses.push(`${opening} ${conditionOf(scanner.until(CLOSING))}`);
    } else if (opening) clauses.push(...conjunctsOf(scanner.until(CLOSING)));
    else clauses.push(...clausesInside(scanner.take()));
  }
  return clauses.filter((clause) => clause !== "" && clause !== "true");
}

function conjunctsOf(tokens: readonly Token[]): string[] {
  const end = tokens.findIndex(({ kind, text }) => kind === "sign" && text === ";");
  const parts: Token[][] = [[]];
  let isBetween = false;
  for (const token of end < 0 ? tokens : tokens.slice(0, end)) {
    const word = token.kind === "word" ? token.text : "";
    if (word === "and" && !isBetween) parts.push([]);
    else parts.at(-1)!.push(token);
    if (word === "and" || word === "between") isBetween = word === "between";
  }
  // The clauses of a subquery stand by themselves, so that each stays short enough to quote.
  const isQuery = ({ inner }: Token): boolean => /^(select|with)$/.test(inner?.[0]?.text ?? "");
  return parts.flatMap((part) => [
    conditionOf(part.map((it) => isQuery(it) ? { ...it, inner: it.inner!.slice(0, 1) } : it)),
    ...part.filter(isQuery).flatMap(clausesInside),
  ]);
}

/** The body of a function is a string, and may be in another language. */
function clausesInside(token: Token | undefined): string[] {
  if (token?.inner) return decidingClauses(token.inner);
  if (token?.kind !== "string" || !token.written) return [];
  try {
    return statementsOf(token.text, "").flatMap(({ tokens }) => decidingClauses(tokens));
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}
