const FENCE = /^([ >]*(?:(?:-|\d+\.) )*)(`{3,})([^`]*)$/;

/** Gives each opening fence that names no language the language `text`. */
export function labelFences(markdown: string): string {
  let open = "";
  return markdown.split("\n").map((line) => {
    const [, , ticks, language] = FENCE.exec(line) ?? [];
    if (!ticks) return line;
    if (open) {
      if (!language && ticks.length >= open.length) open = "";
      return line;
    }
    open = ticks;
    return language ? line : `${line}text`;
  }).join("\n");
}
