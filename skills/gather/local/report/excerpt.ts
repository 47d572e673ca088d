/** The few lines round a file's best match. */

import { posix } from "node:path";
import { codeBlock } from "../../../../lib/markdown/write.ts";
import { printable } from "../../../../lib/terminal/text.ts";
import { isSecretFile } from "../../../../lib/text/secrets.ts";
import type { KeyFile } from "../key_files.ts";
import { reference } from "./phrases.ts";

const LINES_BEFORE = 2;
const LINES_AFTER = 9;
const MAX_LINE_LENGTH = 160;

/** A heading and a fenced block; nothing if only the path matches or the file may hold secrets. */
export function excerptOf({ path, text, lines: [best] }: KeyFile): string[] {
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
