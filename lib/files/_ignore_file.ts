import ignore, { type Ignore } from "ignore";

interface Rule {
  line: string;
  /** Text that any path which the rule matches must hold. */
  clue: string;
  /** Text that the path's last name must hold; empty if the rule ends in a wildcard. */
  nameClue: string;
}

/**
 * The patterns of one ignore file. Compiling them all and trying each on every path takes as long
 * as the rest of a walk, so the library is given only those whose plain text is in the path.
 */
export class IgnoreFile {
  readonly #text: string;
  readonly #rules: Rule[];
  readonly #open: Rule[];
  readonly #anyNameClue: RegExp;
  readonly #compiled = new Map<string, Ignore>();

  constructor(text: string) {
    this.#text = text;
    this.#rules = text.split("\n").filter((line) => /^[^#]/.test(line) && line.trim()).map(ruleOf);
    this.#open = this.#rules.filter(({ nameClue }) => nameClue === "");
    const clues = this.#rules.map(({ nameClue }) => nameClue.replace(/[^\w-]/g, "\\$&"));
    this.#anyNameClue = new RegExp(clues.filter(Boolean).join("|") || "(?!)");
  }

  /**
   * `true` to ignore a path whose folders are all let in, `false` to let it in again, `undefined`
   * if no pattern matches. A folder's path ends with `/`.
   */
  opinionOn(path: string): boolean | undefined {
    const name = path.slice(path.lastIndexOf("/", path.length - 2) + 1);
    const fits = ({ clue }: Rule): boolean => path.includes(clue);
    if (!this.#anyNameClue.test(name) && !this.#open.some(fits)) return undefined;
    const lines = this.#rules.filter(fits).map(({ line }) => line).join("\n");
    if (!this.#compiled.has(lines)) {
      this.#compiled.set(lines, ignore({ ignorecase: false, allowRelativePaths: true }).add(lines));
    }
    const { ignored, unignored } = this.#compiled.get(lines)!.test(path);
    return ignored || unignored ? ignored : undefined;
  }

  /** The same patterns, but letting in `folder` and each folder above it. */
  admitting(folder: string): IgnoreFile {
    const names = folder.split("/").slice(0, -1).map((name) => name.replace(/[\\*?[\]]/g, "\\$&"));
    const exceptions = names.map((_, depth) => `!/${names.slice(0, depth + 1).join("/")}/`);
    return new IgnoreFile([this.#text, ...exceptions].join("\n"));
  }
}

function ruleOf(line: string): Rule {
  // Escapes and character classes are too intricate to see through, so they match anything.
  const plain = line.trimEnd().replace(/^!|\/$/g, "").replace(/[\\[].*/, "*/*");
  const name = plain.slice(plain.lastIndexOf("/") + 1);
  return { line, clue: longestRun(plain), nameClue: longestRun(name) };
}

function longestRun(pattern: string): string {
  return pattern.split(/[*?/\s]/).reduce((best, run) => run.length > best.length ? run : best);
}
