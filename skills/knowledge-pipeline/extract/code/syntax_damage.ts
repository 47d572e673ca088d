/** Where a syntax tree is broken, in enough detail to tell what the errors could have hidden. */

import { shortHash } from "../../../../lib/hash.ts";
import type { ParsedFile, SyntaxNode } from "../../../../lib/syntax/parser.ts";
import { wordsOf } from "../../reconcile/identity/slug.ts";

/** The syntax errors of one file. */
export interface SyntaxDamage {
  /** The line of the first error. */
  line: number;
  /** The first line of the first top-level statement that an error may have touched. */
  soundBefore: number;
  /** One for each distinct error. They survive a move and edits elsewhere in the file. */
  signatures: string[];
  /** The words on the lines with errors. Absent if those are many, or run to the file's end. */
  words?: string[];
}

/** Stands for the errors of a file in a dialect that the grammar lacks, too many to list. */
export const MANY_ERRORS = "many";

const MAX_SIGNATURES = 8;
const SIGNATURE_CHARACTERS = 24;
const MAX_LOCAL_LINES = 12;
const MERGE_MARKER = /^(<{7}|>{7})( |$)/m;

/** The line of the first marker of an unfinished merge. */
export function mergeMarkerLine(text: string): number | undefined {
  const offset = text.search(MERGE_MARKER);
  return offset < 0 ? undefined : text.slice(0, offset).split("\n").length;
}

/** Describes the errors of a file that has some. */
export function syntaxDamage({ root, text }: ParsedFile): SyntaxDamage {
  const errors = errorNodes(root);
  const signatures = [...new Set(errors.map((node) => signatureOf(node, text)))].sort();
  return {
    line: errors[0].startPosition.row + 1,
    soundBefore: firstDoubtful(root).startPosition.row + 1,
    signatures: signatures.length > MAX_SIGNATURES ? [MANY_ERRORS] : signatures,
    words: localWords(errors, text),
  };
}

/** A stray bracket or dedent can end a block early, which then looks whole and is not. */
function firstDoubtful(root: SyntaxNode): SyntaxNode {
  const statements = root.isError ? [] : root.children;
  const index = statements.findIndex((node) => node.hasError);
  const previous: SyntaxNode | undefined = statements[index - 1];
  const isBlock = previous && previous.endPosition.row > previous.startPosition.row;
  return isBlock ? previous : statements[index] ?? root;
}

/** In source order. A missing token may be hidden, so a node with no broken child stands for it. */
function errorNodes(root: SyntaxNode): SyntaxNode[] {
  const errors: SyntaxNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const broken = node.isError ? [] : node.children.filter((child) => child.hasError);
    if (broken.length === 0) errors.push(node);
    for (const child of broken.reverse()) pending.push(child);
  }
  return errors;
}

function signatureOf(node: SyntaxNode, text: string): string {
  const { startIndex, endIndex } = node.isMissing ? node.parent ?? node : node;
  const start = text.slice(startIndex, Math.min(endIndex, startIndex + 200));
  const unformatted = start.replace(/[\s'";,]/g, "").slice(0, SIGNATURE_CHARACTERS);
  return shortHash(`${node.isMissing} ${unformatted}`);
}

function localWords(errors: readonly SyntaxNode[], text: string): string[] | undefined {
  const lines = text.trimEnd().split("\n");
  const rows = new Set<number>();
  for (const { startPosition, endPosition } of errors) {
    if (endPosition.row >= lines.length - 1) return undefined;
    for (let row = startPosition.row; row <= endPosition.row; row++) rows.add(row);
    if (rows.size > Math.min(MAX_LOCAL_LINES, lines.length / 2)) return undefined;
  }
  return [...new Set([...rows].flatMap((row) => wordsOf(lines[row])))];
}
