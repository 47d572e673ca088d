/** The report of `--local`: four sections and the closing marker. */

import { posix } from "node:path";
import { lookupAt } from "../../../../lib/languages/table.ts";
import { codeBlock, escapeLine } from "../../../../lib/markdown/write.ts";
import { counted, printable } from "../../../../lib/terminal/text.ts";
import { isSecretFile } from "../../../../lib/text/secrets.ts";
import type { Findings } from "../findings.ts";
import type { Link } from "../imports/links.ts";
import type { KeyFile } from "../key_files.ts";
import { CLOSING_MARKER } from "../own_output.ts";
import { type Role, roleOf } from "../ranking/roles.ts";
import { bullets, listed, quoted, reference } from "./phrases.ts";

const EXCERPTS = 5;
const LISTED = 6;
/** How far down the ranking a file still counts as one of the best. */
const LEADING_FILES = 30;

const ROLE_LABELS: [Role, string][] = [
  ["source", "More source files"],
  ["test", "Tests"],
  ["documentation", "Documentation"],
  ["data", "Settings and data"],
];

const LINES_BEFORE = 2;
const LINES_AFTER = 9;
const MAX_LINE_LENGTH = 160;

/** The whole file. `browser` holds blocks that go under Notable Details. */
export function renderReport(query: string, findings: Findings, browser: string[]): string {
  const { keyFiles, links } = findings;
  const section = (title: string, blocks: string[]): string[] => [
    `## ${title}`,
    ...blocks.some(Boolean) ? blocks.filter(Boolean) : ["None."],
  ];
  const entries = keyFiles.map((file, index) => keyFileEntry(file, { index, links }));
  return [
    `# Local search: ${escapeLine(printable(query))}`,
    ...section("Overview", overview(findings)),
    ...section("Key Files", [entries.join("\n")]),
    ...section("Code Patterns", keyFiles.slice(0, EXCERPTS).flatMap(excerptOf)),
    ...section("Notable Details", [bullets(details(findings)), ...browser]),
    `${CLOSING_MARKER}\n`,
  ].join("\n\n");
}

function overview({ corpus, files, keyFiles: [best], foundWords, suspects }: Findings): string[] {
  const searched = counted(corpus.files.length, "text file");
  if (!best) return [`No file matches the query. ${searched} searched.`];
  const folders = Map.groupBy(files.slice(0, LEADING_FILES), ({ path }) => posix.dirname(path));
  const places = [...folders].map(([folder, { length }]) =>
    `${reference(`${folder}/`)} (${length})`
  );
  const [definition] = best.definitions;
  const pointedTo = [...new Set(suspects.map(({ path, line }) => reference(path, line)))];
  const start = suspects.length > 0
    ? `The faults of the page point to ${listed(pointedTo, LISTED)}. See Browser debugging below.`
    : `Matches for ${foundWords.map(quoted).join(", ")} are in ${files.length} of ${searched}. ` +
      `Start at ${reference(best.path, (definition ?? best.lines[0])?.line ?? 1)}` +
      (definition ? `, the ${definition.kind} ${quoted(definition.name)}.` : ".");
  return [start, `The best matches are in ${listed(places, LISTED)}.`];
}

function keyFileEntry(file: KeyFile, { index, links }: { index: number; links: Link[] }): string {
  const { path, score, lines, definitions } = file;
  const facts = {
    Defines: definitions.map(({ name, kind, line }) =>
      `${kind} ${quoted(name)} at ${reference(path, line)}`
    ),
    "Also matches on lines": lines.slice(1).map(({ line }) => String(line)),
    "Imported by": links.filter(({ to }) => to === path).map((it) => reference(it.from, it.line)),
    Imports: importedBy(path, links).map((target) => reference(target)),
  };
  const remark = lines.length > 0 ? "" : ", by its path alone";
  const number = `${index + 1}. `;
  return [
    `${number}${reference(path, lines[0]?.line ?? 1)} (score ${score.toFixed(2)}${remark})`,
    ...Object.entries(facts).filter(([, items]) => items.length > 0)
      .map(([label, items]) => `${" ".repeat(number.length)}- ${label} ${listed(items, LISTED)}`),
  ].join("\n");
}

/** An import of a whole package, as in Go, is shown as its folder. */
function importedBy(path: string, links: Link[]): string[] {
  const targets = links.filter(({ from }) => from === path).map(({ to }) => to);
  const folders = new Set(targets.map((to) => `${posix.dirname(to)}/`));
  return lookupAt(path).importsPackages ? [...folders] : targets;
}

function details({ corpus, files, keyFiles, missingWords }: Findings): string[] {
  const further = Map.groupBy(files.slice(keyFiles.length, LEADING_FILES), (it) => roleOf(it.path));
  const facts: [string, string[] | undefined][] = [
    ["Words that no file holds", missingWords.map(quoted)],
    ...ROLE_LABELS.map(([role, label]): [string, string[] | undefined] => [
      `${label} that match`,
      further.get(role)?.map(({ path }) => reference(path)),
    ]),
    [
      "Not searched",
      corpus.unsearched.map(({ path, reason }) => `${reference(path)} (${escapeLine(reason)})`),
    ],
  ];
  return facts.flatMap(([label, items]) => items?.length ? `${label}: ${listed(items, 10)}.` : []);
}

/** A heading and a fenced block; nothing if only the path matches or the file may hold secrets. */
function excerptOf({ path, text, lines: [best] }: KeyFile): string[] {
  if (!best || isSecretFile(path)) return [];
  const all = text.split("\n", best.line + LINES_AFTER);
  let first = Math.max(1, best.line - LINES_BEFORE);
  while (first < best.line && all[first - 1].trim() === "") first++;
  const shown = all.slice(first - 1)
    .map((line, index) => shortened(line, first + index === best.line ? best.column : 0));
  const language = /^\.(\w+)$/.exec(posix.extname(path))?.[1] ?? "text";
  return [
    `### ${reference(path, first)}`,
    codeBlock(printable(shown.join("\n").trimEnd()), language),
  ];
}

function shortened(line: string, column: number): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const start = Math.max(0, column - MAX_LINE_LENGTH / 2);
  const end = start + MAX_LINE_LENGTH;
  return (start > 0 ? "…" : "") + line.slice(start, end).toWellFormed() +
    (end < line.length ? "…" : "");
}
