/** The documents that hold a team's knowledge, and the passages in them. */

import { posix } from "node:path";
import { blocksOf } from "../../../lib/documents/blocks.ts";
import {
  catalogueOf,
  type DocumentFile,
  documentRoleOf,
} from "../../../lib/documents/catalogue.ts";
import { roleOf } from "../../../lib/languages/table.ts";
import { splitFrontMatter } from "../../../lib/markdown/front_matter.ts";
import type { FileTree } from "../../../lib/source/file_tree.ts";
import { locatorOf, partFormatOf, rangeName } from "../evidence/locator.ts";
import { Parts } from "../evidence/parts/find.ts";
import type { Part } from "../evidence/parts/part.ts";
import { decisionIn, isLaidOutAsDecision } from "./decision_records.ts";
import type { Passage, ProposedEvidence } from "./draft.ts";
import { statementsIn } from "./statements.ts";
import { unitsOf } from "./units.ts";

/** In an agent's folder, all but the rules are procedures, personas, plans and scratch notes. */
const BESIDE_THE_RULES =
  /(^|\/)\.(?!clinerules)[\w-]+\/(?!rules|instructions|steering|memories)[^/]+\//;
const KNOWLEDGE_GUIDE =
  /(^|\/)(knowledge\/.*|(contributing|architecture|conventions|invariants|(coding|code)?[-_]?(style|standards|guidelines)([-_]?guide)?)\.\w+)$/i;

/** Agent instructions, decision records, knowledge documents and the contributing guide. */
export async function knowledgeDocuments(tree: FileTree): Promise<string[]> {
  const { documents } = await catalogueOf(tree);
  return documents.filter(holdsKnowledge).map(({ path }) => path);
}

function holdsKnowledge({ path, role, format }: DocumentFile): boolean {
  if (format === "html" || format === "env" || format === "diagram") return false;
  if (role === "instructions") {
    return !BESIDE_THE_RULES.test(path) && !path.endsWith(".local.md");
  }
  return role === "decision" ||
    (role === "guide" && KNOWLEDGE_GUIDE.test(path) && roleOf(path) !== "test");
}

/** `path` is relative to the project. A text from elsewhere has only a `label`, and no evidence. */
export async function passagesOfDocument(
  { text, path, label }: { text: string; path?: string; label: string },
): Promise<Passage[]> {
  const blocks = await blocksOf(label, withoutComments(text));
  const role = documentRoleOf(label);
  const isDecision = role === "decision" || (role === "guide" && isLaidOutAsDecision(blocks));
  const found = isDecision
    ? decisionIn({ path: label, text, blocks })
    : statementsIn(unitsOf(blocks), text.split("\n"));
  const sections = path && partFormatOf(path) === "sections"
    ? (await new Parts({ path, text }).list()).parts
    : [];
  const scope = path && role === "instructions" ? scopeOf(path, text) : [];
  // Such a guide is mostly about dealing with people, and that part names no code.
  const isForContributors = /(^|\/)contributing\.\w+$/i.test(label);
  return found.map(({ lines, ...passage }) => ({
    ...passage,
    needsCode: passage.needsCode || (isForContributors && !/(^|\W)`[^`#\s]/.test(passage.content)),
    source: `${label}:${lines.line}`,
    origin: path ? [originOf(path, { lines, sections })] : [],
    document: path,
    scope,
  }));
}

/** What a reviewer cannot see must not reach an agent, however long it is. Lines keep their place. */
function withoutComments(text: string): string {
  return text.split(/(?<=-->)/).map((piece) => {
    const start = piece.endsWith("-->") ? piece.indexOf("<!--") : -1;
    return start < 0 ? piece : piece.slice(0, start) + piece.slice(start).replace(/[^\n]/g, "");
  }).join("");
}

/** The section round some lines; or the lines, where their heading is that of the whole file. */
function originOf(
  path: string,
  { lines, sections }: { lines: Pick<Part, "line" | "endLine">; sections: readonly Part[] },
): ProposedEvidence {
  const section = sections.findLast(({ line, endLine }) =>
    line <= lines.line && lines.endLine <= endLine
  );
  const isWhole = sections.length > 1 && section === sections[0] &&
    section.endLine === sections.at(-1)!.endLine;
  const name = section?.name && !isWhole ? section.name : rangeName(lines);
  return { type: "symbol", locator: locatorOf({ path, name }), relationship: "derived_from" };
}

/** The folder that a document speaks for: its own, or the one above a tool's. Empty at the top. */
export function homeOf(path: string): string {
  return posix.dirname(path).replace(/(^|\/)\.\w.*|^\.$/, "");
}

/** The globs in the front matter of a rule file, or else the folder that instructions lie in. */
function scopeOf(path: string, text: string): string[] {
  const folder = homeOf(path);
  // Cursor writes its globs unquoted, which is not YAML.
  const listed = /^(?:globs|applyTo|paths):(.*(?:\n\s*- .*)*)/m
    .exec(splitFrontMatter(text)?.yaml ?? "")?.[1] ?? "";
  const globs = (listed.match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g) ?? [])
    .filter((glob) => /\w/.test(glob)).map((glob) => posix.join(folder, glob));
  return globs.length > 0 ? globs : folder ? [folder] : [];
}
