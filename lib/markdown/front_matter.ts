/** A Markdown file cut into its front matter and its body. */
export interface FrontMatter {
  /** The text between the `---` lines. */
  yaml: string;
  /** The line on which `yaml` starts. */
  yamlLine: number;
  body: string;
  /** The line on which `body` starts. */
  bodyLine: number;
}

/** Cuts decoded text at its front matter; `undefined` if it has none, or never closes it. */
export function splitFrontMatter(text: string): FrontMatter | undefined {
  const opening = /^\s*---[ \t]*\n/.exec(text)?.[0];
  if (opening === undefined) return undefined;
  const rest = text.slice(opening.length);
  const closing = /^(?:---|\.\.\.)[ \t]*(?:\n|$)/m.exec(rest);
  if (!closing) return undefined;
  const yaml = rest.slice(0, closing.index);
  const yamlLine = opening.split("\n").length;
  return {
    yaml,
    yamlLine,
    body: rest.slice(closing.index + closing[0].length),
    bodyLine: yamlLine + yaml.split("\n").length,
  };
}
