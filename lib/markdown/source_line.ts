/** The line by which a gathered Markdown file names its page. */

const HEADER_LINES = 20;

/** The URL on the first `> Source:` line near the top of a file. */
export function sourceLineOf(markdown: string): string | undefined {
  for (const line of markdown.split("\n", HEADER_LINES)) {
    const url = /^ {0,3}>\s*Source:\s*<?([^\s>]+)/i.exec(line)?.[1];
    if (url && URL.canParse(url)) return url;
  }
  return undefined;
}
