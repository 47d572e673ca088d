/** The top of a gathered Markdown file: a title and the `> Source:` line. */

import { escapeLine } from "../../../lib/markdown/write.ts";
import type { Attach, Page } from "../handlers/handler.ts";

export { sourceLineOf } from "../../../lib/markdown/source_line.ts";

/** The whole file. Nothing in it depends on when it was fetched. */
export function renderPage(page: Page, source: string, attach: Attach): string {
  const { title, preface } = page;
  const markdown = typeof page.markdown === "string" ? page.markdown : page.markdown(attach);
  const quoted = [preface?.above, `Source: ${source}`, preface?.below].filter(Boolean);
  const parts = [
    `# ${escapeLine(title.trim() || source)}`,
    quoted.map((line) => `> ${line}`).join("\n"),
    markdown.replace(/\r\n?/g, "\n").trimEnd(),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
