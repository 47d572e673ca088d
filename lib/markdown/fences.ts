/** Code fences, line by line, at any indentation since they often sit in list items. */

/** A line that opens or closes a fence. */
export interface Fence {
  marks: string;
  /** The language or other words after the marks. */
  info: string;
}

const FENCE = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+){0,8}(`{3,}|~{3,})/;

/** The fence on `line`, if there is one. */
export function fenceOn(line: string): Fence | undefined {
  const match = FENCE.exec(line);
  if (!match) return undefined;
  const info = line.slice(match[0].length).trim();
  // With more backticks on the line it is a code span.
  return match[1][0] === "`" && info.includes("`") ? undefined : { marks: match[1], info };
}

/** Whether `fence` is of the kind and length that could end `open`. */
export function couldClose(open: Fence, fence: Fence): boolean {
  return fence.marks.startsWith(open.marks);
}

/** The fence that is open after `line`, given the one that was open before it. */
export function fenceAfter(line: string, open: Fence | undefined): Fence | undefined {
  const fence = fenceOn(line);
  if (!open) return fence;
  return ends(open, fence) ? undefined : open;
}

/** A run of lines that is all code or all not. */
export interface Stretch {
  /** Present for code. */
  fence?: Fence;
  /** Without the fence lines. */
  lines: string[];
  /** The text as written. */
  raw: string;
}

/** Cuts text into code and the rest. A fence left open runs to the end. */
export function stretchesOf(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  const lines = text.split("\n");
  for (let start = 0; start < lines.length;) {
    const fence = fenceOn(lines[start]);
    let end = start + 1;
    while (end < lines.length && !ends(fence, fenceOn(lines[end]))) end++;
    const next = fence ? end + 1 : end;
    const raw = lines.slice(start, next).join("\n") + (next < lines.length ? "\n" : "");
    stretches.push({ fence, lines: lines.slice(fence ? start + 1 : start, end), raw });
    start = next;
  }
  return stretches;
}

function ends(open: Fence | undefined, fence: Fence | undefined): boolean {
  return fence !== undefined && (!open || (couldClose(open, fence) && fence.info === ""));
}

/** Gives each opening fence that names no language, in a quote too, the language `text`. */
export function labelFences(markdown: string): string {
  let open: Fence | undefined;
  return markdown.split("\n").map((line) => {
    const wasOpen = open !== undefined;
    open = fenceAfter(line.replace(/^[ >]+/, ""), open);
    return !wasOpen && open?.info === "" ? `${line}text` : line;
  }).join("\n");
}
