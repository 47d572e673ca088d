/** What narrow evidence points at: a part of a file that is no declaration. */

/** A file's text, with `\n` line ends. */
export interface Source {
  path: string;
  text: string;
}

/** A named run of lines. */
export interface Part {
  name: string;
  /** From 1. */
  line: number;
  endLine: number;
  /** What it says, without layout or comments. Equal text means equal meaning. */
  essence(): string;
}

/** A kind of file, and how it falls into parts. */
export interface PartFormat {
  /** What one part is called in a message. */
  noun: string;
  /** The parts in order, or nothing if the file is broken. A name may repeat. */
  partsOf(source: Source): Part[] | undefined | Promise<Part[] | undefined>;
  /** The spelling by which names are compared, where people write them in several ways. */
  spelling?(name: string): string;
}
