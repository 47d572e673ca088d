/** The names that the lines a reader saw take from elsewhere. */

import type { CodeSymbol, Import, ImportUse } from "../../../lib/syntax/outline/types.ts";
import { covers, linesIn, type Span, touches } from "./lines.ts";
import { spanOf, type Version } from "./version.ts";

/** Every letter past ASCII counts: Unicode properties take milliseconds to compile. */
const WORD = /#?[\w$\u00c0-\uffff]+/g;
const DOTTED_WORDS = /[\w$.\u00c0-\uffff]+/g;
/** Each alternative also ends at the end of its line or text, so that none is ever retried. */
const PROSE = /\/\/.*|(?<!\S)#\s.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|"[^"\n]*"?|'[^'\n]*'?/g;

export interface CodeRead {
  /** What it takes from other files. */
  imported: ImportUse[];
  /** The symbols of its own file that it mentions but that were not read. */
  unread: string[];
  /** Every word in it, by which the methods that it calls on a value are known. */
  words: Set<string>;
}

export function codeRead(version: Version, seen: readonly Span[]): CodeRead {
  const leaves = new Set(version.leaves);
  const symbols = [...version.symbols.values()].filter((symbol) =>
    leaves.has(symbol) ? touches(seen, spanOf(symbol)) : covers(seen, spanOf(symbol))
  );
  const mentioned = new Set(symbols.flatMap(({ references }) => references));
  const unread = [...mentioned].flatMap((name): CodeSymbol | [] => version.symbols.get(name) ?? [])
    .filter((symbol) => !touches(seen, spanOf(symbol)));
  const text = seen.flatMap((span) => linesIn(version.lines, span)).join("\n");
  const uses = [
    ...symbols.flatMap(({ uses }) => uses),
    ...usesOfStatements(version, seen),
    ...usesOfModules(version, text),
  ];
  return {
    imported: [...new Map(uses.map((use) => [JSON.stringify(use), use])).values()],
    unread: unread.map(({ name }) => name),
    words: new Set(text.match(WORD)),
  };
}

/** An outline has the uses of declarations only, yet routes and tests are often bare statements. */
function usesOfStatements(version: Version, seen: readonly Span[]): ImportUse[] {
  const { lines, outline } = version;
  const imports = outline?.imports ?? [];
  const isLoose = version.looseLines();
  for (const { line } of imports) isLoose.fill(false, line - 1, endOfStatement(lines, line));
  const statements = lines.filter((_, at) => isLoose[at] && touches(seen, [at + 1, at + 1]));
  return usesIn(statements.join("\n"), imports.filter(({ reexport }) => !reexport));
}

/** Rust's `mod pay;` is a declaration too, so an outline takes `pay::fee` for the file's own. */
function usesOfModules({ outline, symbols }: Version, text: string): ImportUse[] {
  const modules = outline?.imports.filter(({ names }) =>
    names.some(({ local }) => symbols.get(local)?.kind === "namespace")
  );
  if (!modules?.length) return [];
  return usesIn(text.replaceAll("::", "."), modules).filter(({ name }) => name !== "*");
}

/** Goes by the words of `text`, comments and strings aside. */
function usesIn(text: string, imports: readonly Import[]): ImportUse[] {
  const code = text.replace(PROSE, " ").replaceAll("...", " ");
  const origins = new Map(
    imports.flatMap(({ specifier, names }) =>
      names.map(({ imported, local }) => [local, { specifier, name: imported }])
    ),
  );
  return [...new Set(code.match(DOTTED_WORDS))].flatMap((mention): ImportUse | [] => {
    const [first, ...rest] = mention.split(".");
    const origin = origins.get(first);
    if (!origin) return [];
    const [name = "*", member] = origin.name === "*" ? rest : [origin.name, ...rest];
    return { specifier: origin.specifier, name, ...member && { member } };
  });
}

/** The line at which the brackets opened from `first` on are closed again. */
function endOfStatement(lines: readonly string[], first: number): number {
  let depth = 0;
  for (let line = first; line < lines.length; line++) {
    for (const [bracket] of lines[line - 1].matchAll(/[({})]/g)) {
      depth += "({".includes(bracket) ? 1 : -1;
    }
    if (depth <= 0) return line;
  }
  return lines.length;
}
