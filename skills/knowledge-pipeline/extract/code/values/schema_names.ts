/** The names under which a file knows zod, yup or Joi, found by its text. */
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";

const USUAL = /^(z|zod|[yY]up|[jJ]oi|object)$/;
const SPECIFIER =
  /["'](?:[^"'\s]{0,80}[/:-])?(?:zod|yup|joi|celebrate)(?:[/@-][^"'\s]{0,80})?["']/g;
/** What stands between the start of an import and its specifier. */
const CLAUSE = /\b(?:import|const|let|var)\b([^;"'=()]*?)(?:from|=\s*require\s*\()\s*$/;
const RENAMED = /\b(?:z|Joi|default|(?:strictO|looseO|o)bject)\s*(?:\bas\b|:)\s*([\w$]+)/g;
const LONGEST_CLAUSE = 400;

const known = new WeakMap<ParsedFile, string[]>();

/** The unusual names that a file gives such a library or its `object`, escaped for a pattern. */
export function schemaAliases(file: ParsedFile): string[] {
  let aliases = known.get(file);
  if (!aliases) known.set(file, aliases = find(file.text));
  return aliases;
}

function find(text: string): string[] {
  if (!/zod|yup|joi\b|celebrate/.test(text)) return [];
  return [...text.matchAll(SPECIFIER)].flatMap(({ index }) => {
    const clause = CLAUSE.exec(text.slice(Math.max(index - LONGEST_CLAUSE, 0), index))?.[1] ?? "";
    const whole = /^\s*(?:\*\s*as\s+)?([\w$]+)/.exec(clause);
    return [...whole ? [whole] : [], ...clause.matchAll(RENAMED)].map(([, name]) => name);
  }).filter((name) => !USUAL.test(name) && name !== "type")
    .map((name) => name.replaceAll("$", "\\$"));
}
