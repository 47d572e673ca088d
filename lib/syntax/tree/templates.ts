/** Strings with code in them, in one shape however they are quoted and indented. */
import { group, stringToken, type Syntax, token } from "./syntax.ts";

/** Stands for a placeholder while the text round it is laid out. Source files hold no NUL. */
const HOLE = "\0";

/** Where the text of a string lies, and how it is read. */
export interface Quoted {
  source: string;
  /** The offsets just inside its quotes. */
  from: number;
  to: number;
  /** Its placeholders, each spanning its brackets. */
  holes: readonly Syntax[];
  /** Takes off the indentation that the language ignores. */
  layOut?: (text: string) => string;
  /** Resolves escapes. */
  decode?: (text: string) => string;
}

/** A string token or, if it has placeholders, a `template` of a mark, string tokens and `hole`s. */
export function template(at: Syntax, quoted: Quoted): Syntax {
  const { source, from, to, holes, layOut, decode } = quoted;
  const ends = [...holes.map(({ start }) => start), to];
  const raw = ends.map((end, index) => source.slice(holes[index - 1]?.end ?? from, end));
  const laidOut = layOut ? layOut(raw.join(HOLE)).split(HOLE) : raw;
  const pieces = decode ? laidOut.map(decode) : laidOut;
  if (holes.length === 0) return stringToken(pieces.join(HOLE), at);
  const parts = pieces.flatMap((piece, index) => [
    ...piece === "" ? [] : [stringToken(piece, at)],
    ...holes.slice(index, index + 1),
  ]);
  return group("template", [token("`", at), ...parts]);
}

/** A placeholder that holds `code` and is written from `start` to `end`. */
export function hole(code: Syntax[], { start, end }: { start: number; end: number }): Syntax {
  return Object.assign(group("hole", code), { start, end });
}

/** Takes up to `width` spaces or tabs off each line. */
export function dedent(text: string, width: number): string {
  return width > 0 ? text.replace(new RegExp(`^[ \\t]{1,${width}}`, "gm"), "") : text;
}

/**
 * The lines between an opening line and a closing mark on a line of its own, without the
 * indentation of that mark.
 */
export function fencedLines(text: string): string {
  const last = text.lastIndexOf("\n");
  if (last === -1) return text;
  return dedent(text.slice(text.indexOf("\n") + 1, last), text.length - last - 1);
}
