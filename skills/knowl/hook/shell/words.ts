/**
 * Cutting a shell command into pipelines and words. It is written here because this path may load
 * no npm package, and it only has to understand plain commands: the rest is marked as unknown.
 */

const OPERATOR = /\d*(?:<<-|<<<|<<|>>|>&|<&|>\||>|<)|&>>?|&&|\|\||\|&|[|&;\n()]/y;
const PIECE = /'[^']*'?|"(?:[^"\\]+|\\[^])*"?|\\[^]?|`[^`]*`?|\$\([^)]*\)?|[^\s'"\\`$|&;()<>]+|\$/y;
const BLANK = /(?:[^\S\n]|\\\n)+|#[^\n]*/y;

export interface Word {
  /** Without its quotes. */
  text: string;
  /** Whether it holds a variable or a substitution, so that its value is not known. */
  isUnknown: boolean;
  isGlob: boolean;
}

export interface Command {
  words: Word[];
  /** The files that `<` and `>` name. */
  input?: Word;
  outputs: Word[];
  /** Whether its standard output goes elsewhere than down the pipeline. */
  isRedirected: boolean;
  /** The text of its here-documents. */
  document: string;
}

/** A pipeline, or the start or end of a subshell. */
export type Statement = Command[] | "(" | ")";

export function parseShell(source: string): Statement[] {
  return new Scanner(source).statements();
}

class Scanner {
  #at = 0;
  #documents: { command: Command; end: string }[] = [];

  constructor(readonly source: string) {}

  statements(): Statement[] {
    let pipeline = [newCommand()];
    const statements: Statement[] = [pipeline];
    while (this.#at < this.source.length) {
      if (this.#take(BLANK)) continue;
      const command = pipeline.at(-1)!;
      const operator = this.#take(OPERATOR);
      if (!operator) command.words.push(this.#word());
      else if (/[<>]/.test(operator)) this.#redirect(command, operator);
      else if (operator === "|" || operator === "|&") pipeline.push(newCommand());
      else {
        if (operator === "\n") this.#readDocuments();
        if (operator === "\n" && pipeline.length > 1 && command.words.length === 0) continue;
        if (operator === "(" || operator === ")") statements.push(operator);
        statements.push(pipeline = [newCommand()]);
      }
    }
    return statements;
  }

  #redirect(command: Command, operator: string): void {
    this.#take(BLANK);
    const target = this.#word();
    if (/<<-?$/.test(operator) && !operator.endsWith("<<<")) {
      this.#documents.push({ command, end: target.text });
    } else if (operator === "<") command.input = target;
    else if (operator.includes(">")) {
      if (!operator.endsWith("&")) command.outputs.push(target);
      command.isRedirected ||= /^[1&]?>/.test(operator) && !operator.endsWith("&");
    }
  }

  #readDocuments(): void {
    for (const { command, end } of this.#documents.splice(0)) {
      while (this.#at < this.source.length) {
        const line = this.#take(/[^\n]*\n?/y);
        if (line.trim() === end) break;
        command.document += line;
      }
    }
  }

  #word(): Word {
    const word = { text: "", isUnknown: false, isGlob: false };
    for (let piece = this.#take(PIECE); piece; piece = this.#take(PIECE)) {
      if (piece[0] === "'") word.text += piece.slice(1).replace(/'$/, "");
      else if (piece[0] === "\\") word.text += piece.slice(1).replace("\n", "");
      else if (piece[0] === '"') {
        word.isUnknown ||= /[$`]/.test(piece.replace(/\\[^]/g, ""));
        word.text += piece.slice(1).replace(/\\(["\\$`])|"$/g, "$1");
      } else {
        word.isUnknown ||= "$`".includes(piece[0]);
        word.isGlob ||= /[*?]/.test(piece);
        word.text += piece;
      }
    }
    return word;
  }

  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.source)?.[0] ?? "";
    this.#at += text.length;
    return text;
  }
}

function newCommand(): Command {
  return { words: [], outputs: [], isRedirected: false, document: "" };
}
