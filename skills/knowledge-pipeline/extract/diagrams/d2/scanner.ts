/** The characters of D2: white space, comments and the kinds of string. */

import { DiagramError } from "../diagram.ts";

const SPACES = /(?:[^\S\n]|\\[^\S\n]*\n)+/y;
const BETWEEN_STATEMENTS = /[\s;]+|#.*/y;
/** A dash belongs to a key unless it starts an arrow. */
const KEY_PIECE = /[^\n;#{}[\]:.<>&\\()-]+|-(?![->*\\])|\\[^]/y;
const VALUE_PIECE = /\$\{[^}\n]{0,200}\}|[^\n;#{}[\]\\$]+|\$|\\[^]/y;
const DOUBLE_QUOTED_PIECE = /[^"\\\n]+|\\[^]/y;
const SINGLE_QUOTED_PIECE = /[^'\\\n]+|''|\\\n?/y;
const BLOCK_OPENING = /\|[^\s\p{L}\p{N}_]{0,20}/uy;

/** A position in a D2 text. */
export class Scanner {
  line = 1;
  #at = 0;

  constructor(private readonly text: string) {}

  /** The next character; empty at the end. */
  get next(): string {
    return this.text.charAt(this.#at);
  }

  /** Consumes what a string or a sticky pattern matches here. */
  take(expected: string | RegExp): string | undefined {
    let found: string | undefined;
    if (typeof expected === "string") {
      found = this.text.startsWith(expected, this.#at) ? expected : undefined;
    } else {
      expected.lastIndex = this.#at;
      found = expected.exec(this.text)?.[0];
    }
    if (found) this.#advance(found);
    return found;
  }

  fail(problem: string, line = this.line): never {
    throw new DiagramError(problem, line);
  }

  skipSpaces(): void {
    this.take(SPACES);
  }

  skipToStatement(): void {
    while (true) {
      if (this.take('"""')) this.#until('"""');
      else if (!this.take(BETWEEN_STATEMENTS)) return;
    }
  }

  /** A quoted string, if one starts here. */
  quoted(): string | undefined {
    const quote = this.take(/["']/y);
    if (!quote) return undefined;
    const text = quote === '"'
      ? this.#pieces(DOUBLE_QUOTED_PIECE).map(unescaped).join("")
      : this.#pieces(SINGLE_QUOTED_PIECE).join("").replaceAll("''", "'").replaceAll("\\\n", "");
    return this.take(quote) ? text : this.fail(`expected a closing ${quote}`);
  }

  /** A block such as `|md ... |`, without its language, if one starts here. */
  block(): string | undefined {
    const opening = this.take(BLOCK_OPENING);
    if (!opening) return undefined;
    this.take(/[\w+#-]+(?=\s)/y);
    return this.#until(`${opening.slice(1)}|`);
  }

  /** A bare key. Within `(a -> b)[0]`, the last parenthesis ends it. */
  bareKey({ inGroup }: { inGroup: boolean }): string {
    let text = "";
    while (true) {
      text += this.#pieces(KEY_PIECE).map(unescaped).join("");
      const more = this.take(
        inGroup ? /\(|\)(?![^\S\n]{0,80}(?:[\n#{}[.:;]|$))|-(?=\*)/y : /[()]|-(?=\*)/y,
      );
      if (!more) return text.trim();
      text += more;
    }
  }

  /** A bare value. */
  bareValue(): string {
    return this.#pieces(VALUE_PIECE).map(unescaped).join("").trim();
  }

  #pieces(pattern: RegExp): string[] {
    const pieces: string[] = [];
    for (let piece = this.take(pattern); piece; piece = this.take(pattern)) pieces.push(piece);
    return pieces;
  }

  #until(closing: string): string {
    const end = this.text.indexOf(closing, this.#at);
    if (end < 0) this.fail(`expected a closing ${closing}`);
    const inside = this.text.slice(this.#at, end);
    this.#advance(inside + closing);
    return inside;
  }

  #advance(over: string): void {
    this.#at += over.length;
    for (let at = over.indexOf("\n"); at >= 0; at = over.indexOf("\n", at + 1)) this.line++;
  }
}

function unescaped(piece: string): string {
  if (!piece.startsWith("\\")) return piece;
  if (piece === "\\\n") return "";
  return { n: "\n", t: "\t", r: "\r" }[piece[1]] ?? piece.slice(1);
}
