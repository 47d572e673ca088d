/** PlantUML text as the lines of each diagram, without comments and blocks of free text. */

import { DiagramError } from "../diagram.ts";

const MAX_LINE_LENGTH = 5000;

/** One statement. */
export interface Line {
  text: string;
  line: number;
}

/** What stands between `@startuml` and `@enduml`, or another such pair. */
export interface Section {
  /** `uml`, `mindmap`, `gantt`, ... */
  kind: string;
  line: number;
  lines: Line[];
}

/** The sections of a text. One without any `@start`, as in a fenced block, is one section. */
export function sectionsOf(text: string): Section[] {
  const lines = text.split("\n").map((written, at) => ({ text: written.trim(), line: at + 1 }));
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const each of lines) {
    const kind = /^@start([a-z]+)/i.exec(each.text)?.[1].toLowerCase();
    if (kind && !open) sections.push(open = { kind, line: each.line, lines: [] });
    else if (/^@end/i.test(each.text)) open = undefined;
    else open?.lines.push(each);
  }
  if (open) throw new DiagramError(`expected @end${open.kind}`, open.line);
  return sections.length > 0 ? sections : [{ kind: "uml", line: 1, lines }];
}

/** The lines that are not blank, with comments removed and continued lines joined. */
export function statementsOf(lines: readonly Line[]): Line[] {
  const statements: Line[] = [];
  let commentLine: number | undefined;
  let continued: Line | undefined;
  for (const { text: written, line } of lines) {
    if (commentLine === undefined && written.startsWith("'")) continue;
    let text = "";
    for (let at = 0; at < written.length;) {
      const found = written.indexOf(commentLine === undefined ? "/'" : "'/", at);
      // In the middle of a line, a mark that is not closed there is text, as in "GET '/'".
      const isText = commentLine === undefined && found > 0 && !written.includes("'/", found + 2);
      const end = found < 0 || isText ? written.length : found;
      if (commentLine === undefined) text += written.slice(at, end);
      if (end === found) commentLine = commentLine === undefined ? line : undefined;
      at = end + 2;
    }
    const whole = { text: (continued?.text ?? "") + text.trim(), line: continued?.line ?? line };
    continued = /(?<!\\)\\$/.test(whole.text)
      ? { ...whole, text: whole.text.slice(0, -1) }
      : undefined;
    if (continued) assertShort(continued);
    else if (whole.text) statements.push(whole);
  }
  if (commentLine !== undefined) throw new DiagramError("expected a closing '/", commentLine);
  return statements;
}

/** @throws {DiagramError} For a line too long to match patterns against. */
export function assertShort({ text, line }: Line): void {
  if (text.length <= MAX_LINE_LENGTH) return;
  throw new DiagramError(`a line is longer than the limit of ${MAX_LINE_LENGTH} characters`, line);
}

/** The statements of a diagram, taken one by one. */
export class Lines {
  #at = 0;

  constructor(private readonly lines: readonly Line[]) {}

  /** The next line, if there is one and it matches. */
  take(pattern?: RegExp): Line | undefined {
    const next = this.lines.at(this.#at);
    return next && (pattern?.test(next.text) ?? true) ? this.lines[this.#at++] : undefined;
  }

  /** The lines of the block that `opening` starts, with the one that closes it. */
  through(closing: RegExp, opening: Line): Line[] {
    const block: Line[] = [];
    for (let next = this.take(); next; next = this.take()) {
      block.push(next);
      if (closing.test(next.text)) return block;
    }
    throw new DiagramError(`"${opening.text.slice(0, 40)}" is never closed`, opening.line);
  }

  /** The lines up to the brace that closes `opening`, which may have others inside. */
  braced(opening: Line): Line[] {
    const blocks: Line[][] = [];
    for (let depth = 1; depth > 0; depth--) {
      const block = this.through(/^[}\]],?$/, opening);
      depth += block.filter(({ text }) => /[{[]$/.test(text)).length;
      blocks.push(block);
    }
    return blocks.flat().slice(0, -1);
  }
}

/** `text` without the quotes around it. */
export function unquoted(text: string): string {
  return text.replace(/^["“](.*)["”]$/s, "$1");
}
