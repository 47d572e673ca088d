/** A review going in, and the items coming out. */

/** One review summary, comment or reply. */
export interface Unit {
  /** `R` and its number, such as `R42.1.1`. A reply's ref extends that of the comment it is under. */
  ref: string;
  /** What the document calls it. */
  level: "review" | "comment" | "reply";
  /** Who wrote it, without `@`. */
  author?: string;
  /** A review's verdict, such as `CHANGES_REQUESTED`, or `CONVERSATION` for a general comment. */
  state?: string;
  /** A path, with `:line` where that is known. */
  location?: string;
  /** Whether its thread was marked resolved; absent where the source does not say. */
  resolved?: boolean;
  /** The comment's own address. It tells the comment from others when numbers shift. */
  url?: string;
  /** The comment's own id, where a document gives one. It does the same without a `url`. */
  id?: string;
  /** The diff down to the line that it is on. */
  hunk?: string;
  /** Its words, as Markdown. */
  text: string;
}

/** All that was said on one pull request. */
export interface Review {
  /** Such as ``owner/repo `#42` Title``. */
  title?: string;
  /** Who opened the pull request. */
  author?: string;
  /** The pull request's description, which is context and never an item. */
  description?: string;
  /** In reading order. No two share a ref. */
  units: Unit[];
  /** Doubts that came up while reading or fetching, for the user to see. */
  remarks?: string[];
}

/** What a piece of feedback does. */
export type Kind = "request-for-change" | "question" | "supplement" | "unknown";

/**
 * How far a requested change reaches: a small edit, behaviour or flow, a contract that callers
 * depend on, or what is being built.
 */
export type Scope = "local" | "implement" | "api-change" | "requirement-change";

/** How strongly a change is asked for. */
export type Necessity = "must-fix" | "should-fix" | "nice-to-have";

/** One intent, voiced in one or more units. */
export interface Item {
  /** What it does. */
  kind: Kind;
  /** Its Change-Scope; `null` unless it is a request. */
  scope: Scope | null;
  /** Its Necessity; `null` unless it is a request. */
  necessity: Necessity | null;
  /** The words that first voiced it, or an outside judge's summary. */
  text: string;
  /** The units that voice it. */
  refs: string[];
  /** Its own place, if it is one of several findings in a bot's summary. */
  location?: string;
  /** Set if everybody who voiced it has taken it back. */
  withdrawn?: boolean;
}

/** The coverage audit. */
export interface Audit {
  /** All-Source-Refs: every unit of the review. */
  all: string[];
  /** Covered-Source-Refs: those that an item stands for. */
  covered: string[];
  /** Missing-Source-Refs: the others. */
  missing: string[];
}
