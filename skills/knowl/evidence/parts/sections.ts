/** The sections of a Markdown file. Each takes in its subsections. */

import { type Fence, fenceAfter } from "../../../../lib/markdown/fences.ts";
import { splitFrontMatter } from "../../../../lib/markdown/front_matter.ts";
import type { PartFormat } from "./part.ts";

interface Heading {
  title: string;
  level: number;
  line: number;
}

export const format: PartFormat = {
  noun: "section",
  // A heading may be typed as it reads, or as any site spells its anchor.
  spelling: (name) => name.normalize("NFC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""),
  partsOf({ text }) {
    const lines = text.trimEnd().split("\n");
    const headings = headingsOf(lines, (splitFrontMatter(text)?.bodyLine ?? 1) - 1);
    const counts = new Map<string, number>();
    return headings.map(({ title, level, line }, index) => {
      let next = index + 1;
      while (headings[next]?.level > level) next++;
      const endLine = (headings[next]?.line ?? lines.length + 1) - 1;
      const anchor = anchorOf(title);
      const repeats = counts.get(anchor) ?? 0;
      counts.set(anchor, repeats + 1);
      const essence = (): string =>
        lines.slice(line, endLine).join(" ").replace(/-{3,}|={3,}/g, " ").replace(/\s+/g, " ")
          .trim();
      return { name: repeats > 0 ? `${anchor}-${repeats}` : anchor, line, endLine, essence };
    });
  },
};

function headingsOf(lines: readonly string[], start: number): Heading[] {
  const headings: Heading[] = [];
  let fence: Fence | undefined;
  for (let index = start; index < lines.length; index++) {
    const line = lines[index];
    const isCode = fence !== undefined;
    fence = fenceAfter(line, fence);
    if (isCode || fence) continue;
    const marks = /^ {0,3}(#{1,6})[ \t]/.exec(line);
    const underline = /^ {0,3}(=+|-+)[ \t]*$/.exec(lines[index + 1] ?? "")?.[1];
    if (marks) {
      const title = line.slice(marks[0].length).trim().replace(/ #+$/, "");
      headings.push({ title, level: marks[1].length, line: index + 1 });
    } else if (underline && /^ {0,3}[^\s>|*+=-]/.test(line)) {
      headings.push({ title: line.trim(), level: underline[0] === "=" ? 1 : 2, line: index + 1 });
    }
  }
  return headings;
}

/** As GitHub spells it. */
function anchorOf(title: string): string {
  return title.replace(/\]\([^()]*\)/g, "").toLowerCase().replace(/[^\p{L}\p{N}\p{M} _-]/gu, "")
    .replaceAll(" ", "-");
}
